#include "session/document.h"

#include "lesson/expect.h"
#include "lesson/save.h"
#include "session/door.h"
#include "session/training.h"

#include <stdlib.h>
#include <sys/stat.h>

#ifdef __APPLE__
#define st_mtim st_mtimespec
#endif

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

/* Of the history, only the first `kept` entries stay. */
static bool replace_scenario(Session *session, Scenario *scenario, Move arrival, size_t kept,
                             Error *error)
{
    arrival.edition = edition_make(scenario);
    arrival.step = scenario_nearest_step(scenario, arrival.step);
    if (!scenario_check_fit(scenario, arrival.step + 1, error) ||
        !door_pass(session, arrival, error)) {
        edition_release(arrival.edition);
        return false;
    }
    history_remove(&session->history, (Range){kept, session->history.count - 1});
    edition_release(session->document.newest);
    session->document.newest = arrival.edition;
    session->document.other_output = NULL;
    training_drop(&session->training);
    return true;
}

bool document_adopt(Session *session, Scenario *scenario, const Opening *opening, Error *error)
{
    Document *document = &session->document;
    if (!replace_scenario(session, scenario, (Move){MOVE_ARRIVE, opening->flags, opening->step}, 0,
                          error))
        return false;
    *document = (Document){.newest = document->newest,
                           .stamp = stamp_of_files(scenario),
                           .options = opening->options,
                           .flags = opening->flags,
                           .other_output = opening->other_output,
                           .watcher = document->watcher};
    for (int view = 0; view < (int)session->views.count; view++)
        session->parked[view] = look_at_view(session->views, view, (Cell){0});
    session->course.practice.active = false;
    session->tutor.asking =
        opening->step != DOCUMENT_LAST_STEP && session_step(session)->prediction.question;
    session->status = scenario->notice;
    return true;
}

static void report_reload(Session *session, bool had_edits)
{
    const Step *step = session_step(session);
    Error why;
    if (!step->quotes_race && session->document.flags.count == 0 &&
        expect_all(step->expectations, session->scene, &why) != VERDICT_HOLDS)
        session_say(session, "Reloaded, but %s", why.message);
    else
        session_say(session, had_edits ? "Reloaded. u brings back your edits." : "Reloaded.");
}

bool document_reload_if_changed(Session *session)
{
    Document *document = &session->document;
    uint64_t stamp = stamp_of_files(document->newest->scenario);
    if (stamp == document->stamp)
        return false;
    document->stamp = stamp;
    session->status = (Phrase){{0}};
    document->options.read.watcher = document->watcher;
    bool had_edits = history_has_unsaved_edits(&session->history);
    bool asking = session->tutor.asking;
    size_t kept =
        had_edits ? session->history.count : history_count_to_last_edit(&session->history);
    Scenario *scenario =
        load_scenario(session->scenario->path, &document->options, &document->problem);
    if (!scenario || !replace_scenario(session, scenario,
                                       (Move){MOVE_ARRIVE, document->flags, session->scene->step},
                                       kept, &document->problem))
        return true;
    document->problem.message[0] = '\0';
    session->tutor.asking = asking && session_step(session)->prediction.question;
    report_reload(session, had_edits);
    return true;
}

bool document_has_edits_to_lose(const Session *session)
{
    return !session->scenario->built_in && !session->course.practice.active &&
           history_has_unsaved_edits(&session->history);
}

bool document_save(Session *session, const char *path, OutputMode mode, Error *error)
{
    Document *document = &session->document;
    bool was_current = stamp_of_files(document->newest->scenario) == document->stamp;
    if (!save_scene(session->scene, session->scenario, path, mode, error))
        return false;
    session->history.saved_count = session->history.count;
    /* Saving over the open file is no reason to reload it. */
    if (was_current)
        document->stamp = stamp_of_files(document->newest->scenario);
    return true;
}
