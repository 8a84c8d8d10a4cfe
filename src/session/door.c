#include "session/door.h"

#include "session/cursor.h"
#include "session/tutor.h"

#include <math.h>
#include <stdlib.h>

/* Smaller moves, such as ε's share of scaling a row, are not worth pointing at. */
#define NOTICEABLE 1e-4

/* The rest of the program may only read it. */
static Scene *scene_of(Session *session)
{
    if (!session->scene)
        session->scene = memory_small(1, sizeof(Scene));
    return (Scene *)session->scene;
}

static bool moved(const Session *session, size_t index)
{
    double now = session_result(session)->output.at[index];
    double before = session->before.output.at[index];
    double size = session_pass(session)->normalizes ? 1 + fabs(now) : 0;
    return now != before && !(value_distance(now, before) <= NOTICEABLE * size);
}

bool door_cell_moved(const Session *session, Cell cell)
{
    size_t index = cell.row * session_result(session)->shape.features + cell.column;
    return index < session->before.cells && moved(session, index);
}

static void swap(Doubles *a, Doubles *b)
{
    Doubles first = *a;
    *a = *b;
    *b = first;
}

static bool compute(Session *session, bool marks_moves, Error *error)
{
    Scene *scene = scene_of(session);
    Before *before = &session->before;
    size_t cells = marks_moves ? shape_cells(&scene->result.shape) : 0;
    if (marks_moves)
        swap(&before->output, &scene->result.output);
    before->cells = before->moved = 0;
    session->revision++;
    if (!scene_compute(scene, error)) {
        /* Going back must not need memory that has just been refused. */
        if (!scene->result.output.at)
            swap(&before->output, &scene->result.output);
        return false;
    }
    before->cells = MIN(cells, shape_cells(&scene->result.shape));
    for (size_t i = 0; i < before->cells; i++)
        before->moved += moved(session, i);
    return true;
}

static bool arrive(Session *session, const Entry *arrival, Error *error)
{
    session->scenario = arrival->edition->scenario;
    return playback_lend(arrival->edition->playback, arrival->step, scene_of(session), error);
}

/* Builds the state after the first `count` entries. */
static bool replay(Session *session, size_t count, bool marks_moves, Error *error)
{
    const Entry *entries = session->history.entries;
    size_t first = history_arrival(&session->history, count);
    if (!arrive(session, &entries[first], error))
        return false;
    for (size_t i = first; i < count; i++)
        if (!scene_apply_all(scene_of(session), entries[i].changes, error))
            return false;
    return compute(session, marks_moves, error);
}

static void take_look(Session *session, Look look)
{
    session->parked[session->look.view] = session->look;
    session->look = look;
    session->training.paused = false;
    session->arrivals++;
    tutor_restart(&session->tutor);
}

/* Undoes or redoes the one entry between the present count and `count`. */
static bool travel(Session *session, size_t count, Error *error)
{
    History *history = &session->history;
    const Entry *entry = &history->entries[MIN(history->count, count)];
    if (!replay(session, count, !entry->edition, error))
        return false;
    if (entry->edition)
        take_look(session,
                  count < history->count ? entry->look_before : session_step(session)->look);
    history->count = count;
    return true;
}

static bool enter(Session *session, Entry entry, Error *error)
{
    /* What moves is marked against the step's own state, if that is the one being changed. */
    bool same_step = !entry.edition || (entry.edition->scenario == session->scenario &&
                                        entry.step == session->scene->step);
    bool marks_moves = same_step && entry.changes.count > 0;
    if (entry.edition &&
        !(arrive(session, &entry, error) && (!marks_moves || compute(session, false, error))))
        return false;
    if (!scene_apply_all(scene_of(session), entry.changes, error) ||
        !compute(session, marks_moves, error))
        return entry.edition && scenario_locate(session->scenario, entry.step, error);
    history_add(&session->history, entry);
    if (entry.edition)
        take_look(session, session_step(session)->look);
    return true;
}

static Entry entry_for(const Session *session, Move move)
{
    Entry entry = {.changes = move.changes, .look_before = session->look};
    if (move.kind == MOVE_ARRIVE) {
        entry.edition = move.edition ? move.edition : session->document.newest;
        entry.step = scenario_nearest_step(entry.edition->scenario, move.step);
    }
    return entry;
}

bool door_pass(Session *session, Move move, Error *error)
{
    const History *history = &session->history;
    if (move.kind == MOVE_UNDO && history->count == 1)
        return FAIL(error, "Nothing to undo.");
    if (move.kind == MOVE_REDO && history->count == history->total)
        return FAIL(error, "Nothing to redo.");
    bool passed =
        move.kind >= MOVE_UNDO
            ? travel(session, move.kind == MOVE_UNDO ? history->count - 1 : history->count + 1,
                     error)
            : enter(session, entry_for(session, move), error);
    if (passed) {
        cursor_keep_inside(session);
        return true;
    }
    Error ignored;
    tutor_forget_own_scene(&session->tutor);
    /* That state was computed before, so only a lack of memory can stop it now. */
    if (history->count > 0 && !replay(session, history->count, false, &ignored))
        memory_exhausted();
    return false;
}

void door_close(Session *session)
{
    scene_free(scene_of(session));
    free(scene_of(session));
    doubles_free(&session->before.output);
    history_free(&session->history);
}
