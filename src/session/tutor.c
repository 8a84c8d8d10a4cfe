#include "session/tutor.h"

#include "lesson/expect.h"
#include "lesson/expression.h"
#include "lesson/live_text.h"
#include "session/detour.h"

#include <string.h>

void tutor_restart(Tutor *tutor)
{
    buffer_free(&tutor->text);
    buffer_free(&tutor->praise);
    for (size_t i = 0; i < MOST_CHOICES; i++)
        buffer_free(&tutor->choices[i]);
    doubles_free(&tutor->goal);
    *tutor = (Tutor){.page_count = 1, .pointed = NO_CHOICE, .chosen = NO_CHOICE};
}

void tutor_set_page_count(Tutor *tutor, int count)
{
    tutor->page_count = MAX(count, 1);
    tutor->page = MIN(tutor->page, tutor->page_count - 1);
}

bool tutor_waits_for_race(const Session *session)
{
    const Scene *scene = session->scene;
    return session_step(session)->quotes_race && !playback_outcome(scene->playback, scene->race);
}

/* `before` loses its leading space or line feed at the start of the text. */
static void add_plain(Buffer *out, const char *before, const char *text)
{
    if (*text)
        buffer_format(out, "%s%s", out->length ? before : before + strspn(before, " \n"), text);
}

static void add(Buffer *out, const char *before, const char *text, const Scene *scene)
{
    Buffer filled = {0};
    Error error;
    if (!live_text_fill(text, scene, &filled, &error))
        buffer_format(&filled, "[%s]", error.message);
    add_plain(out, before, buffer_text(&filled));
    buffer_free(&filled);
}

static void fill_choices(Tutor *tutor, const Prediction *prediction, const Scene *scene)
{
    Error error;
    for (size_t i = 0; i < MOST_CHOICES; i++)
        buffer_free(&tutor->choices[i]);
    for (size_t i = 0; i < prediction->choice_count; i++)
        add(&tutor->choices[i], "", prediction->choices[i].text, scene);
    if (prediction->answer && !tutor->asking && !tutor->left &&
        !live_text_value(prediction->answer, scene, &tutor->choices[0], &error))
        buffer_format(&tutor->choices[0], "[%s]", error.message);
}

/* Why the choice made was wrong, or else why the right answer is right. */
static const char *reason(const Tutor *tutor, const Prediction *prediction)
{
    if (tutor->chosen != NO_CHOICE)
        return prediction->choices[tutor->chosen].why;
    for (size_t i = 0; i < prediction->choice_count; i++)
        if (prediction->choices[i].correct && *prediction->choices[i].why)
            return prediction->choices[i].why;
    return prediction->why;
}

static void watch_task(Session *session)
{
    const Task *task = &session_step(session)->task;
    Tutor *tutor = &session->tutor;
    Error why;
    if (!task->text || tutor->solved || tutor->asking || tutor_waits_for_race(session) ||
        expect_all(task->until, session->scene, &why) != VERDICT_HOLDS)
        return;
    tutor->solved = true;
    tutor->praised_revision = session->revision;
    tutor->page = 0;
    buffer_add(&tutor->praise, tutor->demonstrated && *task->done ? "" : "✓ Done.");
    add(&tutor->praise, " ", task->done, session->scene);
}

static void choose_extra_row(Session *session)
{
    const Scene *scene = session->scene;
    Tutor *tutor = &session->tutor;
    Error ignored;
    tutor->extra_row = (ExtraRow){0};
    if (session_step_is_about(session, PART_WAS))
        tutor->extra_row = (ExtraRow){"was", session->before.output.at, session->before.cells};
    if (!session_step(session)->task.aims_at_start ||
        !dims_equal(session->own.experiment.shape.dims, scene->experiment.shape.dims))
        return;
    Scene own = {0};
    if (!tutor->goal.at &&
        playback_visit(scene->playback, scene->step, (Changes){0}, &own, &ignored)) {
        tutor->goal = own.result.output;
        tutor->goal.capacity = shape_cells(&own.result.shape);
        own.result.output = (Doubles){0};
    }
    scene_free(&own);
    tutor->extra_row = (ExtraRow){"goal", tutor->goal.at, tutor->goal.capacity};
}

static void write_task(Session *session)
{
    const Task *task = &session_step(session)->task;
    Tutor *tutor = &session->tutor;
    add(&tutor->text, session->preferences.presenting ? "\n▸ " : "\n▸ Your turn: ", task->text,
        session->scene);
    if (tutor->hints_given)
        add(&tutor->text, "\nHint: ", task->hints.names[tutor->hints_given - 1], session->scene);
}

static void write_detour(Session *session)
{
    Tutor *tutor = &session->tutor;
    if (!tutor->hints_given || tutor->solved)
        add_plain(&tutor->text, tutor->solved ? "✓ Done. " : "", detour_describe(session).text);
    if (session_step(session)->task.text && !tutor->solved && !tutor->asking)
        write_task(session);
    else
        buffer_format(&tutor->text, "%s returns to the %s.",
                      session->preferences.presenting ? " PgUp" : "\nr",
                      tutor->asking ? "question" : "step");
}

static void write_step(Session *session)
{
    const Step *step = session_step(session);
    Tutor *tutor = &session->tutor;
    Buffer *out = &tutor->text;
    if (step->prediction.question && !tutor->hints_given) {
        if (tutor->answered)
            buffer_add(out, tutor->right ? "Right." : "Not quite.");
        add(out, " ", reason(tutor, &step->prediction), session->scene);
    }
    if (!tutor->hints_given)
        add(out, " ",
            session->preferences.presenting && *step->caption ? step->caption : step->text,
            session->scene);
    if (step->task.text)
        write_task(session);
}

void tutor_update(Session *session)
{
    Tutor *tutor = &session->tutor;
    const Step *step = session_step(session);
    buffer_free(&tutor->text);
    watch_task(session);
    choose_extra_row(session);
    tutor->left = tutor->solved ? session->revision != tutor->praised_revision ||
                                      session->look.view != step->look.view
                                : detour_is_taken(session);
    fill_choices(tutor, &step->prediction, session->scene);
    if (*session->document.problem.message)
        buffer_format(&tutor->text, "✗ Not reloaded: %s", session->document.problem.message);
    else if (tutor->left)
        write_detour(session);
    else if (tutor->asking && tutor->hinting)
        add(&tutor->text, "Hint: ", step->prediction.hint, session->scene);
    else if (tutor->asking)
        add(&tutor->text, "", step->prediction.question, session->scene);
    else if (tutor->solved)
        buffer_add(&tutor->text, buffer_text(&tutor->praise));
    else if (tutor_waits_for_race(session))
        buffer_add(&tutor->text, session->training.paused
                                     ? "The race is paused. The text follows when it ends."
                                     : "Training. The text follows when the race ends.");
    else
        write_step(session);
}

bool tutor_is_listening(const Session *session)
{
    return session->tutor.asking && !session->tutor.left;
}

void tutor_reveal(Tutor *tutor)
{
    tutor->asking = false;
    tutor->page = 0;
}

static void judge(Session *session, bool right)
{
    Practice *practice = &session->course.practice;
    tutor_reveal(&session->tutor);
    session->tutor.answered = true;
    session->tutor.right = right;
    practice->answered += practice->active;
    practice->right += practice->active && right;
}

void tutor_choose(Session *session, size_t choice)
{
    session->tutor.chosen = (int)choice;
    judge(session, session_step(session)->prediction.choices[choice].correct);
}

bool tutor_guess(Session *session, double guess, Error *error)
{
    const Prediction *prediction = &session_step(session)->prediction;
    Value answer = {0};
    bool known = expression_evaluate(prediction->answer, session->scene, &answer, error);
    if (known)
        judge(session, value_distance(guess, answer.at[0]) <= prediction->within);
    value_free(&answer);
    return known;
}

bool tutor_has_hint(const Session *session)
{
    const Tutor *tutor = &session->tutor;
    if (tutor->asking)
        return session_step(session)->prediction.hint && !tutor->left;
    return session_step(session)->task.hints.count > 0 && !tutor->solved;
}

void tutor_give_hint(Session *session)
{
    Tutor *tutor = &session->tutor;
    if (tutor->asking)
        tutor->hinting = !tutor->hinting;
    else
        tutor->hints_given = tutor->hints_given % session_step(session)->task.hints.count + 1;
    tutor->page = 0;
}

bool tutor_has_more(const Session *session)
{
    return session_step(session)->more && !session->tutor.asking && !tutor_has_hint(session) &&
           !tutor_waits_for_race(session);
}

bool tutor_write_more(const Session *session, Buffer *out, Error *error)
{
    const Scene *scene = session->scene;
    Scene own = {0};
    bool written = playback_visit(scene->playback, scene->step, (Changes){0}, &own, error) &&
                   live_text_fill(session_step(session)->more, &own, out, error);
    scene_free(&own);
    return written;
}
