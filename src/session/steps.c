#include "session/steps.h"

#include "session/course.h"
#include "session/door.h"
#include "session/training.h"
#include "session/tutor.h"

bool steps_go_to(Session *session, size_t step, bool ask, Error *error)
{
    if (!door_pass(session, (Move){MOVE_ARRIVE, .step = step}, error))
        return false;
    session->tutor.asking = ask && session_step(session)->prediction.question;
    course_note_position(session);
    return true;
}

bool steps_reset(Session *session, Error *error)
{
    return steps_go_to(session, session->scene->step, session->tutor.asking, error);
}

/* A clicker cannot do a task, so in a lecture its stored solution is carried out. */
static bool demonstrate(Session *session, Error *error)
{
    Move solution = {MOVE_ARRIVE, session_step(session)->task.solution, session->scene->step,
                     history_edition(&session->history)};
    bool shown = door_pass(session, solution, error);
    session->tutor.demonstrated = true;
    return shown;
}

Turn steps_next(Session *session, Error *error)
{
    Tutor *tutor = &session->tutor;
    Training *training = &session->training;
    bool presenting = session->preferences.presenting;
    size_t step = session->scene->step;
    if (training_has_just_ended(training)) {
        /* This press was still meant for the race. */
        session_say(session, "The race has ended.");
    } else if (tutor->page + 1 < tutor->page_count) {
        tutor->page++;
    } else if (tutor->asking) {
        /* The answer is about the step's own state. */
        if (tutor->left && !steps_reset(session, error))
            return TURN_FAILED;
        tutor_reveal(tutor);
    } else if (tutor_waits_for_race(session) && training->race && !tutor->left &&
               !training_is_slow(training)) {
        /* One press too many must not skip the result. */
        training_hurry(training);
    } else if (presenting && session_step(session)->task.text && !tutor->solved &&
               !tutor->demonstrated) {
        return demonstrate(session, error) ? TURN_DONE : TURN_FAILED;
    } else if (step < session->scenario->step_count) {
        return steps_go_to(session, step + 1, true, error) ? TURN_DONE : TURN_FAILED;
    } else {
        return TURN_AT_END;
    }
    return TURN_DONE;
}

Turn steps_back(Session *session, Error *error)
{
    Tutor *tutor = &session->tutor;
    size_t step = session->scene->step;
    if (tutor->page > 0) {
        tutor->page--;
    } else if (session->preferences.presenting && (tutor->left || tutor->solved)) {
        return steps_reset(session, error) ? TURN_DONE : TURN_FAILED;
    } else if (!tutor->asking && session_step(session)->prediction.question &&
               !session->course.practice.active) {
        return steps_go_to(session, step, true, error) ? TURN_DONE : TURN_FAILED;
    } else if (step > 1) {
        return steps_go_to(session, step - 1, false, error) ? TURN_DONE : TURN_FAILED;
    } else {
        return TURN_AT_END;
    }
    return TURN_DONE;
}
