#include "app/state.h"

#include "app/tutor.h"

#include <math.h>

/* Smaller moves, such as ε's share of scaling a row, are not worth pointing at. */
#define NOTICEABLE 1e-4

static bool moved(const App *app, size_t index)
{
    double now = app->now.result.output.at[index];
    double before = app->output_before.at[index];
    double size = app->now.result.pass.normalizes ? 1 + fabs(now) : 0;
    return now != before && !(value_distance(now, before) <= NOTICEABLE * size);
}

bool state_cell_moved(const App *app, Cell cell)
{
    size_t index = cell.row * app->now.result.shape.features + cell.column;
    return index < app->cells_before && moved(app, index);
}

static bool compute(App *app, bool mark_moves, Error *error)
{
    Result *result = &app->now.result;
    size_t cells_before = mark_moves ? shape_cells(&result->shape) : 0;
    if (mark_moves) {
        Doubles spare = app->output_before;
        app->output_before = result->output;
        result->output = spare;
    }
    analysis_forget(&app->analysis);
    app->cells_before = 0;
    app->cells_moved = 0;
    if (!result_compute(result, &app->now.scene.experiment, error)) {
        /* Going back must not need memory that has just been refused. */
        if (!result->output.at) {
            result->output = app->output_before;
            app->output_before = (Doubles){0};
        }
        return false;
    }
    app->cells_before = MIN(cells_before, shape_cells(&result->shape));
    for (size_t i = 0; i < app->cells_before; i++)
        app->cells_moved += moved(app, i);
    return true;
}

static bool replay(App *app, bool mark_moves, Error *error)
{
    const History *history = &app->history;
    size_t arrival = history_last_arrival(history);
    /* A reloaded file may have fewer steps than it had. */
    app->step = CLAMP(history->events[arrival].step, MIN(1, app->scenario->step_count),
                      app->scenario->step_count);
    if (!scenario_scene(app->scenario, app->step, &app->now.scene, error))
        return false;
    for (size_t i = arrival + 1; i < history->count; i++)
        if (!scene_apply(&app->now.scene, &history->events[i].change, error))
            return false;
    return compute(app, mark_moves, error);
}

/* That state computed before, so only a lack of memory can stop it now. */
static bool go_back_to(App *app, size_t count)
{
    Error ignored;
    app->history.count = count;
    if (!replay(app, false, &ignored))
        memory_exhausted();
    return false;
}

static bool change_together(App *app, Changes changes, Error *error)
{
    bool applied = true;
    for (size_t i = 0; applied && i < changes.count; i++)
        applied = scene_apply(&app->now.scene, &changes.at[i], error);
    if (!applied || !compute(app, true, error))
        return go_back_to(app, app->history.count);
    for (size_t i = 0; i < changes.count; i++)
        history_add(&app->history, (Event){.change = changes.at[i]});
    return true;
}

bool state_change(App *app, Change change, Error *error)
{
    return change_together(app, (Changes){&change, 1}, error);
}

void state_try_together(App *app, Changes changes)
{
    Error error;
    if (!change_together(app, changes, &error))
        app_say(app, "%s", error.message);
}

void state_try(App *app, Change change)
{
    state_try_together(app, (Changes){&change, 1});
}

static void look_from(App *app, Look look)
{
    app->look = look;
    app->cursor_array = ARRAY_DATA;
    app->animation.playing = false;
    tutor_restart(&app->tutor);
}

void state_start(App *app, size_t step, Changes flags)
{
    history_add(&app->history, (Event){.arrival = true, .step = step, .look_before = app->look});
    for (size_t i = 0; i < flags.count; i++)
        history_add(&app->history, (Event){.change = flags.at[i]});
    app->step = step;
    app->cells_before = 0;
    app->cells_moved = 0;
    analysis_forget(&app->analysis);
    look_from(app, app_step(app)->look);
}

bool state_arrive(App *app, size_t step, Error *error)
{
    size_t count = app->history.count;
    history_add(&app->history, (Event){.arrival = true, .step = step, .look_before = app->look});
    if (!replay(app, false, error)) {
        app->history.total = count;
        return go_back_to(app, count);
    }
    look_from(app, app_step(app)->look);
    app->training.paused = false;
    return true;
}

/* Undoes or redoes the one event between the present count and `count`. */
static void travel(App *app, size_t count)
{
    History *history = &app->history;
    size_t from = history->count;
    const Event *event = &history->events[MIN(from, count)];
    Error error;
    history->count = count;
    if (!replay(app, !event->arrival, &error)) {
        app_say(app, "%s", error.message);
        go_back_to(app, from);
    } else if (event->arrival) {
        look_from(app, count < from ? event->look_before : app_step(app)->look);
    }
}

void state_undo(App *app, int unused)
{
    (void)unused;
    if (app->history.count > 1)
        travel(app, app->history.count - 1);
    else
        app_say(app, "Nothing to undo.");
}

void state_redo(App *app, int unused)
{
    (void)unused;
    if (app->history.count < app->history.total)
        travel(app, app->history.count + 1);
    else
        app_say(app, "Nothing to redo.");
}

void state_reset(App *app, int unused)
{
    (void)unused;
    Error error;
    bool asking = app->tutor.asking;
    if (!state_arrive(app, app->step, &error))
        app_say(app, "%s", error.message);
    app->tutor.asking = asking;
}

void state_provide_gradient(App *app)
{
    Error error;
    if (app->look.view != VIEW_GRADIENT || app->now.result.grad_output)
        return;
    if (!scene_ensure_gradient(&app->now.scene, &error) || !compute(app, false, &error)) {
        app_say(app, "%s", error.message);
        app->look = (Look){.cursor = app->look.cursor};
        go_back_to(app, app->history.count);
    }
}
