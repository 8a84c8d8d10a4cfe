/* The Stages view: each set as dots on a number line, which slide to the centre and tighten. */
#include "engine/stages.h"
#include "base/number.h"
#include "draw/choice.h"
#include "engine/moments.h"
#include "lesson/labels.h"
#include "views/dots.h"
#include "views/formula.h"
#include "views/view.h"

#include <math.h>

/* While dividing, the dots tighten first. Then every line zooms to the scale that all now share. */
#define TIGHTENING_SHARE 0.6
#define SMALLEST_REACH 2.0
#define SLIDE_SECONDS 1.2
#define REST_SECONDS 0.9

enum { STATISTIC_WIDTH = 7, MOST_LINES_PER_SET = 4 };

typedef struct {
    const Pass *pass;
    double position;
} Moment;

typedef struct {
    double position; /* in stages; between two while the dots slide */
    bool playing;
    double rest; /* seconds until the next stage starts */
} Stages;

enum { STAGE_OPTION };
static const Option options[] = {{"stage", OPTION_CHOICE, .choices = NAMES_OF(stage_names),
                                  .help = "mark, centre, divide or affine; opens the Stages view"}};

static int stage_of(const Session *session)
{
    return (int)session->look.options[STAGE_OPTION];
}

static double position_of(const Stages *stages, const Session *session)
{
    return session->preferences.still ? stage_of(session) : stages->position;
}

static double eased(double share)
{
    share = CLAMP(share, 0, 1);
    return share * share * (3 - 2 * share);
}

static double value_now(const void *context, Cell cell)
{
    const Moment *moment = context;
    int stage = (int)moment->position;
    double share =
        eased((moment->position - stage) / (stage == STAGE_CENTRE ? TIGHTENING_SHARE : 1));
    double from = stage_value(moment->pass, cell, stage);
    return share > 0 ? from + (stage_value(moment->pass, cell, stage + 1) - from) * share : from;
}

static void collect(Dots *dots, const Session *session, size_t set, double position)
{
    const Pass *pass = session_pass(session);
    dots_collect(dots, &pass->sharing, sharing_region(&pass->sharing, set), session->look.cursor,
                 value_now, &(Moment){pass, position});
}

/* Over this stage and the next. */
static double reach_of(const Session *session, Range sets, int stage, double least)
{
    Dots dots;
    for (size_t set = sets.begin; set < sets.end; set++) {
        for (int next = 0; next <= 1; next++) {
            collect(&dots, session, set, stage + next);
            least = fmax(least, number_line_reach(&dots));
        }
    }
    return least;
}

static void draw_stage_names(Canvas *canvas, Rect line, const Session *session)
{
    const Pass *pass = session_pass(session);
    const char *const names[STAGE_COUNT] = {
        "mark sets", pass->subtracts_mean ? "subtract μ" : "(keep μ)",
        pass->centred ? "divide by σ" : "divide by RMS", pass->centred ? "apply γ, β" : "apply γ"};
    Pen pen = {canvas, line};
    for (int stage = 0; stage < STAGE_COUNT; stage++) {
        choice_draw(&pen, names[stage], stage == stage_of(session),
                    (Target){TARGET_KEY, .index = stage < stage_of(session) ? '[' : ']'});
        rect_take_left(&pen.line, 1);
        pen_write(&pen, STYLE(DIM), stage + 1 < STAGE_COUNT ? "›" : "");
    }
}

static void draw_statistics(Canvas *canvas, Rect line, const char *first, const char *second,
                            Style style)
{
    canvas_label(canvas, rect_take_left(&line, STATISTIC_WIDTH), ALIGN_RIGHT, style, first);
    canvas_label(canvas, line, ALIGN_RIGHT, style, second);
}

static void draw_set(Canvas *canvas, Rect line, const Session *session, size_t set, double position,
                     double shared_reach)
{
    double zoom = eased((position - STAGE_CENTRE - TIGHTENING_SHARE) / (1 - TIGHTENING_SHARE));
    double own_reach = reach_of(session, (Range){set, set + 1}, STAGE_MARK, shared_reach);
    Dots dots;
    collect(&dots, session, set, position);
    bool lit = set == cursor_set(session);
    number_line_draw(canvas, rect_take_left(&line, line.width - 2 * STATISTIC_WIDTH), &dots,
                     own_reach * pow(shared_reach / own_reach, zoom),
                     lit ? BOLD(ACCENT) : STYLE(PLAIN));
    if (dots.count == 0)
        return;
    Moments moments = dots.sampled ? (Moments){0} : moments_of_run(dots.at, dots.count);
    double rms = moments_rms(moments);
    double spread = session->scene->result.pass.centred ? moments_std(moments) : rms;
    if (!dots.sampled)
        draw_statistics(canvas, line, number_fit(moments.mean, STATISTIC_WIDTH - 1, rms).text,
                        number_fit(spread, STATISTIC_WIDTH - 1, rms).text,
                        lit ? BOLD(PLAIN) : STYLE(PLAIN));
}

static void draw(const void *state, const Session *session, Canvas *canvas, Rect area)
{
    const Pass *pass = session_pass(session);
    const Sharing *sharing = &pass->sharing;
    area = rect_inset(area, 1);
    if (!pass->normalizes) {
        rect_take_top(&area, area.height / 2);
        canvas_label(canvas, area, ALIGN_CENTRE, STYLE(PLAIN),
                     "None has no stages. Choose a norm with 2 to 6.");
        return;
    }
    draw_stage_names(canvas, rect_take_top(&area, 1), session);
    formula_draw(canvas, rect_take_bottom(&area, 2), session);
    Rect heads = rect_take_top(&area, 1);
    rect_take_left(&heads, heads.width - 2 * STATISTIC_WIDTH);
    draw_statistics(canvas, heads, "mean", pass->centred ? "std" : "rms", STYLE(DIM));

    Range sets = range_around(cursor_set(session), (size_t)area.height, sharing_sets(sharing));
    int label_width = 0;
    for (size_t set = sets.begin; set < sets.end; set++)
        label_width = MAX(
            label_width,
            canvas_measure(
                canvas, label_region(session->scene, sharing, sharing_region(sharing, set)).text));
    int lines = CLAMP(area.height / (int)MAX(range_length(sets), 1), 1, MOST_LINES_PER_SET);
    double shared_reach = reach_of(session, sets, STAGE_DIVIDE, SMALLEST_REACH);
    for (size_t set = sets.begin; set < sets.end; set++) {
        Rect line = rect_take_top(&area, lines);
        Region region = sharing_region(sharing, set);
        canvas_link(canvas, line,
                    (Target){TARGET_CELL, ARRAY_DATA, {region.rows.begin, region.columns.begin}});
        canvas_label(canvas, rect_take_left(&line, MIN(label_width, area.width / 4) + 1),
                     ALIGN_LEFT, set == cursor_set(session) ? BOLD(ACCENT) : STYLE(DIM),
                     label_region(session->scene, sharing, region).text);
        draw_set(canvas, line, session, set, position_of(state, session), shared_reach);
    }
}

static bool update(void *state, const Session *session, News news, Error *error)
{
    (void)error;
    Stages *stages = state;
    if (news.view)
        stages->position = stage_of(session);
    stages->playing &= !news.view && !news.step;
    return true;
}

static bool is_moving(const void *state, const Session *session)
{
    return ((const Stages *)state)->playing || position_of(state, session) != stage_of(session);
}

static bool animate(void *state, Session *session, double seconds)
{
    Stages *stages = state;
    double goal = stage_of(session);
    double gap = goal - stages->position;
    double stride = seconds / SLIDE_SECONDS * fmax(1, fabs(gap));
    stages->position = fabs(gap) <= stride ? goal : stages->position + copysign(stride, gap);
    if (gap != 0)
        return true;
    stages->rest -= seconds;
    if (stages->rest > 0)
        return false;
    stages->rest = REST_SECONDS;
    session->look.options[STAGE_OPTION] = fmin(goal + 1, STAGE_AFFINE);
    stages->playing = stage_of(session) < STAGE_AFFINE;
    return true;
}

static bool play(const Press *press)
{
    Stages *stages = press->state;
    if (!stages->playing)
        press->session->look.options[STAGE_OPTION] = STAGE_MARK;
    *stages = (Stages){stage_of(press->session), !stages->playing, REST_SECONDS};
    return true;
}

static bool step(const Press *press)
{
    int stage = stage_of(press->session) + (press->opened ? 0 : press->argument);
    press->session->look.options[STAGE_OPTION] = CLAMP(stage, STAGE_MARK, STAGE_AFFINE);
    ((Stages *)press->state)->playing = false;
    return true;
}

static void move(Session *session, Direction direction)
{
    cursor_walk_sets(session, !direction.vertical, direction.forwards);
}

// clang-format off
static const ViewAction actions[] = {
    {{SECTION_OWN, "z", "Play the normalization in stages", {'z'}, "z play", 8},
     play, .elsewhere = ELSEWHERE_OPENS_VIEW},
    {{SECTION_OWN, "] [", "Next, previous stage", {']'}, "]/[ stage", 8}, step, 1, ELSEWHERE_OPENS_VIEW},
    {{SECTION_OWN, .keys = {'['}}, step, -1, ELSEWHERE_OPENS_VIEW},
};
// clang-format on

static const char *const panels[] = {"dots"};

const View view_stages = {
    {"stages", "Stages", "The norm, one stage at a time", NAMES_OF(panels), TABLE_OF(options)},
    sizeof(Stages),
    update,
    draw,
    .actions = TABLE_OF(actions),
    .move = move,
    .is_moving = is_moving,
    .animate = animate,
};
