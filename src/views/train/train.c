/* The Train view: a race of small networks, live. */
#include "session/door.h"
#include "session/training.h"
#include "views/train/diagrams.h"
#include "views/train/parameters.h"
#include "views/train/race_plots.h"
#include "views/view.h"

enum { ROOMY_HEIGHT = 16, WIDEST = 160 };

/* The plots come first, in the order of RacePlot. */
enum { PANEL_BLOCKS = RACE_PLOT_COUNT, PANEL_PARAMETERS };
static const char *const panels[] = {"loss",    "training",    "layers",
                                     "initial", "activations", "initial-activations",
                                     "blocks",  "parameters"};

/* The lanes of the depth race, then those of the other two. */
static const char *const racers[2 * RACE_LANES] = {"none",  "post",  "post-warmup", "pre",
                                                   "batch", "layer", "group",       "rms"};

enum { RACERS_OPTION };
static const Option options[] = {{"racers", OPTION_SET, .initial = OPTION_AUTO, .automatic = "all",
                                  .choices = NAMES_OF(racers),
                                  .help = "Which racers are drawn; opens the Train view"}};

/* A race that has none of the chosen racers shows all of its own. */
static Lanes lanes_shown(const Session *session)
{
    int first = session->training.race->settings.kind == RACE_DEPTH ? 0 : RACE_LANES;
    Lanes lanes = 0;
    for (int lane = 0; lane < RACE_LANES; lane++)
        lanes |= (Lanes)option_set_has(session->look.options[RACERS_OPTION], first + lane) << lane;
    return lanes ? lanes : LANES_ALL;
}

static void draw_status(Canvas *canvas, Rect line, const Session *session)
{
    static const char *const kinds[] = {"Depth race", "Batch race", "Batch sweep"};
    const Race *race = session->training.race;
    const RaceSettings *settings = &race->settings;
    Pen pen = {canvas, line};
    pen_write(&pen, STYLE(DIM), kinds[settings->kind]);
    if (settings->kind == RACE_BATCH)
        pen_write(&pen, STYLE(DIM), phrase(", batches of %d", settings->batch_size).text);
    else
        pen_write(&pen, STYLE(DIM),
                  phrase(", %d layer%s", settings->layers, plural((size_t)settings->layers)).text);
    const char *state = training_is_running(session) ? "running" : "paused";
    canvas_label(canvas, pen.line, ALIGN_RIGHT, STYLE(DIM),
                 race_finished(race)
                     ? "finished"
                     : phrase("step %d of %d, %s", race->steps_done, settings->steps, state).text);
}

static void draw(const void *state, const Session *session, Canvas *canvas, Rect area)
{
    (void)state;
    const Race *race = session->training.race;
    if (!race)
        return;
    area = rect_centre(rect_inset(area, 1), WIDEST, area.height);
    bool roomy = area.height >= ROOMY_HEIGHT;
    rect_take_top(&area, roomy);
    draw_status(canvas, rect_take_top(&area, 1), session);
    if (session->look.panel == PANEL_BLOCKS || session_hidden(session).output) {
        diagrams_draw(canvas, area, race, lanes_shown(session));
        return;
    }
    if (session->look.panel == PANEL_PARAMETERS) {
        parameters_draw(canvas, area, race, lanes_shown(session));
        return;
    }
    RacePlot plot = (RacePlot)session->look.panel;
    Phrase trouble = race_plots_trouble(race, plot, lanes_shown(session));
    canvas_label(
        canvas, rect_take_bottom(&area, 1), ALIGN_LEFT, *trouble.text ? STYLE(WARN) : STYLE(DIM),
        *trouble.text ? trouble.text : "These networks are small: trust trends, not numbers.");
    race_plots_draw(canvas, area, race, plot, lanes_shown(session));
}

/* The depth race is judged by its training loss, so its first panel shows that already. */
static bool has_panel(const Session *session, int panel)
{
    return panel != RACE_PLOT_TRAINING || session->scene->race.kind == RACE_BATCH;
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
    {"train", "Train", "Small networks racing to learn", NAMES_OF(panels), TABLE_OF(options),
     .subject = CHANGE_RACE},
    .draw = draw,
    .actions = TABLE_OF(actions),
    .covers_output = true,
    .has_panel = has_panel,
};
