/* The Grid view: the input, the output, and the cursor's cell worked out. */
#include "ui/formula.h"
#include "ui/grid_pane.h"
#include "ui/heat.h"
#include "ui/number_line.h"
#include "ui/remarks.h"
#include "ui/view.h"

#include <math.h>

enum { DOTS_LINES = 3, LEGEND_LINES = 2, DOTS_LABEL = 8, WIDEST_DOTS = 110 };

static int lines_of(const Canvas *canvas, const Remark *remark, int width)
{
    return canvas_count_lines(canvas, remark->text.text, width);
}

static int lines_at(const Canvas *canvas, const Remarks *remarks, Importance importance, int width)
{
    int lines = 0;
    for (size_t i = 0; i < remarks->count; i++)
        lines +=
            remarks->at[i].importance == importance ? lines_of(canvas, &remarks->at[i], width) : 0;
    return lines;
}

typedef struct {
    const double *grid;
    size_t features;
} Grid;

static double value_in_grid(const void *context, Cell cell)
{
    const Grid *grid = context;
    return grid->grid[cell.row * grid->features + cell.column];
}

static void draw_dots(Canvas *canvas, Rect line, const App *app, const char *label,
                      const double *values)
{
    const Sharing *sharing = &app->now.result.pass.sharing;
    Dots dots;
    number_line_collect(&dots, sharing, app->analysis.focus.region, app->look.cursor, value_in_grid,
                        &(Grid){values, sharing->features});
    line.width = MIN(line.width, WIDEST_DOTS);
    canvas_label(canvas, rect_take_left(&line, DOTS_LABEL), ALIGN_LEFT, STYLE(DIM), label);
    number_line_draw(canvas, line, &dots, fmax(number_line_reach(&dots), 2), STYLE(ACCENT));
}

/* Room to spare shows the cursor's set on a number line, and the colours' meaning. */
static void draw_extras(Canvas *canvas, Rect area, const App *app)
{
    if (app->tutor.asking)
        return;
    if (area.height >= DOTS_LINES && app->now.result.pass.normalizes) {
        rect_take_top(&area, 1);
        draw_dots(canvas, rect_take_top(&area, 1), app, "before", app->now.result.pass.x);
        draw_dots(canvas, rect_take_top(&area, 1), app, "after", app->now.result.output.at);
    }
    if (area.height >= LEGEND_LINES) {
        rect_take_top(&area, 1);
        Pen pen = {canvas, rect_take_top(&area, 1)};
        pen_write(&pen, STYLE(DIM), "Colours: input ");
        heat_legend(&pen, app->analysis.input_heat);
        pen_write(&pen, STYLE(DIM), "   output ");
        heat_legend(&pen, app->analysis.output_heat);
    }
}

static void draw(Canvas *canvas, Rect area, const App *app)
{
    int width = area.width - 2;
    Remarks remarks = remarks_gather(app, width);
    RemarkLines wanted = {.urgent = lines_at(canvas, &remarks, REMARK_URGENT, width)};
    int vital = lines_at(canvas, &remarks, REMARK_VITAL, width);
    GridLayout layout = grid_layout(canvas, area, app, wanted);

    /* A collapse is explained where the other samples would have been, if it fits there. */
    size_t first = 0;
    Rect vacant = grid_pane_vacant_area(&layout, app);
    if (vital && lines_of(canvas, &remarks.at[0], vacant.width) <= vacant.height) {
        rect_take_top(&vacant,
                      (vacant.height - lines_of(canvas, &remarks.at[0], vacant.width)) / 2);
        canvas_paragraph(canvas, vacant, 0, remarks.at[0].style, remarks.at[0].text.text);
        first = 1;
    } else if (vital) {
        wanted.vital = vital;
        layout = grid_layout(canvas, area, app, wanted);
    }
    grid_pane_draw(canvas, &layout, app, false);
    grid_pane_draw(canvas, &layout, app, true);

    Rect below = layout.below;
    int spare = below.height - 1 - wanted.vital - wanted.urgent -
                lines_at(canvas, &remarks, REMARK_BACKGROUND, width);
    rect_take_top(&below, spare >= 2);
    if (layout.has_formula)
        formula_draw(canvas,
                     rect_take_top(&below, spare >= 1 && app->now.result.pass.normalizes ? 2 : 1),
                     app);
    for (const Remark *remark = remarks.at + first; remark < remarks.at + remarks.count; remark++)
        if (lines_of(canvas, remark, width) <= below.height)
            canvas_paragraph(canvas, rect_take_top(&below, lines_of(canvas, remark, width)), 0,
                             remark->style, remark->text.text);
    draw_extras(canvas, below, app);
}

const View view_grid = {draw, .can_cover = true};
