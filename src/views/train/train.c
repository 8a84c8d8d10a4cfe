/* The Train view: a race of small networks, live. */
#include "base/number.h"
#include "draw/plot.h"
#include "session/door.h"
#include "session/training.h"
#include "views/train/race_plots.h"
#include "views/view.h"

enum {
    DIAGRAM_LINES = 2,
    DIAGRAM_WIDTH = 29,
    ALL_PLOTS_FROM_HEIGHT = 24,
    DIAGRAMS_FROM_WIDTH = 118
};

enum { PANEL_LOSS, PANEL_LAYERS, PANEL_INITIAL, PANEL_BLOCKS };
static const char *const panels[] = {"loss", "layers", "initial", "blocks"};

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

static void draw_status(Canvas *canvas, Rect line, const Session *session)
{
    static const char *const kinds[] = {"Depth race", "Batch race", "Batch sweep"};
    const Race *race = session->training.race;
    Pen pen = {canvas, line};
    const char *state = training_is_running(session) ? "running" : "paused";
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

static void draw_plots(Canvas *canvas, Rect area, const Session *session)
{
    const Race *race = session->training.race;
    bool initial = session->look.panel == PANEL_INITIAL;
    if (area.width >= DIAGRAMS_FROM_WIDTH && area.height >= ALL_PLOTS_FROM_HEIGHT) {
        Rect strip = rect_take_bottom(&area, DIAGRAM_LINES);
        for (size_t lane = 0; lane < RACE_LANES; lane++)
            draw_diagram(canvas, rect_take_left(&strip, area.width / RACE_LANES), race, lane);
    }
    draw_legend(canvas, rect_take_bottom(&area, legend_lines(race)), race);
    if (area.height >= ALL_PLOTS_FROM_HEIGHT && !session->preferences.presenting) {
        race_plots_loss(canvas, rect_take_top(&area, area.height * 3 / 5), race);
        race_plots_layers(canvas, area, race, initial);
    } else if (session->look.panel == PANEL_LOSS) {
        race_plots_loss(canvas, area, race);
    } else {
        race_plots_layers(canvas, area, race, initial);
    }
}

static void draw(const void *state, const Session *session, Canvas *canvas, Rect area)
{
    (void)state;
    const Race *race = session->training.race;
    if (!race)
        return;
    area = rect_inset(area, 1);
    draw_status(canvas, rect_take_top(&area, 1), session);
    const char *caveat =
        "These networks are small: the trends carry over to large ones, the numbers do not.";
    if (canvas_measure(canvas, caveat) > area.width)
        caveat = "Small networks: trends carry over, the numbers do not.";
    canvas_label(canvas, rect_take_bottom(&area, 1), ALIGN_LEFT, STYLE(DIM), caveat);
    if (session->look.panel == PANEL_BLOCKS || session_hidden(session).output)
        draw_blocks(canvas, area, race);
    else
        draw_plots(canvas, area, session);
}

static bool restart(const Press *press)
{
    training_drop(&press->session->training);
    return true;
}

static bool run_or_pause(const Press *press)
{
    Training *training = &press->session->training;
    bool over = training->race && race_finished(training->race);
    if (over)
        training_drop(training);
    training->paused = !over && !training->paused;
    return true;
}

static bool single_step(const Press *press)
{
    press->session->training.paused = true;
    training_run_steps(press->session, 1);
    return true;
}

static Change race_change(const char *key, int value)
{
    return (Change){CHANGE_RACE, options_find(race_options, key), .value = value};
}

/* One race's sizes and rate do not suit another. */
static bool next_race(const Press *press)
{
    Change changes[] = {
        race_change("kind", ((int)press->session->scene->race.kind + 1) % (int)race_kinds.count),
        race_change("layers", OPTION_AUTO), race_change("batch_size", OPTION_AUTO),
        race_change("lr", OPTION_AUTO), race_change("steps", OPTION_AUTO)};
    return door_pass(press->session, (Move){.changes = TABLE_OF(changes)}, press->error);
}

static bool resize(const Press *press)
{
    static const int depths[] = {1, 2, 4, 6, 12, 24, 48, 96, 192};
    static const int batch_sizes[COUNT_OF(depths)] = {1, 2, 4, 8, 16, 32, 64, 128, 256};
    RaceSettings race = race_settings_resolve(press->session->scene->race);
    bool by_batch = race.kind == RACE_BATCH;
    const int *sizes = by_batch ? batch_sizes : depths;
    for (size_t i = 0; i < COUNT_OF(depths); i++) {
        int size = sizes[press->argument > 0 ? i : COUNT_OF(depths) - 1 - i];
        if ((size - (by_batch ? race.batch_size : race.layers)) * press->argument > 0)
            return door_change(press->session,
                               race_change(by_batch ? "batch_size" : "layers", size), press->error);
    }
    return true;
}

// clang-format off
static const ViewAction actions[] = {
    {{SECTION_OWN, "Enter", "Start or pause the race", {PRESS_ENTER}, "Enter run/pause", 8}, run_or_pause},
    {{SECTION_OWN, "s", "Train for a single step", {'s'}, "s step", 2}, single_step},
    {{SECTION_OWN, "R", "Restart the race", {'R'}, "R restart", 3}, restart},
    {{SECTION_OWN, "d", "Switch race: depth, batch or sweep", {'d'}, "d race", 6}, next_race},
    {{SECTION_OWN, "+ -", "More or fewer layers; in the batch race, samples", {'+', '='}, "+/- size", 5},
     resize, 1},
    {{SECTION_OWN, .keys = {'-'}}, resize, -1},
};
// clang-format on

const View view_train = {
    {"train", "Train", "Small networks racing to learn", NAMES_OF(panels), .subject = CHANGE_RACE},
    .draw = draw,
    .actions = TABLE_OF(actions),
    .covers_output = true,
};
