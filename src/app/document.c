#include "app/document.h"

#include "app/course.h"
#include "app/state.h"
#include "app/tutor.h"
#include "base/text.h"
#include "lesson/expect.h"
#include "lesson/save.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#ifdef __APPLE__
#define st_mtim st_mtimespec
#endif

/* Beyond this many values, the whole tensor says more than one corner of it. */
enum { OPENS_AS_MAP = 1 << 22 };

static uint64_t stamp_of(const char *path)
{
    struct stat status;
    char *file = path ? source_file_of(path) : NULL;
    bool exists = file && stat(file, &status) == 0;
    free(file);
    if (!exists)
        return 0;
    const uint64_t parts[] = {(uint64_t)status.st_mtim.tv_sec, (uint64_t)status.st_mtim.tv_nsec,
                              (uint64_t)status.st_size, (uint64_t)status.st_ino};
    uint64_t stamp = 1;
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        stamp = stamp * 0x100000001B3U + parts[i];
    return stamp;
}

/* Changes when the scenario or its data file is saved. */
static uint64_t stamp_of_files(const Scenario *scenario)
{
    /* A data file that was opened by itself is its own origin. */
    bool has_other_file = scenario->path && scenario->origin.path != scenario->path;
    return 2 * stamp_of(scenario->path) + (has_other_file ? stamp_of(scenario->origin.path) : 0);
}

/* Tries the scenario out first, so that the state on screen is not given up for one that fails. */
static bool replace_scenario(App *app, Scenario *scenario, size_t step, Changes flags, Error *error)
{
    Snapshot trial = {0};
    if (!scenario_check_fit(scenario, step + 1, error) ||
        !snapshot_take(&trial, scenario, step, flags, error)) {
        snapshot_free(&trial);
        scenario_free(scenario);
        return false;
    }
    facts_free(&app->facts);
    snapshot_free(&app->now);
    scenario_free(app->scenario);
    app->scenario = scenario;
    app->facts.scenario = scenario;
    app->now = trial;
    app->reference = NULL;
    race_free(app->training.race);
    app->training = (Training){0};
    state_start(app, step, flags);
    return true;
}

static size_t nearest_step(const Scenario *scenario, size_t step)
{
    return MIN(MAX(step, 1), scenario->step_count);
}

bool document_adopt(App *app, Scenario *scenario, const Opening *opening, Error *error)
{
    History earlier = app->history;
    app->history = (History){0};
    if (!replace_scenario(app, scenario, nearest_step(scenario, opening->step), opening->flags,
                          error)) {
        app->history = earlier;
        return false;
    }
    history_free(&earlier);
    app->document = (Document){.stamp = stamp_of_files(scenario),
                               .options = opening->options,
                               .flags = opening->flags,
                               .pending = app->document.pending};
    app->practice.active = false;
    app->reference = opening->reference;
    app->tutor.asking = opening->step != DOCUMENT_LAST_STEP && app_step(app)->prediction.question;
    app->status = scenario->notice;
    if (scenario->step_count == 0 && shape_cells(&app->now.result.shape) > OPENS_AS_MAP)
        app->look.view = VIEW_MAP;
    return true;
}

static void report_reload(App *app, bool had_edits)
{
    Context own = {.facts = &app->facts, .step = app->step, .now = &app->now};
    Error why;
    if (!tutor_needs_race(app) && app->document.flags.count == 0 &&
        expect_all(app_step(app)->expectations, &own, &why) != VERDICT_HOLDS)
        app_say(app, "Reloaded, but %s", why.message);
    else
        app_say(app, had_edits ? "Reloaded. u brings back your edits." : "Reloaded.");
}

bool document_reload_if_changed(App *app)
{
    Document *document = &app->document;
    uint64_t stamp = stamp_of_files(app->scenario);
    /* An open dialog is about the scenario as it is. */
    if (stamp == document->stamp || app->dialog.kind != DIALOG_NONE)
        return false;
    document->stamp = stamp;
    app->status = (Phrase){{0}};
    document->options.read.watcher = app->watcher;
    bool had_edits = history_has_unsaved_edits(&app->history);
    bool asking = app->tutor.asking;
    Scenario *scenario = load_scenario(app->scenario->path, &document->options, &document->problem);
    if (!scenario || !replace_scenario(app, scenario, nearest_step(scenario, app->step),
                                       document->flags, &document->problem))
        return true;
    document->problem.message[0] = '\0';
    app->tutor.asking = asking && app_step(app)->prediction.question;
    report_reload(app, had_edits);
    return true;
}

static bool has_edits_to_lose(const App *app)
{
    return !app->scenario->built_in && !app->practice.active &&
           history_has_unsaved_edits(&app->history);
}

void document_leave(App *app, void (*leave)(App *app))
{
    if (has_edits_to_lose(app))
        dialog_confirm(app, "You have unsaved edits (w saves them). Leave anyway?", leave);
    else
        leave(app);
}

/* Takes over the path. */
static void hold(App *app, char *path)
{
    free(app->document.pending);
    app->document.pending = path;
}

static void open_with(App *app, Scenario *(*load)(const char *, const LoadOptions *, Error *))
{
    Opening opening = {.step = app->document.pending_step, .options = LOAD_DEFAULTS};
    opening.options.read.watcher = app->watcher;
    Error error;
    Scenario *scenario = load(app->document.pending, &opening.options, &error);
    if (scenario && document_adopt(app, scenario, &opening, &error))
        course_note_position(app);
    else
        dialog_message(app, "Not opened", error.message);
}

static void open_pending_built_in(App *app)
{
    open_with(app, load_built_in);
}

static void open_pending_file(App *app)
{
    open_with(app, app->preferences.sandboxed ? load_built_in : load_scenario);
}

void document_open_built_in(App *app, const char *name, size_t step)
{
    hold(app, memory_copy_text(name));
    app->document.pending_step = step;
    document_leave(app, open_pending_built_in);
}

void document_open_file(App *app, char *path)
{
    hold(app, path);
    app->document.pending_step = 0;
    document_leave(app, open_pending_file);
}

void document_open_next(App *app)
{
    const char *next = app->scenario->next;
    if (built_in_scenario(next))
        document_open_built_in(app, next, 0);
    else
        document_open_file(app, load_path_beside(app->scenario, next));
}

static void save_pending(App *app, OutputMode mode)
{
    Document *document = &app->document;
    bool was_current = stamp_of_files(app->scenario) == document->stamp;
    Error error;
    if (!save_scene(&app->now.scene, app->scenario->title, document->pending, mode, &error)) {
        dialog_message(app, "Not saved", error.message);
        return;
    }
    app->history.saved_count = app->history.count;
    /* Saving over the open file is no reason to reload it. */
    if (was_current)
        document->stamp = stamp_of_files(app->scenario);
    app_say(app, "Saved %s", document->pending);
}

static void replace_pending(App *app)
{
    save_pending(app, OUTPUT_REPLACE);
}

void document_save(App *app, char *path)
{
    hold(app, path);
    if (access(app->document.pending, F_OK) == 0)
        dialog_confirm(
            app,
            phrase("%s already exists. Replace it?", text_shorten(app->document.pending, 200).text)
                .text,
            replace_pending);
    else
        save_pending(app, OUTPUT_NEVER_REPLACE);
}

static void quit(App *app)
{
    app->quitting = true;
}

void document_quit(App *app, int unused)
{
    (void)unused;
    if (has_edits_to_lose(app))
        dialog_confirm(app, "You have unsaved edits (w saves them). Quit anyway?", quit);
    else if (app->preferences.presenting)
        dialog_confirm(app, "Quit the lecture?", quit);
    else
        quit(app);
}
