#include "app/training.h"

#include "app/state.h"
#include "app/tutor.h"

#define SLICE_SECONDS 0.02
enum { PACED_FRAMES = 80 };

static void drop_race(App *app)
{
    race_free(app->training.race);
    app->training.race = NULL;
    app->training.hurrying = false;
}

void training_follow_scene(App *app)
{
    Training *training = &app->training;
    RaceSettings wanted = race_settings_resolve(app->now.scene.race);
    if (training->race && !options_equal(race_options, &wanted, &training->race->settings))
        drop_race(app);
    if (training->race || (app->look.view != VIEW_TRAIN && !tutor_needs_race(app)))
        return;
    Error error;
    training->race = race_start(wanted, &error);
    if (!training->race)
        app_say(app, "%s", error.message);
}

bool training_is_running(const App *app)
{
    const Training *training = &app->training;
    bool watched = app->look.view == VIEW_TRAIN || tutor_needs_race(app);
    return training->race && watched && !training->paused && !race_finished(training->race) &&
           !app_hides(app, HIDE_OUTPUT);
}

static void advance(App *app, int steps)
{
    Race *race = app->training.race;
    race_advance(race, steps);
    if (race_finished(race)) {
        app->now.outcome = race_outcome(race);
        app->now.has_outcome = true;
    }
}

bool training_tick(App *app)
{
    if (!training_is_running(app))
        return false;
    const Race *race = app->training.race;
    int slice = race_steps_in(race, SLICE_SECONDS);
    int pace = (race->settings.steps + PACED_FRAMES - 1) / PACED_FRAMES;
    advance(app, app->training.hurrying || app->preferences.still ? slice : MIN(slice, pace));
    return true;
}

void training_restart(App *app, int unused)
{
    (void)unused;
    drop_race(app);
}

void training_toggle(App *app, int unused)
{
    Training *training = &app->training;
    bool over = training->race && race_finished(training->race);
    if (over)
        training_restart(app, unused);
    training->paused = !over && !training->paused;
}

void training_single_step(App *app, int unused)
{
    (void)unused;
    app->training.paused = true;
    if (app->training.race && !race_finished(app->training.race))
        advance(app, 1);
}

static void set(App *app, const char *key, int value)
{
    state_try(
        app,
        (Change){.kind = CHANGE_RACE, .option = options_find(race_options, key), .value = value});
}

void training_next_kind(App *app, int unused)
{
    (void)unused;
    /* One race's sizes and rate do not suit another. */
    const RaceSettings *race = &app->now.scene.race;
    for (const Option *option = race_options.rows; option < race_options.rows + race_options.count;
         option++)
        if (option->automatic && option_get(option, race) != OPTION_AUTO)
            set(app, option->key, OPTION_AUTO);
    set(app, "kind", ((int)race->kind + 1) % (RACE_SWEEP + 1));
}

void training_resize(App *app, int direction)
{
    static const int depths[] = {1, 2, 4, 6, 12, 24, 48, 96, 192};
    static const int batch_sizes[COUNT_OF(depths)] = {1, 2, 4, 8, 16, 32, 64, 128, 256};
    RaceSettings race = race_settings_resolve(app->now.scene.race);
    bool by_batch = race.kind == RACE_BATCH;
    const int *sizes = by_batch ? batch_sizes : depths;
    for (size_t i = 0; i < COUNT_OF(depths); i++) {
        int size = sizes[direction > 0 ? i : COUNT_OF(depths) - 1 - i];
        if ((size - (by_batch ? race.batch_size : race.layers)) * direction > 0) {
            set(app, by_batch ? "batch_size" : "layers", size);
            return;
        }
    }
}
