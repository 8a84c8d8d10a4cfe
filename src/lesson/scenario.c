#include "lesson/scenario.h"

#include <stdlib.h>

const char *const relation_names[RELATION_COUNT] = {"near", "equals", "differs", "above", "below"};

void scenario_free(Scenario *scenario)
{
    if (scenario)
        pool_free(&scenario->memory);
    free(scenario);
}

bool scenario_locate(const Scenario *scenario, size_t step, Error *error)
{
    if (step > 0)
        error_locate(error, "steps[%zu]", step - 1);
    return error_in_file(error, scenario->name);
}

static bool enter_step(const Scenario *scenario, size_t step, Scene *scene, Error *error)
{
    scene_take(scene, &scenario->steps[step].content);
    return scene_apply_all(scene, scenario->steps[step].changes, error) ||
           scenario_locate(scenario, step, error);
}

bool scenario_scene(const Scenario *scenario, size_t step, Scene *scene, Error *error)
{
    scene_reset(scene);
    for (size_t i = 0; i <= step; i++)
        if (!enter_step(scenario, i, scene, error))
            return false;
    return true;
}

bool scenario_check_fit(const Scenario *scenario, size_t first_step, Error *error)
{
    Scene scene = {0};
    scene_reset(&scene);
    bool fits = true;
    for (size_t step = 0; fits && step <= scenario->step_count; step++) {
        fits = enter_step(scenario, step, &scene, error);
        Settings settings = scene.experiment.settings;
        if (fits && step >= first_step &&
            !settings_resolve(&settings, &scene.experiment.shape, error)) {
            error_locate(error, "%s", step ? "set" : "settings");
            fits = scenario_locate(scenario, step, error);
        }
    }
    scene_free(&scene);
    return fits;
}
