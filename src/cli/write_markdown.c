#include "base/number.h"
#include "base/text.h"
#include "cli/sheet.h"
#include "cli/writers.h"
#include "engine/notes.h"
#include "lesson/live_text.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

typedef struct {
    FILE *stream;
    Scene *scene;
    bool failed;
    Error *error;
} Handout;

/* Users' text stays text: nothing in it becomes markup, a link or HTML. */
static void write_escaped(FILE *stream, const char *text)
{
    bool line_start = true;
    for (const char *start = text; *text; text++) {
        bool starts_block =
            line_start && strchr("-+=.)", *text) && (!isdigit((unsigned char)text[1]));
        bool links = text_starts_with(text, "://") ||
                     (text - start >= 3 && strncasecmp(text - 3, "www.", 4) == 0);
        /* Indented text would become code. */
        if (line_start && *text == ' ' && text[1] == ' ')
            continue;
        if (*text == '<' || *text == '>' || *text == '&')
            fputs(*text == '&' ? "&amp;" : (*text == '<' ? "&lt;" : "&gt;"), stream);
        else if (*text == '\n')
            fputs("\n\n", stream);
        else
            fprintf(stream, starts_block || links || strchr("\\`*_[]|#~$", *text) ? "\\%c" : "%c",
                    *text);
        line_start =
            *text == '\n' || (line_start && (*text == ' ' || isdigit((unsigned char)*text)));
    }
}

static void write_live(Handout *handout, const char *before, const char *text, const char *after)
{
    Buffer filled = {0};
    if (!handout->failed && *text && !live_text_fill(text, handout->scene, &filled, handout->error))
        handout->failed = true;
    if (filled.length) {
        fputs(before, handout->stream);
        write_escaped(handout->stream, filled.bytes);
        fputs(after, handout->stream);
    }
    buffer_free(&filled);
}

/* Frees the sheet. */
static void write_sheet(FILE *stream, Sheet sheet)
{
    for (size_t row = 0; row < sheet.rows; row++) {
        for (size_t column = 0; column < sheet.columns; column++) {
            fputs(column ? " | " : "\n| ", stream);
            write_escaped(stream, sheet.cells[row * sheet.columns + column]);
        }
        fputs(" |", stream);
        for (size_t column = 0; row == 0 && column < sheet.columns; column++)
            fputs(column ? "--:|" : "\n|:--|", stream);
    }
    fputc('\n', stream);
    pool_free(&sheet.memory);
}

static void write_race(Handout *handout)
{
    const Scene *scene = handout->scene;
    const RaceOutcome *outcome =
        handout->failed ? NULL : playback_run_race(scene->playback, scene->race, handout->error);
    handout->failed = !outcome;
    if (!outcome)
        return;
    const RaceSettings *settings = &outcome->settings;
    bool deep = settings->kind == RACE_DEPTH;
    fprintf(handout->stream, "\n%s\n\n| Run | batch size | final loss |%s\n|:--|--:|--:|%s\n",
            race_settings_describe(settings).text,
            deep ? " gradient, first block | last block |" : "", deep ? "--:|--:|" : "");
    for (size_t i = 0; i < race_racer_count(settings); i++) {
        Racer racer = race_racer(settings, i);
        fprintf(handout->stream, "| %s | %d | %s |", racer.name, racer.batch_size,
                number_digits(outcome->of_run[OUTCOME_FINAL_LOSS][i], 3).text);
        if (deep)
            fprintf(handout->stream, " %s | %s |",
                    number_digits(outcome->of_run[OUTCOME_FIRST_GRADIENT][i], 2).text,
                    number_digits(outcome->of_run[OUTCOME_LAST_GRADIENT][i], 2).text);
        fputc('\n', handout->stream);
    }
}

static void write_depth(Handout *handout)
{
    enum { MOST_STRIDES = 6 };
    const Scene *scene = handout->scene;
    FILE *stream = handout->stream;
    Depth depth = {0};
    Norm norm = scene->experiment.settings.norm;
    handout->failed = handout->failed || !depth_run(&depth, scene->depth, norm, handout->error);
    int stacks = norms[norm].normalizes ? STACK_COUNT : 1;
    int layers = handout->failed ? 0 : depth.settings.layers;
    if (layers > 0) {
        fprintf(stream, "\nSizes with %s\n\n| Layer |",
                depth_settings_describe(&depth.settings).text);
        for (int stack = 0; stack < stacks; stack++)
            fprintf(stream, " %s: signal | gradient |",
                    depth_stack_name(&depth, (StackId)stack).text);
        fprintf(stream, "\n|:--|--:|--:|%s\n", stacks > 1 ? "--:|--:|" : "");
    }
    for (int layer = 1; layer <= layers; layer++) {
        if (layer > 1 && layer < layers && layer % ((layers + MOST_STRIDES - 1) / MOST_STRIDES))
            continue;
        fprintf(stream, "| %d |", layer);
        for (const Stack *stack = depth.stacks; stack < depth.stacks + stacks; stack++)
            fprintf(stream, " %s | %s |", number_digits(stack->size[layer - 1], 3).text,
                    number_digits(stack->gradient[layer - 1], 3).text);
        fputc('\n', stream);
    }
    depth_free(&depth);
}

static void write_grids(FILE *stream, const Scene *scene, const Look *look)
{
    fputc('\n', stream);
    write_escaped(stream, sheet_headline(&scene->result).text);
    fputc('\n', stream);
    const Pass *pass = &scene->result.pass;
    const double *staged = look_option(views_known, look, "stage");
    Stage stage = staged ? (Stage)(int)*staged : STAGE_AFFINE;
    bool unfinished = stage < STAGE_AFFINE && pass->normalizes;
    Sheet sheet;
    for (SheetKind kind = 0; kind < (unfinished ? SHEET_OUTPUT : SHEET_COUNT); kind++)
        if (sheet_make(&sheet, scene, kind))
            write_sheet(stream, sheet);
    if (unfinished && stage > STAGE_MARK) {
        sheet_make_stage(&sheet, scene, stage);
        write_sheet(stream, sheet);
    }
    if (pass->uses_running || (views_known.at[look->view]->subject == CHANGE_FEED &&
                               norms[pass->settings.norm].keeps_running)) {
        sheet_make_running(&sheet, scene);
        write_sheet(stream, sheet);
    }
    Notes notes = notes_about(&scene->result);
    for (size_t i = 0; i < notes.count; i++)
        fprintf(stream, "\n> %s\n", notes.note[i].text);
}

static void write_prediction(Handout *handout, const Prediction *prediction, bool answers)
{
    if (!prediction->question)
        return;
    if (!answers)
        write_live(handout, "\n**Predict.** ", prediction->question,
                   prediction->choice_count ? "\n\n" : "\n");
    for (const Guess *choice = prediction->choices;
         choice && choice < prediction->choices + prediction->choice_count; choice++)
        if (!answers || choice->correct)
            write_live(handout, answers ? "\n**Answer.** " : "- ", choice->text, "\n");
    if (!answers && prediction->hint)
        write_live(handout, "\n*Hint.* ", prediction->hint, "\n");
    if (answers && prediction->answer) {
        Buffer answer = {0};
        buffer_format(&answer, "{%s}", prediction->answer);
        write_live(handout, "\n**Answer.** ", answer.bytes, "\n");
        buffer_free(&answer);
        write_live(handout, "\n", prediction->why, "\n");
    }
}

static void write_task(Handout *handout, const Task *task)
{
    Scene *scene = handout->scene;
    write_live(handout, "\n**Task.** ", task->text, "\n");
    for (size_t i = 0; i < task->hints.count; i++)
        write_live(handout, "\n*Hint.* ", task->hints.names[i], "\n");
    handout->failed = handout->failed || !playback_visit(scene->playback, scene->step,
                                                         task->solution, scene, handout->error);
    write_live(handout, "\n**Once it is done.** ", task->done, "\n");
}

static void write_step(Handout *handout, const Step *step)
{
    if (handout->scene->step > 0) {
        fprintf(handout->stream, "\n## %zu. ", handout->scene->step);
        write_escaped(handout->stream, step->title);
        fputc('\n', handout->stream);
    }
    write_prediction(handout, &step->prediction, false);
    if (views_known.at[step->look.view]->subject == CHANGE_RACE)
        write_race(handout);
    else if (views_known.at[step->look.view]->subject == CHANGE_DEPTH)
        write_depth(handout);
    else
        write_grids(handout->stream, handout->scene, &step->look);
    write_prediction(handout, &step->prediction, true);
    write_live(handout, "\n", *step->text ? step->text : step->caption, "\n");
    if (step->more)
        write_live(handout, "\n*More.* ", step->more, "\n");
    if (step->task.text)
        write_task(handout, &step->task);
}

/* Without --step, the whole lesson. */
bool write_markdown(FILE *stream, const void *context, Error *error)
{
    const Printing *printing = context;
    const Scenario *scenario = printing->scenario;
    size_t asked = printing->opening->step;
    Handout handout = {.stream = stream, .scene = printing->now, .error = error};
    fputs("# ", stream);
    write_escaped(stream, scenario->title);
    fputc('\n', stream);
    for (size_t step = MAX(asked, MIN(1, scenario->step_count));
         !handout.failed && step <= (asked ? asked : scenario->step_count); step++) {
        if (!playback_visit(printing->now->playback, step, printing->opening->flags, printing->now,
                            error)) {
            handout.failed = true;
            break;
        }
        write_step(&handout, &scenario->steps[step]);
        if (handout.failed)
            scenario_locate(scenario, step, error);
    }
    return !handout.failed;
}
