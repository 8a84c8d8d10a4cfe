#include "lesson/reference.h"

#include "engine/values.h"

#include <stdlib.h>
#include <string.h>

enum { BASELINE_LOSS = OUTCOME_COUNT };
static const char *const race_values[] = {"final_loss", "train_loss", "first_gradient",
                                          "last_gradient", [BASELINE_LOSS] = "baseline_loss"};

bool value_make(Value *value, size_t count, Error *error)
{
    value_free(value);
    value->at = memory_try(count, sizeof(double), error);
    if (!value->at)
        return false;
    value->count = count;
    doubles_fill(value->at, count, 0);
    return true;
}

void value_free(Value *value)
{
    free(value->at);
    *value = (Value){0};
}

bool reference_mentions_race(const char *text)
{
    for (size_t i = 0; i < COUNT_OF(race_values); i++)
        if (strstr(text, race_values[i]))
            return true;
    return false;
}

static bool select_values(const Reference *reference, const Values *values, Value *value,
                          Error *error)
{
    Dims dims = values->dims;
    if (reference->index_count > dims.rank)
        return FAIL(error, "%s takes at most %d index%s", reference->name.text, dims.rank,
                    dims.rank == 1 ? "" : "es");
    Range ranges[SHAPE_MAX_RANK] = {{0}};
    size_t count = 1;
    for (int axis = 0; axis < dims.rank; axis++) {
        size_t index = axis < reference->index_count ? reference->index[axis] : REFERENCE_ALL;
        if (index != REFERENCE_ALL && index >= dims.size[axis])
            return FAIL(error, "%s has no index %zu there; use 0 to %zu", reference->name.text,
                        index, dims.size[axis] - 1);
        ranges[axis] =
            index == REFERENCE_ALL ? (Range){0, dims.size[axis]} : (Range){index, index + 1};
        count *= range_length(ranges[axis]);
    }
    if (!value_make(value, count, error))
        return false;
    for (size_t i = 0; i < count; i++) {
        size_t rest = i;
        size_t flat = 0;
        size_t stride = 1;
        for (int axis = dims.rank - 1; axis >= 0; axis--) {
            size_t length = MAX(range_length(ranges[axis]), 1);
            flat += (ranges[axis].begin + rest % length) * stride;
            rest /= length;
            stride *= dims.size[axis];
        }
        value->at[i] = values_at(values, flat);
    }
    return true;
}

static bool look_up_option(const Reference *reference, Options options, const void *settings,
                           Value *value, Error *error)
{
    int index = names_find(options_names(options), reference->member.text);
    if (index < 0) {
        names_reject(options_names(options), "setting", reference->member.text, error);
        return false;
    }
    Values one = {.own = {settings ? option_get(&options.rows[index], settings) : 0}};
    if (!select_values(reference, &one, value, error))
        return false;
    value->option = &options.rows[index];
    return true;
}

/* In a sweep, a racer has one loss for each batch size. */
static bool look_up_race(const Reference *reference, int which, Snapshot *snapshot, Value *value,
                         Error *error)
{
    if (!snapshot_run_race(snapshot, error))
        return false;
    const RaceOutcome *outcome = &snapshot->outcome;
    if (which == BASELINE_LOSS)
        return select_values(reference, &(Values){.own = {outcome->baseline}}, value, error);
    const char *lanes[RACE_LANES];
    for (size_t lane = 0; lane < RACE_LANES; lane++)
        lanes[lane] = race_racer(&outcome->settings, lane).name;
    int lane;
    if (!names_pick(NAMES(lanes), "racer", reference->member.text, &lane, error))
        return false;
    double losses[RACE_SWEEP_SIZES];
    size_t count = race_racer_count(&outcome->settings) / RACE_LANES;
    for (size_t i = 0; i < count; i++)
        losses[i] = outcome->of_run[which][i * RACE_LANES + (size_t)lane];
    Values values = values_of_list(losses, count);
    return select_values(reference, &values, value, error);
}

static bool look_up_result(const Reference *reference, const Snapshot *snapshot, Value *value,
                           Error *error)
{
    int index = names_find(values_names(), reference->name.text);
    if (index < 0) {
        names_reject(values_names(), "value", reference->name.text, error);
        return false;
    }
    if (*reference->member.text)
        return FAIL(error, "%s has no member \"%s\"; pick from it with [0], [1]…",
                    reference->name.text, reference->member.text);
    if (!snapshot)
        return value_make(value, 1, error);
    Values values;
    if (!values_get(&snapshot->result, (size_t)index, &values))
        return FAIL(error, "%s exists only %s", reference->name.text,
                    values_condition((size_t)index));
    return select_values(reference, &values, value, error);
}

bool reference_look_up(const Reference *reference, const Context *context, Value *value,
                       Error *error)
{
    if (reference->has_step && reference->step > context->step)
        return FAIL(error, "@%zu is a later step; use @0 to @%zu", reference->step, context->step);
    Snapshot *snapshot = context->now;
    if (snapshot && reference->has_step) {
        snapshot = facts_at(context->facts, reference->step, error);
        if (!snapshot)
            return false;
    }
    const char *name = reference->name.text;
    if (strcmp(name, "settings") == 0)
        return look_up_option(reference, settings_options,
                              snapshot ? &snapshot->result.pass.settings : NULL, value, error);
    if (strcmp(name, "race") == 0) {
        RaceSettings race =
            race_settings_resolve(snapshot ? snapshot->scene.race : race_settings_default());
        return look_up_option(reference, race_options, &race, value, error);
    }
    int race_value = names_find(NAMES(race_values), name);
    if (race_value < 0)
        return look_up_result(reference, snapshot, value, error);
    return snapshot ? look_up_race(reference, race_value, snapshot, value, error)
                    : value_make(value, 1, error);
}
