#include "support.h"

#include "expected.h"
#include "train/race.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { ROWS = 5, CELLS = ROWS * NETWORK_WIDTH, LAYERS = 3, ADAM_STEPS = 5 };

typedef struct {
    Network network;
    double target[CELLS];
    Phrase name;
} Subject;

/* Variants 0 to 7 are the depth race's lanes with each norm, and 8 to 11 the batch race's. */
static void build(Subject *subject, size_t variant)
{
    RaceSettings settings = {.kind = variant < 8 ? RACE_DEPTH : RACE_BATCH,
                             .layers = LAYERS,
                             .batch_size = ROWS,
                             .norm = variant / 4 == 1};
    Racer racer = race_racer(&settings, variant % RACE_LANES);
    LayerPlan *layers = calloc(RACE_LONGEST_PLAN, sizeof *layers);
    NetworkPlan plan = race_network_plan(&settings, &racer, layers);
    Random random = random_seeded(0, 0);
    *subject = (Subject){.name = phrase("%s/%s", racer.name, norms[racer.norm].key)};
    assert_ok(network_build(&subject->network, &plan, &random, &error));
    free(layers);
    expected_wave(subject->network.parameters.value, subject->network.parameters.count, 0.5, 0.4);
    expected_wave(subject->network.input, CELLS, 1, 1.5);
    expected_wave(subject->target, CELLS, 2, 1);
}

static double loss_of(Subject *subject, Mode mode)
{
    return network_forward(&subject->network, subject->target, ROWS, mode);
}

TEST(whole_network_gradients_agree_with_finite_differences)
{
    for (size_t variant = 0; variant < 12; variant++) {
        Subject subject;
        build(&subject, variant);
        Parameters *parameters = &subject.network.parameters;
        loss_of(&subject, MODE_TRAIN);
        network_backward(&subject.network, subject.target);
        for (size_t i = variant % 5; i < parameters->count; i += 5) {
            const double step = 1e-7;
            parameters->value[i] += step;
            double above = loss_of(&subject, MODE_TRAIN);
            parameters->value[i] -= 2 * step;
            double below = loss_of(&subject, MODE_TRAIN);
            parameters->value[i] += step;
            assert_near(parameters->gradient[i], (above - below) / (2 * step), 1e-6);
        }
        network_free(&subject.network);
    }
}

TEST(adam_steps_from_given_weights_agree_with_pytorch)
{
    cJSON *expected = expected_read("tests/data/pytorch-adam.json");
    for (size_t variant = 0; variant < 12; variant++) {
        Subject subject;
        build(&subject, variant);
        const cJSON *losses = cJSON_GetObjectItem(expected, subject.name.text);
        for (int step = 1; step <= ADAM_STEPS; step++) {
            assert_near(loss_of(&subject, MODE_TRAIN),
                        cJSON_GetNumberValue(cJSON_GetArrayItem(losses, step - 1)), 1e-9);
            network_backward(&subject.network, subject.target);
            dense_adam(&subject.network.parameters, 0.01, step);
        }
        assert_near(loss_of(&subject, MODE_EVAL),
                    cJSON_GetNumberValue(cJSON_GetArrayItem(losses, ADAM_STEPS)), 1e-8);
        network_free(&subject.network);
    }
    cJSON_Delete(expected);
}

TEST(a_race_does_not_depend_on_how_it_is_sliced)
{
    RaceSettings settings = race_settings_default();
    settings.kind = RACE_BATCH;
    settings.steps = 45;
    Race *whole = NULL;
    Race *sliced = NULL;
    assert_ok(whole = race_start(settings, &error));
    assert_ok(sliced = race_start(settings, &error));
    race_advance(whole, 1000);
    while (!race_finished(sliced))
        race_advance(sliced, 7);
    for (size_t lane = 0; lane < RACE_LANES; lane++) {
        assert_memory_equal(whole->runs[lane].loss, sliced->runs[lane].loss, 45 * sizeof(double));
        assert_near(race_final_loss(whole, &whole->runs[lane]),
                    race_final_loss(sliced, &sliced->runs[lane]), 0);
    }
    race_free(whole);
    race_free(sliced);
}

typedef struct {
    Random random;
    size_t one_in;
} Odds;

static bool stop_now_and_then(void *context, double fraction)
{
    (void)fraction;
    Odds *odds = context;
    return random_below(&odds->random, odds->one_in) > 0;
}

static void assert_same_when_giving_way(RaceSettings settings, size_t one_in, bool starts_paced)
{
    Odds odds = {random_seeded(1, 0), one_in};
    Pace pace = {.watcher = {stop_now_and_then, &odds}};
    pace_begin(&pace, 0);
    Race *whole = NULL;
    Race *paced = NULL;
    assert_ok(whole = race_start(settings, &error));
    assert_ok(paced = race_start_paced(settings, starts_paced ? &pace : NULL, &error));
    paced->pace = &pace;
    race_advance(whole, 1000);
    int stops = 0;
    for (; !race_finished(paced); stops += pace_stopped(&pace))
        race_advance(paced, 7);
    assert_true(stops > 0);
    RaceOutcome outcomes[] = {race_outcome(whole), race_outcome(paced)};
    assert_memory_equal(outcomes[0].of_run, outcomes[1].of_run, sizeof outcomes->of_run);
    for (size_t lane = 0; lane < RACE_LANES; lane++)
        assert_memory_equal(whole->runs[lane].evaluation, paced->runs[lane].evaluation,
                            sizeof whole->runs->evaluation);
    race_free(whole);
    race_free(paced);
}

TEST(a_race_that_keeps_giving_way_ends_the_same)
{
    RaceSettings batch = race_settings_default();
    batch.kind = RACE_BATCH;
    batch.batch_size = 8;
    batch.steps = 45;
    assert_same_when_giving_way(batch, 400, true);
    assert_same_when_giving_way(
        (RaceSettings){RACE_SENTENCES, .layers = 1, .batch_size = 2, .lr = 0.01, .steps = 25}, 1000,
        false);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(whole_network_gradients_agree_with_finite_differences),
        cmocka_unit_test(adam_steps_from_given_weights_agree_with_pytorch),
        cmocka_unit_test(a_race_does_not_depend_on_how_it_is_sliced),
        cmocka_unit_test(a_race_that_keeps_giving_way_ends_the_same),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
