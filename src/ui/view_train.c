/* The Train view: a race of small networks, live. */
#include "app/training.h"
#include "base/number.h"
#include "ui/plot.h"
#include "ui/race_plots.h"
#include "ui/view.h"

enum {
    DIAGRAM_LINES = 2,
    DIAGRAM_WIDTH = 29,
    ALL_PLOTS_FROM_HEIGHT = 24,
    DIAGRAMS_FROM_WIDTH = 118
};

static const struct {
    const char *formula;
    const char *lines[DIAGRAM_LINES];
} diagrams[] = {
    [PLACE_NOWHERE] = {"x + f(x)", {"x ─┬─ f ─⊕─→", "   ╰─────╯ skip"}},
    [PLACE_AFTER] = {"norm(x + f(x))", {"x ─┬─ f ─⊕─ NORM ─→", "   ╰─────╯ skip"}},
    [PLACE_BEFORE] = {"x + f(norm(x))", {"x ─┬─ NORM ─ f ─⊕─→", "   ╰────────────╯ skip"}},
    [PLACE_PLAIN] = {"relu(norm(W·x + b))", {"x ─ linear ─ NORM ─ ReLU ─→", ""}},
};

static Phrase name_of(const Race *race, size_t lane)
{
    const Racer *racer = &race->runs[lane].racer;
    return phrase("%s %s", race_plots_mark(race, lane).text,
                  racer->placement == PLACE_PLAIN ? norms[racer->norm].title : racer->name);
}

static void draw_status(Canvas *canvas, Rect line, const App *app)
{
    static const char *const kinds[] = {"Depth race", "Batch race", "Batch sweep"};
    const Race *race = app->training.race;
    Pen pen = {canvas, line};
    const char *state = training_is_running(app) ? "running" : "paused";
    pen_write(&pen, BOLD(ACCENT), kinds[race->settings.kind]);
    pen_write(&pen, STYLE(PLAIN),
              phrase("  step %d of %d, %s", race->steps_done, race->settings.steps,
                     race_finished(race) ? "finished" : state)
                  .text);
    Phrase baseline = phrase("  predicting zero scores %s", number_digits(race->baseline, 2).text);
    if (!pen_fits(&pen, baseline.text))
        baseline = phrase("  y = 0 scores %s", number_digits(race->baseline, 2).text);
    if (pen_fits(&pen, baseline.text))
        canvas_label(canvas, pen.line, ALIGN_RIGHT, STYLE(DIM), baseline.text);
}

static int legend_lines(const Race *race)
{
    return race->settings.kind == RACE_DEPTH ? 2 : 3;
}

static void draw_score(Canvas *canvas, Rect *area, const char *label, double loss, bool diverged)
{
    Phrase text = phrase("%s %s", diverged ? "diverged to" : label,
                         number_digits(loss, diverged && loss > 1e3 ? 1 : 2).text);
    if (diverged && canvas_measure(canvas, text.text) >= area->width)
        text = phrase("diverged");
    canvas_label(canvas, rect_take_top(area, 1), ALIGN_LEFT, diverged ? BOLD(PLAIN) : STYLE(PLAIN),
                 text.text);
}

static void draw_legend(Canvas *canvas, Rect area, const Race *race)
{
    int width = area.width / RACE_LANES;
    for (size_t lane = 0; lane < RACE_LANES; lane++) {
        const Run *run = &race->runs[lane];
        const Run *largest = &race->runs[race->run_count - RACE_LANES + lane];
        Rect column = rect_take_left(&area, width);
        canvas_label(canvas, rect_take_top(&column, 1), ALIGN_LEFT, plot_style((int)lane),
                     name_of(race, lane).text);
        if (race->settings.kind == RACE_SWEEP) {
            draw_score(canvas, &column, phrase("at %d:", run->racer.batch_size).text,
                       race_final_loss(race, run), race_diverged(race, run));
            draw_score(canvas, &column, phrase("at %d:", largest->racer.batch_size).text,
                       race_final_loss(race, largest), race_diverged(race, largest));
            continue;
        }
        draw_score(canvas, &column, race->settings.kind == RACE_DEPTH ? "loss" : "train",
                   race_train_loss(run), race_diverged(race, run));
        if (run->evaluations_done)
            draw_score(canvas, &column, "eval ", race_final_loss(race, run), false);
    }
}

static void draw_diagram(Canvas *canvas, Rect area, const Race *race, size_t lane)
{
    for (int line = 0; line < DIAGRAM_LINES; line++)
        canvas_label(canvas, rect_take_top(&area, 1), ALIGN_LEFT, plot_style((int)lane),
                     diagrams[race->runs[lane].racer.placement].lines[line]);
}

static void draw_blocks(Canvas *canvas, Rect area, const Race *race)
{
    int lines = CLAMP(area.height / RACE_LANES, DIAGRAM_LINES, DIAGRAM_LINES + 1);
    for (size_t lane = 0; lane < RACE_LANES; lane++) {
        const Racer *racer = &race->runs[lane].racer;
        Rect row = rect_take_top(&area, lines);
        Rect words = rect_take_left(&row, MIN(row.width - DIAGRAM_WIDTH, DIAGRAM_WIDTH + 6));
        canvas_label(canvas, rect_take_top(&words, 1), ALIGN_LEFT, plot_style((int)lane),
                     name_of(race, lane).text);
        canvas_label(canvas, words, ALIGN_LEFT, STYLE(PLAIN),
                     phrase("  %s%s", diagrams[racer->placement].formula,
                            racer->warmup ? ", slow start" : "")
                         .text);
        draw_diagram(canvas, row, race, lane);
    }
}

static void draw_plots(Canvas *canvas, Rect area, const App *app)
{
    const Race *race = app->training.race;
    bool initial = look_is_at(&app->look, VIEW_TRAIN, "initial");
    if (area.width >= DIAGRAMS_FROM_WIDTH && area.height >= ALL_PLOTS_FROM_HEIGHT) {
        Rect strip = rect_take_bottom(&area, DIAGRAM_LINES);
        for (size_t lane = 0; lane < RACE_LANES; lane++)
            draw_diagram(canvas, rect_take_left(&strip, area.width / RACE_LANES), race, lane);
    }
    draw_legend(canvas, rect_take_bottom(&area, legend_lines(race)), race);
    if (area.height >= ALL_PLOTS_FROM_HEIGHT && !app->preferences.presenting) {
        race_plots_loss(canvas, rect_take_top(&area, area.height * 3 / 5), race);
        race_plots_layers(canvas, area, race, initial);
    } else if (look_is_at(&app->look, VIEW_TRAIN, "loss")) {
        race_plots_loss(canvas, area, race);
    } else {
        race_plots_layers(canvas, area, race, initial);
    }
}

static void draw(Canvas *canvas, Rect area, const App *app)
{
    const Race *race = app->training.race;
    if (!race)
        return;
    area = rect_inset(area, 1);
    draw_status(canvas, rect_take_top(&area, 1), app);
    const char *caveat =
        "These networks are small: the trends carry over to large ones, the numbers do not.";
    if (canvas_measure(canvas, caveat) > area.width)
        caveat = "Small networks: trends carry over, the numbers do not.";
    canvas_label(canvas, rect_take_bottom(&area, 1), ALIGN_LEFT, STYLE(DIM), caveat);
    if (look_is_at(&app->look, VIEW_TRAIN, "blocks") || app_hides(app, HIDE_OUTPUT))
        draw_blocks(canvas, area, race);
    else
        draw_plots(canvas, area, app);
}

const View view_train = {draw, .can_cover = true};
