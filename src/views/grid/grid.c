/* The Grid view: the input, the output, and the cursor's cell worked out. */
#include "draw/heat.h"
#include "views/dots.h"
#include "views/formula.h"
#include "views/grid/grid_pane.h"
#include "views/grid/remarks.h"
#include "views/view.h"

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
} Cells;

static double value_in_grid(const void *context, Cell cell)
{
    const Cells *grid = context;
    return grid->grid[cell.row * grid->features + cell.column];
}

static void draw_dots(Canvas *canvas, Rect line, const Session *session, const char *label,
                      const double *values)
{
    const Sharing *sharing = &session->scene->result.pass.sharing;
    Dots dots;
    dots_collect(&dots, sharing, cursor_region(session), session->look.cursor, value_in_grid,
                 &(Cells){values, sharing->features});
    line.width = MIN(line.width, WIDEST_DOTS);
    canvas_label(canvas, rect_take_left(&line, DOTS_LABEL), ALIGN_LEFT, STYLE(DIM), label);
    number_line_draw(canvas, line, &dots, fmax(number_line_reach(&dots), 2), STYLE(ACCENT));
}

/* Room to spare shows the cursor's set on a number line, and the colours' meaning. */
static void draw_extras(Canvas *canvas, Rect area, const Grid *grid, const Session *session)
{
    if (session_hidden(session).extras)
        return;
    if (area.height >= DOTS_LINES && session->scene->result.pass.normalizes) {
        rect_take_top(&area, 1);
        draw_dots(canvas, rect_take_top(&area, 1), session, "before",
                  session->scene->result.pass.x);
        draw_dots(canvas, rect_take_top(&area, 1), session, "after",
                  session->scene->result.output.at);
    }
    if (area.height >= LEGEND_LINES) {
        rect_take_top(&area, 1);
        Pen pen = {canvas, rect_take_top(&area, 1)};
        pen_write(&pen, STYLE(DIM), "Colours: input ");
        heat_legend(&pen, grid->input_heat);
        pen_write(&pen, STYLE(DIM), "   output ");
        heat_legend(&pen, grid->output_heat);
    }
}

static void draw(const void *state, const Session *session, Canvas *canvas, Rect area)
{
    const Grid *grid = state;
    int width = area.width - 2;
    Remarks remarks = remarks_gather(grid, session, width);
    RemarkLines wanted = {.urgent = lines_at(canvas, &remarks, REMARK_URGENT, width)};
    int vital = lines_at(canvas, &remarks, REMARK_VITAL, width);
    GridLayout layout = grid_layout(canvas, area, session, wanted);

    /* A collapse is explained where the other samples would have been, if it fits there. */
    size_t first = 0;
    Rect vacant = grid_pane_vacant_area(&layout, session);
    if (vital && lines_of(canvas, &remarks.at[0], vacant.width) <= vacant.height) {
        rect_take_top(&vacant,
                      (vacant.height - lines_of(canvas, &remarks.at[0], vacant.width)) / 2);
        canvas_paragraph(canvas, vacant, 0, remarks.at[0].style, remarks.at[0].text.text);
        first = 1;
    } else if (vital) {
        wanted.vital = vital;
        layout = grid_layout(canvas, area, session, wanted);
    }
    grid_pane_draw(canvas, &layout, grid, session, false);
    grid_pane_draw(canvas, &layout, grid, session, true);

    Rect below = layout.below;
    int spare = below.height - 1 - wanted.vital - wanted.urgent -
                lines_at(canvas, &remarks, REMARK_BACKGROUND, width);
    rect_take_top(&below, spare >= 2);
    if (layout.has_formula)
        formula_draw(
            canvas,
            rect_take_top(&below, spare >= 1 && session->scene->result.pass.normalizes ? 2 : 1),
            session);
    for (const Remark *remark = remarks.at + first; remark < remarks.at + remarks.count; remark++)
        if (lines_of(canvas, remark, width) <= below.height)
            canvas_paragraph(canvas, rect_take_top(&below, lines_of(canvas, remark, width)), 0,
                             remark->style, remark->text.text);
    draw_extras(canvas, below, grid, session);
}

static bool update(void *state, const Session *session, News news, Error *error)
{
    (void)error;
    Grid *grid = state;
    const Result *result = session_result(session);
    if (news.scene) {
        grid->notes = notes_about(result);
        grid->input_heat = heat_scale(result->input_margins.row_rms, shape_rows(&result->shape));
        grid->output_heat = heat_scale(result->output_margins.row_rms, shape_rows(&result->shape));
    }
    if (news.scene || grid->set != cursor_set(session))
        grid->set_output =
            moments_of_region(result->output.at, &result->pass.sharing, cursor_region(session));
    grid->set = cursor_set(session);
    return true;
}

/* γ and β are two more rows, below the last. */
static void move(Session *session, Direction direction)
{
    ArrayId *array = &session->look.array;
    bool at_bottom = session->look.cursor.row + 1 == shape_rows(&session_result(session)->shape);
    if (!direction.vertical || (*array == ARRAY_DATA && !(direction.forwards && at_bottom)))
        cursor_stride(session, direction, SIZE_MAX);
    else if (direction.forwards)
        *array = *array == ARRAY_DATA ? ARRAY_GAMMA : ARRAY_BETA;
    else
        *array = *array == ARRAY_BETA ? ARRAY_GAMMA : ARRAY_DATA;
}

static const char *const panels[] = {"cells"};

const View view_grid = {
    {"grid", "Grid", "The numbers before and after the norm", NAMES_OF(panels)},
    sizeof(Grid),
    update,
    draw,
    .offers = "h\nxg",
    .move = move,
    .covers_output = true,
};
