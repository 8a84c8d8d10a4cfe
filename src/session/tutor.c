#include "session/tutor.h"

#include "lesson/expect.h"
#include "lesson/expression.h"
#include "lesson/live_text.h"

#include <stdlib.h>
#include <string.h>

enum { SHORT_CHOICE = 50 };

void tutor_forget_own_scene(Tutor *tutor)
{
    if (tutor->own_scene)
        scene_free(tutor->own_scene);
    free(tutor->own_scene);
    tutor->own_scene = NULL;
}

void tutor_restart(Tutor *tutor)
{
    buffer_free(&tutor->text);
    buffer_free(&tutor->verdict);
    buffer_free(&tutor->praise);
    tutor_forget_own_scene(tutor);
    *tutor = (Tutor){.page_count = 1};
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

/* The text takes its numbers from the screen for as long as its claims hold there. Once they do
 * not, it goes back to the step's own numbers. */
static const Scene *scene_to_quote(Session *session)
{
    const Scene *scene = session->scene;
    Tutor *tutor = &session->tutor;
    Error why;
    tutor->wandered = false;
    if (history_is_untouched(&session->history) || tutor_waits_for_race(session) ||
        expect_all(session_step(session)->expectations, scene, &why) == VERDICT_HOLDS)
        return scene;
    if (!tutor->own_scene) {
        tutor->own_scene = memory_small(1, sizeof(Scene));
        if (!playback_visit(scene->playback, scene->step, (Changes){0}, tutor->own_scene, &why))
            tutor_forget_own_scene(tutor);
    }
    tutor->wandered = tutor->own_scene != NULL;
    return tutor->wandered ? tutor->own_scene : scene;
}

static void add(Buffer *out, const char *before, const char *text, const Scene *scene)
{
    Error error;
    if (!*text)
        return;
    buffer_add(out, out->length ? before : before + strspn(before, " \n"));
    if (!live_text_fill(text, scene, out, &error))
        buffer_format(out, "[%s]", error.message);
}

static void add_answer(Buffer *out, const Prediction *prediction, const Scene *scene)
{
    for (size_t i = 0; i < prediction->choice_count; i++) {
        if (prediction->choices[i].correct) {
            add(out, " Answer: ", prediction->choices[i].text, scene);
            buffer_add(out, ".");
            return;
        }
    }
    Error error;
    buffer_add(out, out->length ? " Answer: " : "Answer: ");
    if (!live_text_value(prediction->answer, scene, out, &error))
        buffer_format(out, "[%s]", error.message);
    buffer_add(out, ".");
    add(out, " ", prediction->why, scene);
}

static void write_question(Buffer *out, const Prediction *prediction, const Scene *scene)
{
    add(out, "Predict: ", prediction->question, scene);
    for (size_t i = 0; i < prediction->choice_count; i++) {
        Buffer choice = {0};
        add(&choice, "", prediction->choices[i].text, scene);
        /* No-break spaces keep a short choice on one line. */
        buffer_add(out, i ? "   ○\u00a0" : "\n○\u00a0");
        for (const char *at = buffer_text(&choice); *at; at++) {
            if (*at == ' ' && choice.length < SHORT_CHOICE)
                buffer_add(out, "\u00a0");
            else
                buffer_add_bytes(out, at, 1);
        }
        buffer_free(&choice);
    }
}

static void watch_task(Session *session)
{
    const Task *task = &session_step(session)->task;
    Tutor *tutor = &session->tutor;
    const Scene *scene = session->scene;
    Error why;
    if (!task->text || tutor->solved || tutor->asking || tutor_waits_for_race(session) ||
        expect_all(task->until, scene, &why) != VERDICT_HOLDS)
        return;
    tutor->solved = true;
    tutor->page = 0;
    buffer_add(&tutor->praise, tutor->demonstrated && *task->done ? "" : "✓ Done.");
    add(&tutor->praise, " ", task->done, scene);
}

static void write_step(Session *session, const Scene *scene)
{
    const Step *step = session_step(session);
    Tutor *tutor = &session->tutor;
    Buffer *out = &tutor->text;
    bool captioned = session->preferences.presenting && *step->caption;
    if (tutor->hints_given) {
        add(out, "▸ Task: ", step->task.text, scene);
        add(out, "\nHint: ", step->task.hints.names[tutor->hints_given - 1], scene);
        return;
    }
    buffer_add(out, buffer_text(&tutor->verdict));
    if (step->prediction.question && !tutor->verdict.length && !captioned)
        add_answer(out, &step->prediction, scene);
    add(out, tutor->verdict.length ? "\n" : " ", captioned ? step->caption : step->text, scene);
    if (step->task.text)
        add(out, captioned ? "\n▸ " : "\n▸ Task: ", step->task.text, scene);
}

void tutor_update(Session *session)
{
    Tutor *tutor = &session->tutor;
    buffer_free(&tutor->text);
    watch_task(session);
    const Scene *scene = scene_to_quote(session);
    if (*session->document.problem.message)
        buffer_format(&tutor->text, "✗ Not reloaded: %s", session->document.problem.message);
    else if (tutor->asking)
        write_question(&tutor->text, &session_step(session)->prediction, scene);
    else if (tutor->solved)
        buffer_add(&tutor->text, buffer_text(&tutor->praise));
    else if (tutor_waits_for_race(session))
        buffer_add(&tutor->text, session->training.paused
                                     ? "The race is paused. The text follows when it ends."
                                     : "Training. The text follows when the race ends.");
    else
        write_step(session, scene);
}

void tutor_fill(Session *session, const char *text, Buffer *out)
{
    add(out, "", text, scene_to_quote(session));
}

/* `why` explains the answer that was given. */
static void judge(Session *session, bool right, const char *why)
{
    Tutor *tutor = &session->tutor;
    const Scene *scene = scene_to_quote(session);
    tutor->asking = false;
    tutor->page = 0;
    buffer_add(&tutor->verdict, right ? "✓ Right." : "✗ Not quite.");
    add(&tutor->verdict, " ", why, scene);
    if (!right)
        add_answer(&tutor->verdict, &session_step(session)->prediction, scene);
    session->course.practice.answered += session->course.practice.active;
    session->course.practice.right += session->course.practice.active && right;
}

void tutor_choose(Session *session, size_t choice)
{
    const Guess *guess = &session_step(session)->prediction.choices[choice];
    judge(session, guess->correct, guess->why);
}

bool tutor_guess(Session *session, double guess, Error *error)
{
    const Prediction *prediction = &session_step(session)->prediction;
    Value answer = {0};
    bool known = expression_evaluate(prediction->answer, scene_to_quote(session), &answer, error);
    bool right = known && value_distance(guess, answer.at[0]) <= prediction->within;
    if (known)
        judge(session, right, right ? prediction->why : "");
    value_free(&answer);
    return known;
}

bool tutor_has_hint(const Session *session)
{
    const Tutor *tutor = &session->tutor;
    return session_step(session)->task.hints.count > 0 && !tutor->solved && !tutor->asking;
}

void tutor_give_hint(Session *session)
{
    Tutor *tutor = &session->tutor;
    tutor->hints_given = tutor->hints_given % session_step(session)->task.hints.count + 1;
    tutor->page = 0;
}
