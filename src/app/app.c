#include "app/app.h"

#include "app/actions.h"
#include "app/course.h"
#include "app/cursor.h"
#include "app/document.h"
#include "app/stages.h"
#include "app/state.h"
#include "app/training.h"
#include "app/tutor.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#define FRAME_SECONDS (1.0 / 30)
#define WATCH_SECONDS 0.25

const char *const theme_names[THEME_COUNT] = {"dark", "light", "contrast"};

App *app_open(Scenario *scenario, const Opening *opening, Error *error)
{
    App *app = memory_small(1, sizeof *app);
    app->preferences = opening->preferences;
    course_start(app);
    if (!document_adopt(app, scenario, opening, error)) {
        app_close(app);
        return NULL;
    }
    if (opening->offer_resume)
        course_offer_resume(app);
    app_settle(app);
    return app;
}

void app_close(App *app)
{
    app_idle(app);
    dialog_close(&app->dialog);
    course_free(&app->course);
    race_free(app->training.race);
    tutor_free(&app->tutor);
    analysis_free(&app->analysis);
    doubles_free(&app->output_before);
    history_free(&app->history);
    facts_free(&app->facts);
    snapshot_free(&app->now);
    scenario_free(app->scenario);
    free(app->document.pending);
    free(app);
}

void app_settle(App *app)
{
    cursor_keep_inside(app);
    state_provide_gradient(app);
    training_follow_scene(app);
    Error error;
    if (!analysis_update(&app->analysis, &app->now, &app->look, app->reference, &error)) {
        app_say(app, "%s", error.message);
        app->look = (Look){.cursor = app->look.cursor};
        analysis_update(&app->analysis, &app->now, &app->look, NULL, &error);
    }
    tutor_update(app);
}

void app_press(App *app, int key)
{
    app->status = (Phrase){{0}};
    const Action *action = actions_find(app, key);
    if (app->dialog.kind != DIALOG_NONE)
        dialog_press(app, key);
    else if (action)
        action->run(app, action->argument == ACTION_WHICH_KEY ? key - action->keys[0]
                                                              : action->argument);
    app_settle(app);
}

void app_click(App *app, Target target)
{
    if (target.kind == TARGET_KEY) {
        app_press(app, target.index);
        return;
    }
    if (app->dialog.kind != DIALOG_NONE)
        dialog_click(app, target);
    else if (target.kind == TARGET_CELL)
        cursor_click(app, (ArrayId)target.index, target.cell);
    else if (target.kind == TARGET_VIEW)
        cursor_show_view(app, target.index);
    app_settle(app);
}

double app_tick_interval(const App *app)
{
    if (training_is_running(app) && (app->training.hurrying || app->preferences.still))
        return 0;
    if (training_is_running(app) || stages_are_moving(app))
        return FRAME_SECONDS;
    return app->scenario->path ? WATCH_SECONDS : -1;
}

bool app_tick(App *app, double seconds)
{
    bool changed = training_tick(app);
    changed |= stages_tick(app, seconds);
    changed |= document_reload_if_changed(app);
    if (changed)
        app_settle(app);
    return changed;
}

bool app_idle(App *app)
{
    bool had_complained = app->course.complained;
    course_save(app);
    return app->course.complained != had_complained;
}

const Step *app_step(const App *app)
{
    return &app->scenario->steps[app->step];
}

bool app_hides(const App *app, Hide what)
{
    return app->tutor.asking && app_step(app)->prediction.hide == what;
}

void app_say(App *app, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(app->status.text, sizeof app->status.text, format, arguments);
    va_end(arguments);
}
