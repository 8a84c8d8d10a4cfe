/* The Running view: BatchNorm's running means closing in on the batch's, and what the gap does to
 * the output in eval. It is about BatchNorm whichever norm is chosen, and says so. */
#include "draw/number_line.h"
#include "engine/compute.h"
#include "lesson/labels.h"
#include "views/view.h"

enum { NUMBER_WIDTH = 7, GUTTER = 2, LONGEST_NAME = 12, WIDEST = 150, BOTH_PICTURES_FROM = 100 };
enum { HEADING_LINES = 2, MOST_LINES_PER_FEATURE = 6, THICK_FROM_LINES = 4, ROOMY_HEIGHT = 14 };

typedef struct {
    Pass training; /* its first sets are the ones that the running statistics follow */
    Result evaluated;
} Running;

/* The picture's columns. Each is as tall as all the features together. */
typedef struct {
    Rect names, gaps, output_means, output_stds;
    NumberLine means, outputs;
} Columns;

static void draw_title(const Running *running, Canvas *canvas, Rect line, const Session *session)
{
    size_t fed = session->scene->batches_fed;
    Pen pen = {canvas, line};
    pen_write(&pen, BOLD(PLAIN), "What BatchNorm remembers");
    if (fed)
        pen_write(&pen, BOLD(PLAIN), phrase(" after %zu batch%s", fed, fed == 1 ? "" : "es").text);
    else if (pass_set_size(&running->training, 0) > 1)
        pen_write(&pen, STYLE(DIM), ": f feeds it a batch");
    canvas_label(canvas, pen.line, ALIGN_RIGHT, STYLE(DIM),
                 session_pass(session)->settings.mode == MODE_EVAL ? "Mode: eval" : "Mode: train");
}

static void draw_remark(const Running *running, Canvas *canvas, Rect line, const Session *session)
{
    const Pass *pass = session_pass(session);
    Phrase text = phrase("In train, the output uses the batch's μ and σ instead.");
    bool stuck = pass_set_size(&running->training, 0) < 2;
    if (stuck)
        text = phrase("One value has no spread, so feeding changes nothing.");
    else if (pass->settings.norm != NORM_BATCH)
        text = phrase("%s remembers nothing: eval is the same as train.",
                      norms[pass->settings.norm].title);
    else if (pass->uses_running)
        text = phrase("In eval, the output uses the running μ and σ.");
    canvas_label(canvas, line, ALIGN_LEFT, stuck ? STYLE(WARN) : STYLE(DIM), text.text);
}

static Columns lay_out(const Running *running, Canvas *canvas, Rect area, int name_width)
{
    /* Zero is where the running means start, so the axis holds still as they move. */
    Axis means = {0, 0, false};
    Axis outputs = {-1, 1, false};
    for (size_t feature = 0; feature < running->training.sharing.features; feature++) {
        axis_include(&means, running->training.mean[feature]);
        axis_include(&means, running->training.running_mean[feature]);
        axis_include(&outputs, running->evaluated.output_margins.col_mean[feature]);
    }
    int picture_width = area.width >= BOTH_PICTURES_FROM ? area.width / 4 : 0;
    Columns columns = {.names = rect_take_left(&area, name_width + GUTTER)};
    columns.output_stds = rect_take_right(&area, NUMBER_WIDTH);
    columns.output_means = rect_take_right(&area, NUMBER_WIDTH);
    columns.outputs =
        (NumberLine){canvas, rect_take_right(&area, picture_width), axis_rounded(outputs)};
    rect_take_right(&area, picture_width ? 2 * GUTTER : GUTTER);
    columns.gaps = rect_take_right(&area, NUMBER_WIDTH + 1);
    columns.means = (NumberLine){canvas, area, axis_rounded(means)};
    return columns;
}

static Rect line_of(Rect column, int y)
{
    return (Rect){column.x, y, column.width, 1};
}

static void draw_headings(const Running *running, Canvas *canvas, Columns columns, int y)
{
    Pen pen = {canvas, line_of(columns.means.area, y)};
    pen_write(&pen, BOLD(MEAN), "● running μ");
    pen_write(&pen, BOLD(PLAIN),
              running->training.sharing.shards > 1 ? "  ┃ first device's μ" : "  ┃ batch μ");
    Rect output = line_of(columns.outputs.area, y);
    output.width += 2 * NUMBER_WIDTH;
    canvas_label(canvas, output, ALIGN_RIGHT, STYLE(PLAIN), "output in eval");
    canvas_label(canvas, line_of(columns.gaps, y + 1), ALIGN_RIGHT, STYLE(DIM), "off by");
    canvas_label(canvas, line_of(columns.output_means, y + 1), ALIGN_RIGHT, STYLE(DIM), "mean");
    canvas_label(canvas, line_of(columns.output_stds, y + 1), ALIGN_RIGHT, STYLE(DIM), "std");
    columns.means.area.y = columns.outputs.area.y = y + 1;
    number_line_label(&columns.means, number_line_ticks(&columns.means));
    number_line_label(&columns.outputs, number_line_ticks(&columns.outputs));
}

/* A value, where it should be, and the way that is left between them. */
static void draw_gap(NumberLine line, int y, double value, double goal, bool thick)
{
    line.area = line_of(line.area, y);
    canvas_fill(line.canvas, line.area, STYLE(FAINT), "─");
    number_line_span(&line, value, goal, STYLE(WARN), thick ? "■" : "━");
    NumberLine post = line;
    post.area.y -= thick;
    post.area.height += 2 * thick;
    number_line_mark(&post, goal, BOLD(PLAIN), "┃");
    number_line_mark(&line, value, BOLD(MEAN), "●");
}

static void draw_number(Canvas *canvas, Rect line, Style style, double value)
{
    canvas_label(canvas, line, ALIGN_RIGHT, style, number_fit(value, NUMBER_WIDTH - 1, 1).text);
}

static void draw_features(const Running *running, Canvas *canvas, Rect area, const Session *session)
{
    const Pass *pass = &running->training;
    const Margins *output = &running->evaluated.output_margins;
    int room = MAX(area.height - HEADING_LINES, 1);
    Range shown = range_around(session->look.cursor.column, (size_t)room, pass->sharing.features);
    int count = (int)MAX(range_length(shown), 1);
    int lines = MIN((room + 1) / count, MOST_LINES_PER_FEATURE);
    bool thick = lines >= THICK_FROM_LINES;
    area = rect_centre(area, area.width, HEADING_LINES + (count - 1) * lines + 1 + 3 * thick);
    int name_width = 0;
    for (size_t feature = shown.begin; feature < shown.end; feature++)
        name_width =
            MAX(name_width, canvas_measure(canvas, label_feature(session->scene, feature).text));
    Columns columns = lay_out(running, canvas, area, MIN(name_width, LONGEST_NAME));
    draw_headings(running, canvas, columns, area.y);
    int y = area.y + HEADING_LINES + 2 * thick;
    for (size_t feature = shown.begin; feature < shown.end; feature++, y += lines) {
        double remembered = pass->running_mean[feature];
        canvas_label(canvas, line_of(columns.names, y), ALIGN_LEFT,
                     feature == session->look.cursor.column ? BOLD(PLAIN) : STYLE(DIM),
                     label_feature(session->scene, feature).text);
        draw_gap(columns.means, y, remembered, pass->mean[feature], thick);
        draw_number(canvas, line_of(columns.gaps, y), STYLE(PLAIN),
                    fabs(pass->mean[feature] - remembered));
        draw_gap(columns.outputs, y, output->col_mean[feature],
                 pass->subtracts_mean ? pass->beta[feature] : NAN, thick);
        draw_number(canvas, line_of(columns.output_means, y), STYLE(MEAN),
                    output->col_mean[feature]);
        draw_number(canvas, line_of(columns.output_stds, y), STYLE(SPREAD),
                    output->col_std[feature]);
    }
}

static void draw(const void *state, const Session *session, Canvas *canvas, Rect area)
{
    area = rect_centre(rect_inset(area, 1), WIDEST, area.height);
    rect_take_top(&area, area.height >= ROOMY_HEIGHT);
    draw_title(state, canvas, rect_take_top(&area, 1), session);
    draw_remark(state, canvas, rect_take_bottom(&area, 1), session);
    draw_features(state, canvas, area, session);
}

static bool update(void *state, const Session *session, News news, Error *error)
{
    Running *running = state;
    if (!news.scene)
        return true;
    Experiment experiment = session->scene->experiment;
    experiment.settings.norm = NORM_BATCH;
    experiment.settings.mode = MODE_TRAIN;
    if (!pass_prepare(&running->training, &experiment, error))
        return false;
    compute_statistics(&running->training);
    experiment.settings.mode = MODE_EVAL;
    return result_compute_output(&running->evaluated, &experiment, error);
}

static void release(void *state)
{
    Running *running = state;
    pass_free(&running->training);
    result_free(&running->evaluated);
}

/* The features are listed downwards, so either pair of arrows goes through them. */
static void move(Session *session, Direction direction)
{
    direction.vertical = false;
    cursor_stride(session, direction, session_pass(session)->sharing.features);
}

static const char *const panels[] = {"statistics"};

const View view_running = {
    {"running", "Running", "What BatchNorm remembers for later", NAMES_OF(panels),
     .subject = CHANGE_FEED},
    sizeof(Running),
    update,
    draw,
    release,
    .offers = "fm",
    .move = move,
};
