#include "lesson/check.h"

#include "base/text.h"
#include "lesson/built_in.h"
#include "lesson/expression.h"
#include "lesson/live_text.h"
#include "lesson/playback.h"

#include <stdlib.h>
#include <unistd.h>

/* What lecture mode has for a caption on a terminal of 60×18. */
enum { CAPTION_WIDTH = 58, CAPTION_LINES = 2 };
/* Lines of that width which surely fit a dialog there. */
enum { MORE_LINES = 13 };

typedef struct {
    const Scenario *scenario;
    Scene scene;
    CheckReport *report;
    void *report_context;
    CheckSummary summary;
    Error error;
} Checker;

static void tell(Checker *checker, Verdict verdict)
{
    checker->summary.verdict = MAX(checker->summary.verdict, verdict);
    checker->report(checker->report_context, &checker->error);
}

static void tell_about(Checker *checker, Verdict verdict, const char *key)
{
    error_locate(&checker->error, "steps[%zu].%s", checker->scene.step - 1, key);
    error_in_file(&checker->error, checker->scenario->name);
    tell(checker, verdict);
}

/* Returns how many lines the text takes as a caption. */
static int check_text(Checker *checker, const char *text, const char *key)
{
    Buffer filled = {0};
    if (text && !live_text_fill(text, &checker->scene, &filled, &checker->error))
        tell_about(checker, VERDICT_BROKEN, key);
    int lines = text_count_lines(buffer_text(&filled), CAPTION_WIDTH);
    buffer_free(&filled);
    return lines;
}

static void check_prediction(Checker *checker, const Prediction *prediction)
{
    check_text(checker, prediction->question, "predict.question");
    check_text(checker, prediction->hint, "predict.hint");
    check_text(checker, prediction->why, "predict.why");
    for (size_t i = 0; i < prediction->choice_count; i++) {
        check_text(checker, prediction->choices[i].text,
                   phrase("predict.choices[%zu].text", i).text);
        check_text(checker, prediction->choices[i].why, phrase("predict.choices[%zu].why", i).text);
    }
    Value answer = {0};
    if (prediction->answer &&
        !(expression_evaluate(prediction->answer, &checker->scene, &answer, &checker->error) &&
          (answer.count == 1 ||
           FAIL(&checker->error, "must be one number, not a list of %zu", answer.count))))
        tell_about(checker, VERDICT_BROKEN, "predict.answer");
    value_free(&answer);
}

static void check_task(Checker *checker, const Task *task)
{
    checker->summary.tasks++;
    for (size_t i = 0; i < task->hints.count; i++)
        check_text(checker, task->hints.names[i], phrase("task.hints[%zu]", i).text);
    if (expect_all(task->until, &checker->scene, &checker->error) == VERDICT_HOLDS) {
        error_set(&checker->error, "is solved before the learner has done anything");
        tell_about(checker, VERDICT_FAILS, "task");
    }
    if (!playback_visit(checker->scene.playback, checker->scene.step, task->solution,
                        &checker->scene, &checker->error)) {
        error_append(&checker->error, " (in the task's solution)");
        tell(checker, VERDICT_BROKEN);
        return;
    }
    Verdict verdict = expect_all(task->until, &checker->scene, &checker->error);
    if (verdict == VERDICT_HOLDS) {
        check_text(checker, task->done, "task.done");
    } else {
        error_locate(&checker->error, "does not solve the task");
        tell_about(checker, verdict, "task.solution");
    }
}

static void check_step(Checker *checker, const Step *step)
{
    check_text(checker, step->text, "text");
    if (check_text(checker, step->more, "more") > MORE_LINES) {
        error_set(&checker->error, "note: takes over %d lines at 60×18, so its end may be cut off",
                  MORE_LINES);
        tell_about(checker, VERDICT_HOLDS, "more");
    }
    int lines = check_text(checker, step->caption, "caption");
    int task_lines = check_text(checker, step->task.text, "task.text");
    lines += lines > 0 ? task_lines : 0;
    if (lines > CAPTION_LINES) {
        error_set(&checker->error,
                  "note: takes %d lines%s at 60×18, where %d fit, so it will be shown in pages",
                  lines, step->task.text ? " with its task" : "", CAPTION_LINES);
        tell_about(checker, VERDICT_HOLDS, "caption");
    }
    for (size_t i = 0; i < step->expectations.count; i++) {
        Verdict verdict = expect_one(&step->expectations.at[i], &checker->scene, &checker->error);
        checker->summary.expectations++;
        if (verdict != VERDICT_HOLDS) {
            error_in_file(&checker->error, checker->scenario->name);
            tell(checker, verdict);
        }
    }
    check_prediction(checker, &step->prediction);
    if (step->task.text)
        check_task(checker, &step->task);
}

static void check_next(Checker *checker)
{
    const Scenario *scenario = checker->scenario;
    if (!*scenario->next || built_in_scenario(scenario->next))
        return;
    char *path = scenario_path_beside(scenario, scenario->next);
    if (access(path, F_OK) != 0) {
        error_set(&checker->error, "next: note: there is no file %s yet",
                  text_shorten(path, 200).text);
        error_in_file(&checker->error, scenario->name);
        tell(checker, VERDICT_HOLDS);
    }
    free(path);
}

CheckSummary check_scenario(const Scenario *scenario, CheckReport *report, void *context)
{
    Playback *playback = playback_start(scenario);
    Checker checker = {.scenario = scenario, .report = report, .report_context = context};
    bool computes = scenario_check_fit(scenario, 0, &checker.error);
    for (size_t step = 1; computes && step <= scenario->step_count; step++) {
        computes = playback_visit(playback, step, (Changes){0}, &checker.scene, &checker.error);
        if (computes)
            check_step(&checker, &scenario->steps[step]);
    }
    if (!computes)
        tell(&checker, VERDICT_BROKEN);
    check_next(&checker);
    scene_free(&checker.scene);
    playback_free(playback);
    return checker.summary;
}
