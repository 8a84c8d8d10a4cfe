#include "lesson/facts.h"

#include <limits.h>
#include <stdlib.h>

bool snapshot_take(Snapshot *snapshot, const Scenario *scenario, size_t step, Changes more,
                   Error *error)
{
    if (!scenario_scene(scenario, step, &snapshot->scene, error))
        return false;
    return (scene_apply_all(&snapshot->scene, more, error) &&
            result_compute(&snapshot->result, &snapshot->scene.experiment, error)) ||
           scenario_locate(scenario, step, error);
}

bool snapshot_knows_outcome(const Snapshot *snapshot)
{
    RaceSettings wanted = race_settings_resolve(snapshot->scene.race);
    return snapshot->has_outcome &&
           options_equal(race_options, &wanted, &snapshot->outcome.settings);
}

bool snapshot_run_race(Snapshot *snapshot, Error *error)
{
    if (snapshot_knows_outcome(snapshot))
        return true;
    Race *race = race_start(snapshot->scene.race, error);
    if (!race)
        return false;
    race_advance(race, INT_MAX);
    snapshot->outcome = race_outcome(race);
    snapshot->has_outcome = true;
    race_free(race);
    return true;
}

void snapshot_free(Snapshot *snapshot)
{
    scene_free(&snapshot->scene);
    result_free(&snapshot->result);
}

static void forget(Facts *facts, size_t step)
{
    if (facts->steps[step])
        snapshot_free(facts->steps[step]);
    free(facts->steps[step]);
    facts->steps[step] = NULL;
}

Snapshot *facts_at(Facts *facts, size_t step, Error *error)
{
    if (!facts->steps)
        facts->steps = memory_small(facts->scenario->step_count + 1, sizeof(Snapshot *));
    if (!facts->steps[step]) {
        facts->steps[step] = memory_small(1, sizeof(Snapshot));
        if (!snapshot_take(facts->steps[step], facts->scenario, step, (Changes){0}, error))
            forget(facts, step);
    }
    return facts->steps[step];
}

void facts_free(Facts *facts)
{
    for (size_t step = 0; facts->steps && step <= facts->scenario->step_count; step++)
        forget(facts, step);
    free(facts->steps);
    facts->steps = NULL;
}
