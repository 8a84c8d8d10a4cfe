#include "views/grid/grid_layout.h"

#include "engine/pinned.h"
#include "lesson/labels.h"

enum {
    NARROWEST_CELL = 6,
    SCROLLING_CELL = 8,
    USUAL_CELL = 9,
    WIDEST_CELL = 11,
    WIDEST_LECTURE_CELL = 20,
    TALLEST_LECTURE_CELL = 5,
    WIDEST_NUMBER = 9,
    WIDEST_STATISTIC = 10,
    ROOMY_WIDTH = 80,
    THREE_STATISTICS_FROM = 100,
    BOTH_LABELLED_FROM = 170,
    TALLEST_CELL = 3,
    LINES_FOR_EXTRAS = 6,
    ROWS_FIRST = 4, /* shown before anything else gets room */
    LABELS_MEASURED = 64,
    GAP_BETWEEN_GRIDS = 2,
    LINES_UNDER_LARGE_GRID = 3,
};

/* Side by side, the input gives up its right margin first, and then the output does. */
typedef enum { STACKED, BESIDE, BESIDE_ONE_MARGIN, BESIDE_NO_MARGIN } Arrangement;

static int measure_labels(const Canvas *canvas, Rect area, const Session *session,
                          int *sample_width)
{
    const Scene *scene = session->scene;
    const Shape *shape = &scene->experiment.shape;
    int samples = 1;
    int positions = 0;
    for (size_t i = 0; i <= MIN(shape->samples - 1, LABELS_MEASURED); i++)
        samples =
            MAX(samples, canvas_measure(canvas, label_sample(scene, shape->samples - 1 - i).text));
    for (size_t i = 0; i <= MIN(shape_rows(shape) - 1, LABELS_MEASURED); i++)
        positions =
            MAX(positions,
                canvas_measure(canvas, label_position(scene, shape_rows(shape) - 1 - i).text));
    int most = area.width / 6;
    positions = MIN(positions, most * 2 / 3);
    *sample_width = MIN(samples, most - positions);
    int least = area.width >= ROOMY_WIDTH ? 7 : 5;
    return MAX(least, 1 + *sample_width + (positions ? 1 + positions : 0) + 1);
}

static int statistic_width(int cell_width)
{
    return cell_width >= USUAL_CELL ? MIN(cell_width, WIDEST_STATISTIC)
                                    : MAX(cell_width - 1, NARROWEST_CELL);
}

static int pane_width(const GridLayout *layout, const GridPane *pane, size_t columns)
{
    return pane->label_width + (int)columns * layout->cell_width +
           (pane->statistics ? 1 + pane->statistics * layout->statistic_width : 0);
}

static int total_width(const GridLayout *layout, size_t columns)
{
    int output = pane_width(layout, &layout->output, columns);
    return layout->side_by_side
               ? pane_width(layout, &layout->input, columns) + GAP_BETWEEN_GRIDS + output
               : output;
}

static void size_cells(GridLayout *layout, int cell_width)
{
    layout->cell_width = cell_width;
    layout->digits = CLAMP(cell_width - 2, NARROWEST_CELL - 1, WIDEST_NUMBER);
    layout->statistic_width = statistic_width(cell_width);
}

static void fit_across(GridLayout *layout, int width, const Session *session)
{
    size_t features = session->scene->result.shape.features;
    size_t columns = MIN(features, (size_t)width);
    size_cells(layout, session->preferences.presenting ? WIDEST_LECTURE_CELL : WIDEST_CELL);
    while (layout->cell_width > NARROWEST_CELL && total_width(layout, columns) > width)
        size_cells(layout, layout->cell_width - 1);
    if (total_width(layout, columns) > width)
        size_cells(layout, width >= ROOMY_WIDTH ? SCROLLING_CELL : SCROLLING_CELL - 1);
    while (columns > 1 && total_width(layout, columns) > width)
        columns--;
    layout->columns = range_around(session->look.cursor.column, columns, features);
}

static bool take(int *lines, int wanted)
{
    bool enough = *lines >= wanted;
    *lines -= enough ? wanted : 0;
    return enough;
}

static bool parameters_matter(const Session *session)
{
    const Pass *pass = session_pass(session);
    return session->look.array != ARRAY_DATA ||
           pinned_has_affine(pass, (Range){0, pass->sharing.features});
}

/* Hands out the lines, the most needed part first. */
static void fit_down(GridLayout *layout, int lines, const Session *session, RemarkLines remarks)
{
    const Sharing *sharing = &session->scene->result.pass.sharing;
    int grids = layout->side_by_side ? 1 : 2;
    size_t total = shape_rows(&session->scene->experiment.shape);
    int wanted = (int)MIN(total, (size_t)lines);
    int rows = MIN(wanted, ROWS_FIRST);
    lines -= grids * (1 + rows);
    layout->has_parameters = parameters_matter(session);
    lines -= (layout->has_parameters ? GRID_FOOTER_LINES : 0) + remarks.vital;
    bool needs_footer = sharing->down == DOWN_BATCH || session->preferences.presenting;
    for (; lines < (needs_footer ? GRID_FOOTER_LINES : 0) && rows > 2; rows--)
        lines += grids;
    layout->output.has_footer = take(&lines, GRID_FOOTER_LINES);
    int footer_cost = layout->side_by_side ? 0 : GRID_FOOTER_LINES;
    /* A few more rows come before the remarks only if they complete the grid. */
    if (take(&lines, grids * (wanted - rows)))
        rows = wanted;
    layout->has_formula = take(&lines, 1);
    int borders = rows == (int)total ? (int)sharing->shards - 1 : 0;
    layout->rules = take(&lines, grids * borders) ? borders : 0;
    lines -= CLAMP(remarks.urgent, 0, lines);
    if (rows < wanted) {
        layout->input.has_footer = lines > 4 * ROWS_FIRST * grids / 2 && take(&lines, footer_cost);
        int more = CLAMP((lines - 1) / grids, 0, wanted - rows);
        rows += more;
        lines -= grids * more;
    }
    layout->input.has_footer =
        layout->input.has_footer || (layout->output.has_footer &&
                                     (rows == wanted || !footer_cost) && take(&lines, footer_cost));
    lines -= LINES_UNDER_LARGE_GRID;
    if (!layout->has_parameters && !session->preferences.presenting)
        layout->has_parameters = take(&lines, GRID_FOOTER_LINES);
    layout->cell_height = 1;
    while (session->preferences.presenting && layout->cell_height < TALLEST_LECTURE_CELL &&
           take(&lines, grids * rows))
        layout->cell_height++;
    if (!session->preferences.presenting &&
        lines >= LINES_FOR_EXTRAS + grids * rows * (TALLEST_CELL - 1))
        layout->cell_height = TALLEST_CELL;
    layout->rows = range_around(session->look.cursor.row, (size_t)rows, total);
}

static void place_panes(GridLayout *layout, Rect area)
{
    size_t columns = range_length(layout->columns);
    int body = 1 + (int)range_length(layout->rows) * layout->cell_height + layout->rules;
    int input_height =
        body + (layout->input.has_footer + layout->has_parameters) * GRID_FOOTER_LINES;
    int output_height = body + layout->output.has_footer * GRID_FOOTER_LINES;
    int left = area.x + MAX(area.width - total_width(layout, columns), 0) / 2;
    layout->input.area =
        (Rect){left, area.y, pane_width(layout, &layout->input, columns), input_height};
    layout->output.area = (Rect){left, area.y + input_height,
                                 pane_width(layout, &layout->output, columns), output_height};
    if (layout->side_by_side) {
        layout->output.area.x += layout->input.area.width + GAP_BETWEEN_GRIDS;
        layout->output.area.y = area.y;
    }
    rect_take_top(&area, layout->side_by_side ? MAX(input_height, output_height)
                                              : input_height + output_height);
    layout->below = rect_inset(area, 1);
}

static GridLayout arrange(const Canvas *canvas, Rect area, const Session *session,
                          RemarkLines remarks, Arrangement arrangement)
{
    GridLayout layout = {.side_by_side = arrangement != STACKED};
    int labels = measure_labels(canvas, area, session, &layout.sample_width);
    int statistics = area.width / (layout.side_by_side ? 2 : 1) >= THREE_STATISTICS_FROM &&
                             !session->preferences.presenting
                         ? 3
                         : 2;
    layout.input = (GridPane){.label_width = labels,
                              .statistics = arrangement >= BESIDE_ONE_MARGIN ? 0 : statistics};
    layout.output = (GridPane){
        .label_width = layout.side_by_side && area.width < BOTH_LABELLED_FROM ? 0 : labels,
        .statistics = arrangement == BESIDE_NO_MARGIN ? 0 : statistics};
    fit_across(&layout, area.width, session);
    fit_down(&layout, area.height, session, remarks);
    place_panes(&layout, area);
    return layout;
}

static size_t cells_shown(const GridLayout *layout)
{
    return range_length(layout->rows) * range_length(layout->columns);
}

GridLayout grid_layout(const Canvas *canvas, Rect area, const Session *session, RemarkLines remarks)
{
    GridLayout best = arrange(canvas, area, session, remarks, STACKED);
    const Sharing *sharing = &session->scene->result.pass.sharing;
    /* Where sets span positions, seeing a second sample says more than the rows' statistics do. */
    bool rows_matter = sharing->positions == 1 || sharing->down == DOWN_ROW;
    Arrangement last = rows_matter ? BESIDE_ONE_MARGIN : BESIDE_NO_MARGIN;
    for (Arrangement arrangement = BESIDE; arrangement <= last; arrangement++) {
        GridLayout beside = arrange(canvas, area, session, remarks, arrangement);
        bool whole_rows = range_length(beside.columns) == session->scene->result.shape.features;
        bool roomy = arrangement == BESIDE && beside.cell_width >= USUAL_CELL &&
                     !session->preferences.presenting;
        if (whole_rows && cells_shown(&beside) + roomy > cells_shown(&best))
            best = beside;
    }
    return best;
}
