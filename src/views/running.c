/* The Running view: BatchNorm's running statistics closing in on the batch's. */
#include "base/number.h"
#include "draw/plot.h"
#include "engine/compare.h"
#include "views/strip.h"
#include "views/view.h"

#include <math.h>

enum { LABEL_WIDTH = 13, FEWEST_PLOT_LINES = 4 };

static double statistic(const Comparison *comparison, const Session *session, int line,
                        size_t feature)
{
    const Scene *scene = session->scene;
    const double *limit = comparison->limit.at;
    const Margins *output = &session->scene->result.output_margins;
    const double values[] = {
        limit[feature],
        scene_value(scene, ARRAY_RUNNING_MEAN, (Cell){0, feature}),
        sqrt(limit[scene->experiment.shape.features + feature]),
        sqrt(scene_value(scene, ARRAY_RUNNING_VAR, (Cell){0, feature})),
        output->col_mean[feature],
        output->col_std[feature],
    };
    return values[line];
}

static void draw_table(const Comparison *comparison, Canvas *canvas, Rect *area,
                       const Session *session)
{
    static const struct {
        const char *label;
        Style style;
    } lines[] = {
        {"batch μ", {.ink = INK_PLAIN}},       {"running μ", {INK_MEAN, .bold = true}},
        {"batch σ (d−1)", {.ink = INK_PLAIN}}, {"running σ", {INK_SPREAD, .bold = true}},
        {"output mean", {.ink = INK_PLAIN}},   {"output std", {.ink = INK_PLAIN}},
    };
    const Settings *settings = &session->scene->result.pass.settings;
    Strip strip = strip_make(canvas, session, area->width, LABEL_WIDTH + 2 * canvas->ascii, 0);
    strip_header(&strip, rect_take_top(area, 1),
                 settings->mode == MODE_EVAL ? "Mode: eval" : "Mode: train");
    for (int i = 0; i < (int)COUNT_OF(lines); i++) {
        Rect line = strip_label(&strip, rect_take_top(area, 1), lines[i].style, lines[i].label);
        for (size_t feature = strip.columns.begin; feature < strip.columns.end; feature++)
            strip_number(&strip, &line, lines[i].style, statistic(comparison, session, i, feature),
                         1);
    }
}

static void draw_modes(const Comparison *comparison, Canvas *canvas, Rect line)
{
    Pen pen = {canvas, line};
    pen_write(&pen, STYLE(DIM), line.width > 70 ? "From train to eval: " : "In eval: ");
    for (Norm norm = NORM_BATCH; norm < NORM_COUNT; norm++) {
        Reaction reaction = comparison->blindness[PROBE_MODE][norm].reaction;
        Phrase text = phrase("%s %s  ", norms[norm].short_title,
                             reaction == REACTION_MOVES ? "moves" : "same");
        if (reaction != REACTION_COLLAPSED && pen_fits(&pen, text.text))
            pen_write(&pen, reaction == REACTION_MOVES ? BOLD(WARN) : STYLE(GOOD), text.text);
    }
}

static void draw_gaps(Canvas *canvas, Rect area, const Scene *scene)
{
    if (scene->batches_fed == 0) {
        rect_take_top(&area, area.height / 2);
        canvas_label(canvas, area, ALIGN_CENTRE, STYLE(PLAIN),
                     "Press f to feed BatchNorm this batch once more.");
        return;
    }
    double x[SCENE_GAPS_KEPT] = {0};
    double y[SCENE_GAPS_KEPT] = {0};
    size_t count = MIN(scene->batches_fed, SCENE_GAPS_KEPT - 1) + 1;
    Axis gaps = {0, 0, false};
    for (size_t i = 0; i < count; i++) {
        size_t batch = scene->batches_fed + 1 - count + i;
        x[i] = (double)batch;
        y[i] = scene->gaps[batch % SCENE_GAPS_KEPT];
        plot_include(&gaps, y[i]);
    }
    Phrase title = phrase("Largest gap in μ after %zu batch%s: %s", scene->batches_fed,
                          scene->batches_fed == 1 ? "" : "es", number_digits(y[count - 1], 3).text);
    Plot plot = plot_begin(canvas, area, title.text, "batches fed",
                           (Axis){x[0], fmax(x[count - 1], 20), false}, gaps);
    plot_line(&plot, (Series){.index = SERIES_INKS - 1}, x, y, count);
}

static void draw(const void *state, const Session *session, Canvas *canvas, Rect area)
{
    const Comparison *comparison = state;
    area = rect_inset(area, 1);
    draw_table(comparison, canvas, &area, session);
    draw_modes(comparison, canvas, rect_take_top(&area, 1));
    rect_take_top(&area, area.height > 2 * FEWEST_PLOT_LINES);
    if (area.height >= FEWEST_PLOT_LINES)
        draw_gaps(canvas, area, session->scene);
}

static bool update(void *state, const Session *session, News news, Error *error)
{
    const Experiment *experiment = &session->scene->experiment;
    return !news.scene ||
           (compare_norms(state, experiment, error) &&
            compare_blindness(state, experiment, (Range){PROBE_MODE, PROBE_MODE + 1}, error) &&
            compare_running_limit(state, experiment, error));
}

static void release(void *state)
{
    compare_free(state);
}

static const char *const panels[] = {"statistics"};

const View view_running = {
    {"running", "Running", "What BatchNorm remembers for later", NAMES_OF(panels),
     .subject = CHANGE_FEED},
    sizeof(Comparison),
    update,
    draw,
    release,
    .offers = "fm",
};
