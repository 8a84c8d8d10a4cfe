#include "app/tutor.h"

#include "app/course.h"
#include "app/state.h"
#include "app/training.h"
#include "base/number.h"
#include "lesson/expect.h"
#include "lesson/expression.h"
#include "lesson/live_text.h"

#include <string.h>

enum { SHORT_CHOICE = 50 };

void tutor_free(Tutor *tutor)
{
    buffer_free(&tutor->text);
    buffer_free(&tutor->verdict);
    buffer_free(&tutor->praise);
}

void tutor_restart(Tutor *tutor)
{
    tutor_free(tutor);
    *tutor = (Tutor){.page_count = 1};
}

void tutor_set_page_count(App *app, int count)
{
    app->tutor.page_count = MAX(count, 1);
    app->tutor.page = MIN(app->tutor.page, app->tutor.page_count - 1);
}

static bool mention_race(Expectations expectations)
{
    for (size_t i = 0; i < expectations.count; i++)
        if (reference_mentions_race(expectations.at[i].value) ||
            reference_mentions_race(expectations.at[i].other))
            return true;
    return false;
}

bool tutor_needs_race(const App *app)
{
    const Step *step = app_step(app);
    return reference_mentions_race(step->text) || reference_mentions_race(step->caption) ||
           mention_race(step->expectations) || mention_race(step->task.until);
}

static bool waits_for_race(const App *app)
{
    return tutor_needs_race(app) && !snapshot_knows_outcome(&app->now);
}

static Context live_context(App *app)
{
    return (Context){.facts = &app->facts, .step = app->step, .now = &app->now};
}

/* The text takes its numbers from the screen for as long as its claims hold there. Once they do
 * not, it goes back to the step's own numbers, so that it never says anything false. */
static Context truthful_context(App *app)
{
    Context context = live_context(app);
    Error why;
    bool untouched = app->history.events[app->history.count - 1].arrival;
    app->tutor.wandered = false;
    if (untouched || waits_for_race(app) ||
        expect_all(app_step(app)->expectations, &context, &why) == VERDICT_HOLDS)
        return context;
    Snapshot *own = facts_at(&app->facts, app->step, &why);
    app->tutor.wandered = own != NULL;
    context.now = own ? own : context.now;
    return context;
}

static void add(Buffer *out, const char *before, const char *text, const Context *context)
{
    Error error;
    if (!*text)
        return;
    buffer_add(out, out->length ? before : before + strspn(before, " \n"));
    if (!live_text_fill(text, context, out, &error))
        buffer_format(out, "[%s]", error.message);
}

static void add_answer(Buffer *out, const Prediction *prediction, const Context *context)
{
    for (size_t i = 0; i < prediction->choice_count; i++) {
        if (prediction->choices[i].correct) {
            add(out, " Answer: ", prediction->choices[i].text, context);
            buffer_add(out, ".");
            return;
        }
    }
    add(out, " Answer: ", phrase("{%s}.", prediction->answer).text, context);
    add(out, " ", prediction->why, context);
}

static void write_question(Buffer *out, const Prediction *prediction, const Context *context)
{
    add(out, "Predict: ", prediction->question, context);
    for (size_t i = 0; i < prediction->choice_count; i++) {
        Buffer choice = {0};
        add(&choice, "", prediction->choices[i].text, context);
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

static void watch_task(App *app)
{
    const Task *task = &app_step(app)->task;
    Tutor *tutor = &app->tutor;
    Context context = live_context(app);
    Error why;
    if (!task->text || tutor->solved || tutor->asking || waits_for_race(app) ||
        expect_all(task->until, &context, &why) != VERDICT_HOLDS)
        return;
    tutor->solved = true;
    tutor->page = 0;
    buffer_add(&tutor->praise, tutor->demonstrated && *task->done ? "" : "✓ Done.");
    add(&tutor->praise, " ", task->done, &context);
}

static void write_step(App *app, const Context *context)
{
    const Step *step = app_step(app);
    Tutor *tutor = &app->tutor;
    Buffer *out = &tutor->text;
    bool captioned = app->preferences.presenting && *step->caption;
    if (tutor->hints_given) {
        add(out, "▸ Task: ", step->task.text, context);
        add(out, "\nHint: ", step->task.hints.names[tutor->hints_given - 1], context);
        return;
    }
    buffer_add(out, buffer_text(&tutor->verdict));
    if (step->prediction.question && !tutor->verdict.length && !captioned)
        add_answer(out, &step->prediction, context);
    add(out, tutor->verdict.length ? "\n" : " ", captioned ? step->caption : step->text, context);
    if (step->task.text)
        add(out, captioned ? "\n▸ " : "\n▸ Task: ", step->task.text, context);
}

void tutor_update(App *app)
{
    Tutor *tutor = &app->tutor;
    buffer_free(&tutor->text);
    watch_task(app);
    Context context = truthful_context(app);
    if (*app->document.problem.message)
        buffer_format(&tutor->text, "✗ Not reloaded: %s", app->document.problem.message);
    else if (tutor->asking)
        write_question(&tutor->text, &app_step(app)->prediction, &context);
    else if (tutor->solved)
        buffer_add(&tutor->text, buffer_text(&tutor->praise));
    else if (waits_for_race(app))
        buffer_add(&tutor->text, app->training.paused
                                     ? "The race is paused. The text follows when it ends."
                                     : "Training. The text follows when the race ends.");
    else
        write_step(app, &context);
}

void tutor_go_to(App *app, size_t step, bool ask)
{
    Error error;
    if (!state_arrive(app, step, &error)) {
        dialog_message(app, "This step cannot be shown", error.message);
        return;
    }
    app->tutor.asking = ask && app_step(app)->prediction.question;
    course_note_position(app);
}

/* A clicker cannot do a task, so in a lecture its stored solution is carried out. */
static void demonstrate(App *app)
{
    state_reset(app, 0);
    state_try_together(app, app_step(app)->task.solution);
    app->tutor.demonstrated = true;
}

void tutor_next(App *app, int unused)
{
    (void)unused;
    Tutor *tutor = &app->tutor;
    if (tutor->page + 1 < tutor->page_count) {
        tutor->page++;
    } else if (tutor->asking) {
        tutor->asking = false;
        tutor->page = 0;
    } else if (waits_for_race(app) && app->training.race &&
               (!app->training.hurrying || app->preferences.presenting)) {
        /* In a lecture, one click too many must not skip the result. */
        app->training.hurrying = true;
        app->training.paused = false;
    } else if (app->preferences.presenting && app_step(app)->task.text && !tutor->solved &&
               !tutor->demonstrated) {
        demonstrate(app);
    } else if (app->step < app->scenario->step_count) {
        tutor_go_to(app, app->step + 1, true);
    } else {
        course_go_on(app);
    }
}

void tutor_back(App *app, int unused)
{
    (void)unused;
    Tutor *tutor = &app->tutor;
    if (tutor->page > 0) {
        tutor->page--;
    } else if (!tutor->asking && app_step(app)->prediction.question && !app->practice.active) {
        tutor_restart(tutor);
        tutor->asking = true;
    } else if (app->step > 1) {
        tutor_go_to(app, app->step - 1, false);
    } else {
        course_go_back(app);
    }
}

/* `why` explains the answer that was given. */
static void judge(App *app, bool right, const char *why)
{
    Tutor *tutor = &app->tutor;
    Context context = truthful_context(app);
    tutor->asking = false;
    tutor->page = 0;
    buffer_add(&tutor->verdict, right ? "✓ Right." : "✗ Not quite.");
    add(&tutor->verdict, " ", why, &context);
    if (!right)
        add_answer(&tutor->verdict, &app_step(app)->prediction, &context);
    app->practice.answered += app->practice.active;
    app->practice.right += app->practice.active && right;
}

static bool submit_number(App *app, const char *typed, Error *error)
{
    const Prediction *prediction = &app_step(app)->prediction;
    Context context = truthful_context(app);
    double guess;
    Value answer = {0};
    if (!*typed)
        return true;
    if (!number_parse(typed, &guess))
        return FAIL(error, "Type a number, such as 0.5.");
    bool known = expression_evaluate(prediction->answer, &context, &answer, error);
    bool right = known && value_distance(guess, answer.at[0]) <= prediction->within;
    if (known)
        judge(app, right, right ? prediction->why : "");
    value_free(&answer);
    return known;
}

static bool handle_choice(App *app, int key)
{
    const Prediction *prediction = &app_step(app)->prediction;
    size_t chosen = key == PRESS_ENTER ? app->dialog.selected : (size_t)(key - '1');
    if (chosen >= prediction->choice_count)
        return false;
    dialog_close(&app->dialog);
    judge(app, prediction->choices[chosen].correct, prediction->choices[chosen].why);
    return true;
}

void tutor_answer(App *app, int unused)
{
    (void)unused;
    const Prediction *prediction = &app_step(app)->prediction;
    if (!app->tutor.asking) {
        app_say(app, "No question is open here.");
        return;
    }
    if (prediction->answer) {
        dialog_prompt(app, "Your answer:", submit_number, 0);
        return;
    }
    Context context = truthful_context(app);
    Dialog *dialog = dialog_list(app, "Your answer", "1-9 or ↑↓ Enter choose  Esc close");
    Buffer question = {0};
    add(&question, "", prediction->question, &context);
    dialog->text = pool_adopt(&dialog->memory, buffer_take(&question));
    dialog->handle = handle_choice;
    for (size_t i = 0; i < prediction->choice_count; i++) {
        Buffer text = {0};
        add(&text, "", prediction->choices[i].text, &context);
        dialog_add(dialog, (Item){.label = phrase("%zu", i + 1).text, .body = buffer_text(&text)});
        buffer_free(&text);
    }
}

bool tutor_has_hint(const App *app)
{
    return app_step(app)->task.hints.count > 0 && !app->tutor.solved && !app->tutor.asking;
}

void tutor_hint(App *app, int unused)
{
    (void)unused;
    if (!tutor_has_hint(app)) {
        app_say(app, "There is no hint here.");
        return;
    }
    app->tutor.hints_given = app->tutor.hints_given % app_step(app)->task.hints.count + 1;
    app->tutor.page = 0;
}
