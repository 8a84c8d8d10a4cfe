#include "views/grid/grid_pane.h"

#include "base/number.h"
#include "draw/heat.h"
#include "lesson/labels.h"
#include "session/door.h"
#include "views/grid/grid_margins.h"

#include <math.h>
#include <string.h>

Rect grid_pane_vacant_area(const GridLayout *layout, const Session *session)
{
    Rect area = layout->output.area;
    size_t used =
        CLAMP(session->scene->result.pass.sharing.rows, layout->rows.begin, layout->rows.end) -
        layout->rows.begin;
    rect_take_top(&area, 1 + (int)used * layout->cell_height + layout->rules);
    rect_take_bottom(&area, layout->output.has_footer * GRID_FOOTER_LINES);
    return rect_inset(area, 1);
}

static void draw_header(const Drawing *d)
{
    Rect line = d->pane->area;
    line.height = 1;
    canvas_fill(d->canvas, line, STYLE(DIM), "─");
    Range columns = d->layout->columns;
    for (size_t column = columns.begin; column < columns.end; column++) {
        Rect place = number_area(d, cell_area(d, column, line.y, 1));
        Phrase name = label_feature(d->session->scene, column);
        int width = MIN(canvas_measure(d->canvas, name.text), d->layout->cell_width - 1);
        place = (Rect){place.x + MAX(place.width - width, -1), line.y, width, 1};
        canvas_fill(d->canvas, (Rect){place.x - 1, line.y, width + 2, 1}, STYLE(PLAIN), " ");
        canvas_label(d->canvas, place, ALIGN_RIGHT,
                     range_has(d->lit.columns, column) ? BOLD(ACCENT) : STYLE(DIM), name.text);
    }
    const char *title = d->output ? "Output" : "Input";
    if (d->pane->label_width)
        canvas_put(d->canvas, line.x, line.y, BOLD(PLAIN),
                   phrase(d->pane->label_width > 6 ? " %s " : "%s", title).text);
    else
        canvas_put(d->canvas, line.x - 1, line.y, BOLD(PLAIN),
                   d->layout->digits > 6 ? "Output" : "Out");
    if (columns.begin > 0)
        canvas_put(d->canvas, line.x + MAX(d->pane->label_width, 6), line.y, BOLD(WARN), "‹");
    if (d->pane->statistics)
        canvas_put(d->canvas, d->margin_x, line.y, STYLE(DIM), "┬");
    if (columns.end < d->pass->sharing.features)
        canvas_put(d->canvas, d->margin_x, line.y, BOLD(WARN), "›");
    grid_margins_draw_heads(d, line.y);
}

static void draw_row_label(const Drawing *d, size_t row, int y)
{
    const Scene *scene = d->session->scene;
    size_t positions = d->pass->sharing.positions;
    Rect line = {d->pane->area.x, y, d->pane->label_width, 1};
    bool lit = range_has(d->lit.rows, row) && !sharing_is_masked(&d->pass->sharing, row);
    Style style = lit ? BOLD(ACCENT) : STYLE(DIM);
    const char *marker = "";
    if (row == d->layout->rows.begin && row > 0)
        marker = "▴";
    if (row + 1 == d->layout->rows.end && row + 1 < shape_rows(&scene->experiment.shape))
        marker = "▾";
    if (row == d->session->look.cursor.row && d->session->look.array == ARRAY_DATA)
        marker = "▸";
    canvas_label(d->canvas, rect_take_left(&line, 1), ALIGN_LEFT, BOLD(WARN), marker);
    Phrase position = label_position(scene, row);
    if (!*position.text)
        rect_take_left(&line, line.width > d->layout->sample_width + 1);
    Rect sample = rect_take_left(&line, d->layout->sample_width);
    if (row % positions == 0 || row == d->layout->rows.begin)
        canvas_label(d->canvas, sample, ALIGN_LEFT, style,
                     label_sample(scene, row / positions).text);
    if (*position.text) {
        const char *brace = row % positions == 0 ? "┌" : "│";
        canvas_label(d->canvas, rect_take_left(&line, 1), ALIGN_LEFT, STYLE(DIM),
                     (row + 1) % positions ? brace : "└");
        line.width--;
        canvas_label(d->canvas, line, ALIGN_LEFT, style, position.text);
    }
}

static bool is_padding(const Drawing *d, size_t row)
{
    const size_t *lengths = d->session->scene->experiment.lengths;
    size_t positions = d->pass->sharing.positions;
    return lengths && row % positions >= lengths[row / positions];
}

static void draw_brackets(const Drawing *d, Rect place, Style style, const char *text)
{
    style.bold = true;
    place.x--;
    place.width++;
    draw_number(d, place, style, phrase("[%s", text).text, "]");
}

static bool has_cursor(const Session *session, Cell cell)
{
    return session->look.array == ARRAY_DATA && cell.row == session->look.cursor.row &&
           cell.column == session->look.cursor.column;
}

static void draw_cell(const Drawing *d, Cell cell, Rect area)
{
    const Sharing *sharing = &d->pass->sharing;
    const Session *session = d->session;
    double value = d->values[cell.row * sharing->features + cell.column];
    bool masked = sharing_is_masked(sharing, cell.row);
    bool lit =
        range_has(d->lit.rows, cell.row) && range_has(d->lit.columns, cell.column) && !masked;
    Style style = masked ? STYLE(DIM) : heat_style(d->heat, d->covered ? 0 : value, lit);
    style.bold |= session->preferences.presenting;
    Rect place = number_area(d, area);
    Number number =
        d->covered ? (Number){"?"} : number_fit(value, place.width, d->margins->row_rms[cell.row]);
    bool moved = d->output && !d->covered && door_cell_moved(session, cell);
    canvas_fill(d->canvas, area, style, is_padding(d, cell.row) ? "░" : " ");
    draw_number(d, place, style, number.text, moved ? "•" : "");
    int border = MIN(area.x, place.x - 1);
    bool on_bracket = border < area.x && cell.column > 0 &&
                      has_cursor(session, (Cell){cell.row, cell.column - 1});
    if (cell.column % sharing->block_width == 0 && cell.column > d->layout->columns.begin &&
        norms[d->pass->settings.norm].across == ACROSS_GROUP && !d->secret && !on_bracket)
        canvas_fill(d->canvas, (Rect){border, area.y, 1, area.height}, STYLE(PLAIN), "┃");
    if (has_cursor(session, cell)) {
        int before = place.x + place.width - (int)strlen(number.text) - 2;
        draw_brackets(d, place, style, number.text);
        if (moved && before >= area.x)
            canvas_put(d->canvas, before, place.y, style, "•");
    }
    canvas_link(d->canvas, area, (Target){TARGET_CELL, ARRAY_DATA, cell});
}

static void draw_row(const Drawing *d, size_t row, Rect line)
{
    const Scene *scene = d->session->scene;
    bool in_batch = row < d->pass->sharing.rows;
    int middle = line.y + (line.height - 1) / 2;
    if (!in_batch && d->output)
        return;
    draw_row_label(d, row, middle);
    for (Cell cell = {row, d->layout->columns.begin}; cell.column < d->layout->columns.end;
         cell.column++) {
        Rect area = cell_area(d, cell.column, line.y, line.height);
        if (in_batch)
            draw_cell(d, cell, area);
        else
            draw_number(d, number_area(d, area), STYLE(DIM),
                        number_fit(scene_value(scene, ARRAY_DATA, cell), d->layout->digits, 1).text,
                        "");
    }
    if (d->pane->statistics == 0)
        return;
    canvas_fill(d->canvas, (Rect){d->margin_x, line.y, 1, line.height}, STYLE(DIM), "│");
    if (in_batch)
        grid_margins_draw_row(d, row, middle);
    else
        canvas_put(d->canvas, d->margin_x + 1, middle, STYLE(DIM), "not in batch");
}

static void draw_parameters(const Drawing *d, int y)
{
    const Session *session = d->session;
    for (ArrayId array = ARRAY_GAMMA; array <= ARRAY_BETA; array++, y++) {
        bool in_use = d->secret || (array == ARRAY_GAMMA ? settings_use_gamma
                                                         : settings_use_beta)(&d->pass->settings);
        draw_footer_label(d, y, in_use ? BOLD(PLAIN) : STYLE(DIM),
                          array == ARRAY_GAMMA ? "γ" : "β");
        if (!in_use && d->pane->statistics)
            canvas_put(d->canvas, d->margin_x + 2, y, STYLE(DIM), "not used");
        for (Cell cell = {0, d->layout->columns.begin}; cell.column < d->layout->columns.end;
             cell.column++) {
            double value = scene_value(session->scene, array, cell);
            Rect area = cell_area(d, cell.column, y, 1);
            Number number = number_fit(value, d->layout->digits, fabs(value));
            draw_number(d, number_area(d, area),
                        in_use && value != scene_arrays[array].initial ? BOLD(WARN) : STYLE(DIM),
                        number.text, "");
            if (session->look.array == array && cell.column == session->look.cursor.column)
                draw_brackets(d, number_area(d, area), SELECTED, number.text);
            canvas_link(d->canvas, area, (Target){TARGET_CELL, (int)array, cell});
        }
    }
}

static void draw_border(const Drawing *d, Rect *area, size_t shard)
{
    if (d->layout->rules) {
        Rect rule = rect_take_top(area, 1);
        canvas_fill(d->canvas, rule, STYLE(WARN), "┄");
        canvas_label(d->canvas, rule, ALIGN_CENTRE, STYLE(WARN),
                     phrase(" device %zu ", shard + 1).text);
        return;
    }
    for (int x = area->x; x < area->x + area->width; x++) {
        Glyph *glyph = canvas_at(d->canvas, x, area->y - 1);
        if (glyph)
            glyph->style.underline = true;
    }
    if (d->pane->statistics)
        canvas_put(d->canvas, d->margin_x, area->y - 1, BOLD(WARN), "┴");
}

static Region lit_region(const Session *session)
{
    Cell cursor = session->look.cursor;
    const Sharing *sharing = &session->scene->result.pass.sharing;
    if (session->look.array != ARRAY_DATA)
        return (Region){.columns = {cursor.column, cursor.column + 1}};
    if (session_hidden(session).norm || sharing_is_masked(sharing, cursor.row))
        return (Region){{cursor.row, cursor.row + 1}, {cursor.column, cursor.column + 1}};
    return cursor_region(session);
}

void grid_pane_draw(Canvas *canvas, const GridLayout *layout, const Grid *grid,
                    const Session *session, bool output)
{
    const Result *result = session_result(session);
    const Sharing *sharing = &result->pass.sharing;
    Drawing d = {
        .canvas = canvas,
        .session = session,
        .layout = layout,
        .pane = output ? &layout->output : &layout->input,
        .pass = &result->pass,
        .values = output ? result->output.at : result->pass.x,
        .margins = output ? &result->output_margins : &result->input_margins,
        .heat = output ? grid->output_heat : grid->input_heat,
        .output = output,
        .covered = output && session_hidden(session).output,
        .secret = session_hidden(session).norm,
        .lit = lit_region(session),
    };
    d.margin_x = cell_area(&d, layout->columns.end, 0, 0).x;
    Rect area = d.pane->area;
    draw_header(&d);
    rect_take_top(&area, 1);
    for (size_t row = layout->rows.begin; row < layout->rows.end; row++) {
        size_t sample = row / sharing->positions;
        bool may_start_shard =
            row > layout->rows.begin && row < sharing->rows && row % sharing->positions == 0;
        if (may_start_shard &&
            sharing_shard_of(sharing, sample) != sharing_shard_of(sharing, sample - 1))
            draw_border(&d, &area, sharing_shard_of(sharing, sample));
        draw_row(&d, row, rect_take_top(&area, layout->cell_height));
    }
    if (d.pane->has_footer) {
        grid_margins_draw_footer(&d, rect_take_top(&area, GRID_FOOTER_LINES).y);
    }
    if (!output && layout->has_parameters)
        draw_parameters(&d, area.y);
}
