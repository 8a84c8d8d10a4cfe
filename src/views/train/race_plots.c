#include "views/train/race_plots.h"

#include "draw/plot.h"
#include "engine/moments.h"

#include <ctype.h>
#include <math.h>

enum { MOST_POINTS = RACE_MOST_LAYERS, SMOOTHING_SHARE = 30, HIGHEST_LOSS_FACTOR = 20 };

typedef struct {
    double x[MOST_POINTS], y[MOST_POINTS];
    size_t count;
} Curve;

typedef struct {
    Curve lanes[RACE_LANES];
} Curves;

Phrase race_plots_mark(const Race *race, size_t lane)
{
    static const char depth_marks[RACE_LANES] = {'N', 'O', 'W', 'P'};
    return phrase("%c", race->settings.kind == RACE_DEPTH ? depth_marks[lane]
                                                          : toupper(*race->runs[lane].racer.name));
}

static void add_point(Curve *curve, double x, double y)
{
    curve->x[curve->count] = x;
    curve->y[curve->count++] = y;
}

static void include_all(Axis *axis, const Curves *curves)
{
    for (size_t lane = 0; lane < RACE_LANES; lane++)
        for (size_t i = 0; i < curves->lanes[lane].count; i++)
            plot_include(axis, curves->lanes[lane].y[i]);
}

static void draw_curves(const Plot *plot, const Race *race, const Curves *curves)
{
    for (int layer = 0; layer <= 1; layer++) {
        for (size_t lane = 0; lane < RACE_LANES; lane++) {
            const Curve *curve = &curves->lanes[lane];
            Phrase mark = race_plots_mark(race, lane);
            (layer ? plot_marks : plot_line)(plot,
                                             (Series){mark.text, (int)lane, plot->x.logarithmic},
                                             curve->x, curve->y, curve->count);
        }
    }
}

/* One batch's loss is noisy, so each point is the mean of the steps just before it. */
static void trace_training(const Race *race, const Run *run, Curve *curve)
{
    int steps = race->settings.steps;
    int stride = (steps + MOST_POINTS - 1) / MOST_POINTS;
    for (int step = 1; step <= MAX(run->steps_done, 1); step += stride) {
        int window = CLAMP(steps / SMOOTHING_SHARE, 1, (step + 1) / 2);
        add_point(curve, step, moments_of_run(run->loss + step - window, (size_t)window).mean);
    }
}

static void trace(const Race *race, size_t lane, Curve *training, Curve *evaluation)
{
    if (race->settings.kind == RACE_SWEEP) {
        for (const Run *run = &race->runs[lane]; run < race->runs + race->run_count;
             run += RACE_LANES)
            add_point(evaluation, run->racer.batch_size, race_final_loss(race, run));
        return;
    }
    const Run *run = &race->runs[lane];
    trace_training(race, run, training);
    for (int i = 0; i < run->evaluations_done; i++)
        add_point(evaluation, race_evaluation_step(race, i), run->evaluation[i]);
}

void race_plots_loss(Canvas *canvas, Rect area, const Race *race)
{
    Curves training = {0};
    Curves evaluation = {0};
    for (size_t lane = 0; lane < RACE_LANES; lane++)
        trace(race, lane, &training.lanes[lane], &evaluation.lanes[lane]);
    Axis loss = PLOT_EMPTY_AXIS(true);
    include_all(&loss, &training);
    include_all(&loss, &evaluation);
    plot_include(&loss, race->baseline / 2);
    /* A run that blows up must not flatten the others. */
    loss.high = fmin(loss.high, HIGHEST_LOSS_FACTOR * race->baseline);
    Axis steps = {0, race->settings.steps, false};
    if (race->settings.kind == RACE_SWEEP) {
        Plot plot =
            plot_begin(canvas, area, "Evaluation loss by batch size", "",
                       (Axis){1, race->runs[race->run_count - 1].racer.batch_size, true}, loss);
        draw_curves(&plot, race, &evaluation);
        return;
    }
    bool two = race->settings.kind == RACE_BATCH;
    Plot plot = plot_begin(canvas, rect_take_left(&area, two ? area.width / 2 - 1 : area.width),
                           "Training loss", "step", steps, loss);
    draw_curves(&plot, race, &training);
    if (two) {
        rect_take_left(&area, 1);
        plot = plot_begin(canvas, area, "Evaluation loss", "step", steps, loss);
        draw_curves(&plot, race, &evaluation);
    }
}

void race_plots_layers(Canvas *canvas, Rect area, const Race *race, bool initial)
{
    for (int gradients = 0; gradients <= 1; gradients++) {
        Curves curves = {0};
        for (size_t lane = 0; lane < RACE_LANES; lane++) {
            const Run *run = &race->runs[race->run_count - RACE_LANES + lane];
            const LayerSizes *sizes = initial ? &run->initial : &run->live;
            for (int layer = 0; layer < race->settings.layers; layer++)
                add_point(&curves.lanes[lane], layer + 1,
                          (gradients ? sizes->gradient : sizes->activation)[layer]);
        }
        Axis size = PLOT_EMPTY_AXIS(true);
        include_all(&size, &curves);
        Phrase title = phrase("%s %s", gradients ? "Gradient size" : "Activation RMS",
                              initial ? "at the start" : "now");
        Plot plot =
            plot_begin(canvas, rect_take_left(&area, gradients ? area.width : area.width / 2 - 1),
                       title.text, "layer", (Axis){1, race->settings.layers, false}, size);
        draw_curves(&plot, race, &curves);
        rect_take_left(&area, 1);
    }
}
