#include "app/leaving.h"

#include "session/course.h"

#include <stdlib.h>

void leaving_then(App *app, void (*leave)(App *app))
{
    if (document_has_edits_to_lose(&app->session))
        dialog_confirm(&app->dialog, "You have unsaved edits (w saves them). Leave anyway?", leave);
    else
        leave(app);
}

void leaving_hold(App *app, char *path, size_t step)
{
    free(app->pending.path);
    app->pending = (Pending){path, step};
}

static void open_with(App *app, Scenario *(*load)(const char *, const LoadOptions *, Error *))
{
    Session *session = &app->session;
    Opening opening = {.step = app->pending.step, .options = LOAD_OPTIONS(views_known)};
    opening.options.read.watcher = session->document.watcher;
    Error error;
    Scenario *scenario = load(app->pending.path, &opening.options, &error);
    if (!scenario || !document_adopt(session, scenario, &opening, &error)) {
        dialog_message(&app->dialog, "Not opened", error.message);
        return;
    }
    session->look = views_first_look(session);
    course_note_opening(session);
}

static void open_built_in(App *app)
{
    open_with(app, load_built_in);
}

static void open_file(App *app)
{
    open_with(app, app->session.preferences.sandboxed ? load_built_in : load_scenario);
}

void leaving_for_built_in(App *app, const char *name, size_t step)
{
    leaving_hold(app, memory_copy_text(name), step);
    leaving_then(app, open_built_in);
}

void leaving_for_link(App *app, const char *name)
{
    leaving_for_built_in(app, name, 0);
}

void leaving_for_file(App *app, char *path)
{
    leaving_hold(app, path, 0);
    leaving_then(app, open_file);
}

static void quit(App *app)
{
    app->quitting = true;
}

void leaving_quit(App *app, int unused)
{
    (void)unused;
    if (document_has_edits_to_lose(&app->session))
        dialog_confirm(&app->dialog, "You have unsaved edits (w saves them). Quit anyway?", quit);
    else if (app->session.preferences.presenting)
        dialog_confirm(&app->dialog, "Quit the lecture?", quit);
    else
        quit(app);
}
