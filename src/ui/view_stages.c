/* The Stages view: each set as dots on a number line, which slide to the centre and tighten. */
#include "app/stages.h"
#include "base/number.h"
#include "engine/forward.h"
#include "lesson/labels.h"
#include "ui/formula.h"
#include "ui/header.h"
#include "ui/number_line.h"
#include "ui/view.h"

#include <math.h>

/* While dividing, the dots tighten first. Then every line zooms to the scale that all now share. */
#define TIGHTENING_SHARE 0.6
#define SMALLEST_REACH 2.0

enum { STATISTIC_WIDTH = 7, MOST_LINES_PER_SET = 4 };

typedef struct {
    const Pass *pass;
    double position;
} Moment;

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

static void collect(Dots *dots, const App *app, size_t set, double position)
{
    const Pass *pass = &app->now.result.pass;
    number_line_collect(dots, &pass->sharing, sharing_region(&pass->sharing, set), app->look.cursor,
                        value_now, &(Moment){pass, position});
}

/* Over this stage and the next. */
static double reach_of(const App *app, Range sets, int stage, double least)
{
    Dots dots;
    for (size_t set = sets.begin; set < sets.end; set++) {
        for (int next = 0; next <= 1; next++) {
            collect(&dots, app, set, stage + next);
            least = fmax(least, number_line_reach(&dots));
        }
    }
    return least;
}

static void draw_stage_names(Canvas *canvas, Rect line, const App *app)
{
    const Pass *pass = &app->now.result.pass;
    const char *const names[STAGE_COUNT] = {
        "mark sets", pass->subtracts_mean ? "subtract μ" : "(keep μ)",
        pass->centred ? "divide by σ" : "divide by RMS", pass->centred ? "apply γ, β" : "apply γ"};
    Pen pen = {canvas, line};
    for (int stage = 0; stage < STAGE_COUNT; stage++) {
        header_draw_choice(&pen, names[stage], stage == (int)app->look.stage,
                           (Target){TARGET_KEY, .index = stage < (int)app->look.stage ? '[' : ']'});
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

static void draw_set(Canvas *canvas, Rect line, const App *app, size_t set, double shared_reach)
{
    double position = stages_position(app);
    double zoom = eased((position - STAGE_CENTRE - TIGHTENING_SHARE) / (1 - TIGHTENING_SHARE));
    double own_reach = reach_of(app, (Range){set, set + 1}, STAGE_MARK, shared_reach);
    Dots dots;
    collect(&dots, app, set, position);
    bool lit = set == app->analysis.focus.set;
    number_line_draw(canvas, rect_take_left(&line, line.width - 2 * STATISTIC_WIDTH), &dots,
                     own_reach * pow(shared_reach / own_reach, zoom),
                     lit ? BOLD(ACCENT) : STYLE(PLAIN));
    if (dots.count == 0)
        return;
    Moments moments = dots.sampled ? (Moments){0} : moments_of_run(dots.at, dots.count);
    double rms = moments_rms(moments);
    double spread = app->now.result.pass.centred ? moments_std(moments) : rms;
    if (!dots.sampled)
        draw_statistics(canvas, line, number_fit(moments.mean, STATISTIC_WIDTH - 1, rms).text,
                        number_fit(spread, STATISTIC_WIDTH - 1, rms).text,
                        lit ? BOLD(PLAIN) : STYLE(PLAIN));
}

static void draw(Canvas *canvas, Rect area, const App *app)
{
    const Pass *pass = &app->now.result.pass;
    const Sharing *sharing = &pass->sharing;
    area = rect_inset(area, 1);
    if (!pass->normalizes) {
        rect_take_top(&area, area.height / 2);
        canvas_label(canvas, area, ALIGN_CENTRE, STYLE(PLAIN),
                     "None has no stages. Choose a norm with 2 to 6.");
        return;
    }
    draw_stage_names(canvas, rect_take_top(&area, 1), app);
    formula_draw(canvas, rect_take_bottom(&area, 2), app);
    Rect heads = rect_take_top(&area, 1);
    rect_take_left(&heads, heads.width - 2 * STATISTIC_WIDTH);
    draw_statistics(canvas, heads, "mean", pass->centred ? "std" : "rms", STYLE(DIM));

    Range sets = range_around(app->analysis.focus.set, (size_t)area.height, sharing_sets(sharing));
    int label_width = 0;
    for (size_t set = sets.begin; set < sets.end; set++)
        label_width = MAX(
            label_width,
            canvas_measure(
                canvas, label_region(&app->now.scene, sharing, sharing_region(sharing, set)).text));
    int lines = CLAMP(area.height / (int)MAX(range_length(sets), 1), 1, MOST_LINES_PER_SET);
    double shared_reach = reach_of(app, sets, STAGE_DIVIDE, SMALLEST_REACH);
    for (size_t set = sets.begin; set < sets.end; set++) {
        Rect line = rect_take_top(&area, lines);
        Region region = sharing_region(sharing, set);
        canvas_link(canvas, line,
                    (Target){TARGET_CELL, ARRAY_DATA, {region.rows.begin, region.columns.begin}});
        canvas_label(canvas, rect_take_left(&line, MIN(label_width, area.width / 4) + 1),
                     ALIGN_LEFT, set == app->analysis.focus.set ? BOLD(ACCENT) : STYLE(DIM),
                     label_region(&app->now.scene, sharing, region).text);
        draw_set(canvas, line, app, set, shared_reach);
    }
}

const View view_stages = {.draw = draw};
