#include "session/document.h"

#include "lesson/expect.h"
#include "lesson/save.h"
#include "session/carry.h"
#include "session/cursor.h"
#include "session/door.h"
#include "session/training.h"

#include <stdlib.h>

/* Of the history, only the first `kept` entries stay. The document holds the edition from now on.
 */
static bool replace_edition(Session *session, Move arrival, size_t kept, Error *error)
{
    const Scenario *scenario = arrival.edition->scenario;
    arrival.step = scenario_nearest_step(scenario, arrival.step);
    if (!scenario_check_fit(scenario, arrival.step + 1, error) ||
        !door_pass(session, arrival, error))
        return false;
    history_remove(&session->history, (Range){kept, session->history.count - 1});
    arrival.edition->holders++;
    edition_release(session->document.newest);
    session->document.newest = arrival.edition;
    session->document.other_output = NULL;
    stamps_free(&session->document.files);
    /* What came through a pipe cannot be read again. */
    if (scenario->path || scenario->built_in)
        stamps_merge(&session->document.files, &scenario->files);
    training_drop(&session->training);
    return true;
}

bool document_resume(Session *session, Edition *edition, const Opening *opening, Error *error)
{
    Document *document = &session->document;
    if (!replace_edition(session, (Move){MOVE_ARRIVE, opening->flags, opening->step, edition}, 0,
                         error))
        return false;
    *document = (Document){.newest = document->newest,
                           .files = document->files,
                           .options = opening->options,
                           .other_output = opening->other_output,
                           .watcher = document->watcher};
    for (int view = 0; view < (int)session->views.count; view++)
        session->parked[view] = look_at_view(session->views, view, (Cell){0});
    session->course.practice.active = false;
    session->tutor.asking =
        opening->step != DOCUMENT_LAST_STEP && session_step(session)->prediction.question;
    return true;
}

bool document_adopt(Session *session, Scenario *scenario, const Opening *opening, Error *error)
{
    Edition *edition = edition_make(scenario);
    bool adopted = document_resume(session, edition, opening, error);
    if (adopted)
        session->status = scenario->notice;
    edition_release(edition);
    return adopted;
}

static void report_reload(Session *session, bool had_edits)
{
    const Step *step = session_step(session);
    Error why;
    if (history_is_untouched(&session->history) &&
        expect_all(step->expectations, session->scene, &why) != VERDICT_HOLDS &&
        !outcomes_awaited(session->scene->outcomes))
        session_say(session, "Reloaded, but %s", why.message);
    else
        session_say(session, had_edits ? "Reloaded. u brings back your edits." : "Reloaded.");
}

static Scenario *load_again(Document *document)
{
    const Scenario *old = document->newest->scenario;
    LoadOptions options = document->options;
    options.read.watcher = document->watcher;
    options.tried = &document->files;
    return old->built_in ? load_built_in(old->name, &options, &document->problem)
                         : load_file(old->path, &options, &document->problem);
}

bool document_reload_if_changed(Session *session)
{
    Document *document = &session->document;
    const History *history = &session->history;
    if (stamps_are_current(&document->files))
        return false;
    stamps_refresh(&document->files);
    session->status = (Phrase){{0}};
    Scenario *scenario = load_again(document);
    if (!scenario)
        return true;
    stamps_merge(&document->files, &scenario->files);
    size_t kept = history_count_to_last_edit(history);
    bool had_edits = kept > history_arrival(history, history->count);
    bool asking = session->tutor.asking;
    Look look = carry_look(session, scenario);
    Changes options = carry_options(session, scenario);
    Move arrival = {MOVE_ARRIVE, options, session->scene->step, edition_make(scenario)};
    int page = session->tutor.page;
    bool replaced =
        replace_edition(session, arrival, had_edits ? history->count : kept, &document->problem);
    edition_release(arrival.edition);
    free((void *)options.at);
    if (!replaced)
        return true;
    document->problem.message[0] = '\0';
    session->look = look;
    cursor_keep_inside(session);
    session->tutor.asking = asking && session_step(session)->prediction.question;
    session->tutor.page = session_step_is_slide(session) ? page : 0;
    report_reload(session, had_edits);
    return true;
}

/* Counts, such as the groups, were chosen for the old shape. */
static Changes changes_of_paste(const Step *pasted)
{
    Change *changes =
        memory_small(1 + settings_options.count + pasted->changes.count, sizeof *changes);
    size_t count = 0;
    changes[count++] = (Change){CHANGE_DATA, .dataset = &pasted->dataset};
    for (const Option *option = settings_options.rows;
         option < settings_options.rows + settings_options.count; option++)
        if (option->kind == OPTION_COUNT)
            changes[count++] = (Change){CHANGE_SETTING, option, .value = option->initial};
    for (size_t i = 0; i < pasted->changes.count; i++)
        changes[count++] = pasted->changes.at[i];
    return (Changes){changes, count};
}

bool document_paste(Session *session, const Buffer *bytes, Error *error)
{
    if (session->document.other_output)
        return FAIL(error, "The data must stay that of the output being compared.");
    LoadOptions options = LOAD_OPTIONS(session->views);
    options.self_contained = true;
    options.read.missing = session->document.options.read.missing;
    Scenario *pasted = load_from_bytes("the pasted text", bytes, &options, error);
    if (!pasted)
        return false;
    Changes changes = changes_of_paste(&pasted->steps[0]);
    bool taken = door_pass(session, (Move){.changes = changes}, error);
    free((void *)changes.at);
    if (!taken) {
        scenario_free(pasted);
        return false;
    }
    Edition *edition = history_edition(&session->history);
    edition->pastes = (Scenario **)memory_resize((void *)edition->pastes, edition->paste_count + 1,
                                                 sizeof(Scenario *));
    edition->pastes[edition->paste_count++] = pasted;
    session_say(session, "Pasted %s numbers%s; u undoes it. %s",
                dims_describe(pasted->steps[0].dataset.shape.dims).text,
                pasted->step_count ? ", without the steps" : "", pasted->notice.text);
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
    bool was_current = stamps_are_current(&document->files);
    if (!save_scene(session->scene, session->scenario, path, mode, error))
        return false;
    history_settle(&session->history);
    /* Saving over the open file is no reason to reload it. */
    if (was_current)
        stamps_refresh(&document->files);
    return true;
}
