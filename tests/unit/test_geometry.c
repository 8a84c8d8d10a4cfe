/* What the Geometry view says about points: the ring, the sphere and the gradient's arrows. */
#include "support.h"

#include "views/geometry/points.h"

#include <math.h>

static const Vector all_equal = {{1, 1, 1}};

/* Three of the features of a seeded 5×7 grid. */
static void normalize(Points *points, Scene *scene, double data[5 * 7], Norm norm, uint64_t seed)
{
    Random random = random_seeded(seed, 0);
    random_normals(&random, data, (size_t)5 * 7, 10);
    scene_reset(scene);
    scene_take(scene, &(Dataset){shape_of_grid(5, 7), {data}});
    scene->experiment.settings.norm = norm;
    scene->experiment.settings.eps = 0;
    assert_ok(scene_compute(scene, &error));
    assert_ok(points_normalize(points, scene, (Features){3, {6, 0, 3}}, NULL, &error));
    points_follow(points, seed % 5);
}

TEST(the_picked_features_land_on_a_ring_or_a_sphere_of_radius_root_three)
{
    static Points points;
    Scene scene = {0};
    double data[5 * 7];
    for (uint64_t seed = 0; seed < 50; seed++) {
        bool centred = seed % 2;
        normalize(&points, &scene, data, centred ? NORM_LAYER : NORM_RMS, seed);
        assert_int_equal(points.locus, centred ? LOCUS_RING : LOCUS_SPHERE);
        assert_near(points.radius, sqrt(3), 1e-12);
        assert_int_equal(points.count, 5);
        for (const Journey *at = points.journeys; at < points.journeys + points.count; at++) {
            assert_near(at->at[STAGE_MARK].at[0], data[at->row * 7 + 6], 0);
            assert_near(vector_length(at->at[STAGE_DIVIDE]), sqrt(3), 1e-12);
            assert_int_equal(fabs(vector_dot(at->at[STAGE_DIVIDE], all_equal)) < 1e-9, centred);
        }
    }
    normalize(&points, &scene, data, NORM_BATCH, 0);
    assert_int_equal(points.locus, LOCUS_NONE);
    points_free(&points);
    scene_free(&scene);
}

TEST(the_arrows_add_up_and_what_remains_is_tangent_to_the_ring)
{
    static Points points;
    Scene scene = {0};
    double data[5 * 7];
    for (uint64_t seed = 0; seed < 50; seed++) {
        Arrows arrows;
        normalize(&points, &scene, data, NORM_LAYER, seed);
        assert_ok(points_arrows(&points, &scene, &arrows, &error));
        assert_true(arrows.made_up && vector_length(arrows.incoming) > 0);
        assert_near(vector_dot(arrows.left, all_equal), 0, 1e-12);
        assert_near(vector_dot(arrows.left, points_cursor(&points)->at[STAGE_DIVIDE]), 0, 1e-12);
        for (int axis = 0; axis < DIMENSIONS; axis++)
            assert_near(arrows.across.at[axis] + arrows.along.at[axis] + arrows.left.at[axis],
                        arrows.incoming.at[axis], 1e-12);
    }
    points_free(&points);
    scene_free(&scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_picked_features_land_on_a_ring_or_a_sphere_of_radius_root_three),
        cmocka_unit_test(the_arrows_add_up_and_what_remains_is_tangent_to_the_ring),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
