#include "lesson/change.h"

#include "engine/compute.h"
#include "engine/forward.h"
#include "lesson/reshape.h"

#include <math.h>

static bool edit(Scene *scene, const Change *change, Error *error)
{
    const Shape *shape = &scene->experiment.shape;
    Region region = change->region;
    if (region.rows.end > shape_rows(shape) || region.columns.end > shape->features)
        return FAIL(error, "the edit lies outside the %zu×%zu grid", shape_rows(shape),
                    shape->features);
    double *values = scene_writable(scene, change->array, error);
    for (size_t row = region.rows.begin; values && row < region.rows.end; row++) {
        for (size_t column = region.columns.begin; column < region.columns.end; column++) {
            double *cell = &values[row * shape->features + column];
            if (change->kind == CHANGE_VALUE)
                *cell = change->value;
            else
                *cell =
                    change->kind == CHANGE_SCALE ? *cell * change->value : *cell + change->value;
        }
    }
    return values != NULL;
}

/* Training steps of BatchNorm on the batch on screen, whichever norm is being shown. */
static bool feed(Scene *scene, size_t batches, Error *error)
{
    double *mean = scene_writable(scene, ARRAY_RUNNING_MEAN, error);
    double *variance = scene_writable(scene, ARRAY_RUNNING_VAR, error);
    Experiment training = scene->experiment;
    training.settings.norm = NORM_BATCH;
    training.settings.mode = MODE_TRAIN;
    Pass pass = {0};
    bool ready = mean && variance && pass_prepare(&pass, &training, error);
    if (ready) {
        compute_statistics(&pass);
        for (size_t batch = 0; batch < batches; batch++) {
            forward_update_running(&pass, mean, variance);
            scene->batches_fed++;
        }
    }
    pass_free(&pass);
    return ready;
}

bool scene_apply(Scene *scene, const Change *change, Error *error)
{
    if (change->kind == CHANGE_FEED)
        return feed(scene, (size_t)change->value, error);
    if (change->kind >= CHANGE_ADD_SAMPLE)
        return reshape(scene,
                       (Reshaping){.of_features = change->kind >= CHANGE_ADD_FEATURE,
                                   .adds = change->kind == CHANGE_ADD_SAMPLE ||
                                           change->kind == CHANGE_ADD_FEATURE,
                                   .index = (size_t)change->value},
                       error);
    if (change_edits_numbers(change))
        return edit(scene, change, error);
    option_set(change->option,
               change->kind == CHANGE_RACE ? (void *)&scene->race
                                           : (void *)&scene->experiment.settings,
               change->value);
    return true;
}

bool scene_apply_all(Scene *scene, Changes changes, Error *error)
{
    for (size_t i = 0; i < changes.count; i++)
        if (!scene_apply(scene, &changes.at[i], error))
            return false;
    return true;
}

bool change_edits_numbers(const Change *change)
{
    return change->kind == CHANGE_VALUE || change->kind == CHANGE_SCALE ||
           change->kind == CHANGE_SHIFT || change->kind >= CHANGE_ADD_SAMPLE;
}

Options change_options(ChangeKind kind)
{
    return kind == CHANGE_RACE ? race_options : settings_options;
}

double scene_option(const Scene *scene, ChangeKind kind, const Option *option)
{
    RaceSettings race = race_settings_resolve(scene->race);
    return option_get(option, kind == CHANGE_RACE ? (const void *)&race
                                                  : (const void *)&scene->result.pass.settings);
}
