/* The Gradient view: what the backward pass removes, and which inputs one output depends on. */
#include "app/cursor.h"
#include "base/number.h"
#include "engine/forward.h"
#include "lesson/labels.h"
#include "ui/heat.h"
#include "ui/strip.h"
#include "ui/view.h"

#include <math.h>

enum {
    PARTS = 4,
    NUMBER_WIDTH = 6,
    RESULT_WIDTH = 9,
    X_HAT_FROM_WIDTH = 76,
    WIDEST_BAR = 21,
    FIXED_LINES = 5
};

typedef struct {
    Canvas *canvas;
    const App *app;
    int label_width, bar_width;
    bool shows_x_hat, covered;
    double largest; /* of the parts on screen */
    double scale;   /* of their ∂L/∂x */
} Table;

static void list_parts(GradientParts parts, double list[PARTS])
{
    list[0] = parts.incoming;
    list[1] = parts.mean_part;
    list[2] = parts.along_part;
    list[3] = parts.left;
}

static GradientParts parts_of(const App *app, Cell cell)
{
    const Result *result = &app->now.result;
    return backward_parts(&result->pass, &result->gradients, result->grad_output, cell);
}

static bool part_exists(const Pass *pass, int part)
{
    const bool exists[PARTS] = {true, pass->subtracts_mean && !pass->uses_running,
                                pass->normalizes && !pass->uses_running, true};
    return exists[part];
}

/* Grows left or right from a centre line, in half characters. */
static void draw_bar(Canvas *canvas, Rect area, double share)
{
    int half = (area.width - 1) / 2;
    int halves = isfinite(share) ? (int)lround(fmin(fabs(share), 1) * 2 * half) : 0;
    int centre = area.x + half;
    Style style = {.ink = share < 0 ? INK_ACCENT : INK_WARN};
    canvas_put(canvas, centre, area.y, STYLE(DIM), "│");
    canvas_fill(canvas, (Rect){share < 0 ? centre - halves / 2 : centre + 1, area.y, halves / 2, 1},
                style, "█");
    if (halves % 2)
        canvas_put(canvas, share < 0 ? centre - halves / 2 - 1 : centre + halves / 2 + 1, area.y,
                   style, share < 0 ? "▐" : "▌");
}

static void draw_start(const Table *table, Rect *line, Style style, const char *label,
                       const char *x_hat)
{
    canvas_label(table->canvas, rect_take_left(line, table->label_width), ALIGN_LEFT, style, label);
    if (table->shows_x_hat)
        canvas_label(table->canvas, rect_take_left(line, NUMBER_WIDTH), ALIGN_RIGHT, STYLE(DIM),
                     x_hat);
}

static void draw_heads(const Table *table, Rect line)
{
    static const char *const heads[PARTS] = {"incoming g", "− mean", "− along x̂", "= left"};
    draw_start(table, &line, STYLE(DIM), "", "x̂");
    for (int part = 0; part < PARTS; part++) {
        Rect head = rect_take_left(&line, NUMBER_WIDTH + table->bar_width);
        rect_take_left(&head, head.width > canvas_measure(table->canvas, heads[part]));
        canvas_label(table->canvas, head, ALIGN_LEFT,
                     part_exists(&table->app->now.result.pass, part) ? BOLD(PLAIN) : STYLE(DIM),
                     heads[part]);
    }
    canvas_label(table->canvas, rect_take_left(&line, RESULT_WIDTH), ALIGN_RIGHT, BOLD(PLAIN),
                 "∂L/∂x");
}

static void draw_parts(const Table *table, Rect line, GradientParts parts, bool is_sum)
{
    double list[PARTS];
    list_parts(parts, list);
    for (int part = 0; part < PARTS; part++) {
        bool hidden = table->covered && part > 0;
        bool exists = part_exists(&table->app->now.result.pass, part);
        Number number =
            hidden ? (Number){"?"} : number_fit(list[part], NUMBER_WIDTH - 1, table->largest);
        bool vanishes =
            is_sum && part == PARTS - 1 && !hidden && fabs(list[part]) < 1e-3 * table->largest;
        canvas_label(table->canvas, rect_take_left(&line, NUMBER_WIDTH), ALIGN_RIGHT,
                     vanishes ? BOLD(GOOD) : STYLE(PLAIN), exists ? number.text : "none");
        Rect bar = rect_take_left(&line, table->bar_width);
        if (vanishes)
            canvas_label(table->canvas, bar, ALIGN_LEFT, BOLD(GOOD), " ✓");
        else if (!is_sum && !hidden && exists)
            draw_bar(table->canvas, bar, list[part] / table->largest);
    }
    double dx = is_sum && fabs(parts.dx) < 1e-3 * table->scale ? 0 : parts.dx;
    canvas_label(table->canvas, rect_take_left(&line, RESULT_WIDTH), ALIGN_RIGHT, STYLE(PLAIN),
                 table->covered ? "?" : number_fit(dx, RESULT_WIDTH - 1, table->scale).text);
}

static Table measure_table(Canvas *canvas, int width, const App *app, Range members)
{
    Table table = {.canvas = canvas,
                   .app = app,
                   .label_width = 5,
                   .shows_x_hat = width >= X_HAT_FROM_WIDTH,
                   .covered = app_hides(app, HIDE_OUTPUT)};
    for (size_t member = members.begin; member < members.end; member++) {
        Cell cell = cursor_member(app->analysis.focus.region, member);
        GradientParts parts = parts_of(app, cell);
        double list[PARTS];
        list_parts(parts, list);
        for (int part = 0; part < PARTS; part++)
            table.largest = fmax(table.largest, fabs(list[part]));
        table.scale = fmax(table.scale, fabs(parts.dx));
        table.label_width =
            CLAMP(canvas_measure(canvas, label_cell(&app->now.scene, cell).text) + 1,
                  table.label_width, width / 5);
    }
    int room =
        (width - table.label_width - table.shows_x_hat * NUMBER_WIDTH - RESULT_WIDTH) / PARTS -
        NUMBER_WIDTH;
    table.bar_width = CLAMP(room, 1, WIDEST_BAR);
    return table;
}

static void draw_explanation(Canvas *canvas, Rect area, const App *app)
{
    const Pass *pass = &app->now.result.pass;
    const Focus *focus = &app->analysis.focus;
    if (!pass->normalizes) {
        canvas_paragraph(canvas, area, 0, STYLE(DIM),
                         "No norm: the gradient passes through unchanged.");
        return;
    }
    Phrase text = phrase(
        "%s: g = γ·∂L/∂y, and ∂L/∂x = left / %s",
        label_region(&app->now.scene, &pass->sharing, focus->region).text,
        app_hides(app, HIDE_OUTPUT)
            ? "?"
            : number_digits(forward_divisor(&pass->settings, pass->variance[focus->set]), 4).text);
    canvas_label(canvas, rect_take_top(&area, 1), ALIGN_LEFT, STYLE(ACCENT), text.text);
    canvas_paragraph(canvas, area, 0, STYLE(DIM),
                     pass->uses_running ? "In eval, μ and σ are constants, so nothing is removed."
                                        : "✓: this sum comes out as zero, up to ε.");
}

static void draw_table(Canvas *canvas, Rect area, const App *app)
{
    const Focus *focus = &app->analysis.focus;
    size_t count = range_length(focus->region.rows) * range_length(focus->region.columns);
    size_t at = cursor_member_index(focus->region, app->look.cursor);
    Range members = range_around(at, (size_t)MAX(area.height - FIXED_LINES, 1), count);
    Table table = measure_table(canvas, area.width, app, members);
    draw_heads(&table, rect_take_top(&area, 1));
    for (size_t member = members.begin; member < members.end; member++) {
        Cell cell = cursor_member(focus->region, member);
        Rect line = rect_take_top(&area, 1);
        canvas_link(canvas, line, (Target){TARGET_CELL, ARRAY_DATA, cell});
        if (member == at)
            canvas_put(canvas, line.x - 1, line.y, BOLD(WARN), "▸");
        draw_start(
            &table, &line, member == at ? BOLD(ACCENT) : STYLE(DIM),
            label_cell(&app->now.scene, cell).text,
            number_fit(forward_normalized(&app->now.result.pass, cell), NUMBER_WIDTH - 1, 1).text);
        draw_parts(&table, line, parts_of(app, cell), false);
    }
    Rect rule = rect_take_top(&area, 1);
    canvas_fill(canvas, rule, STYLE(DIM), "─");
    if (range_length(members) < count)
        canvas_label(canvas, rule, ALIGN_LEFT, STYLE(DIM),
                     phrase("── sums over all %s cells ", number_grouped(count).text).text);
    for (int weighted = 0; weighted <= 1; weighted++) {
        Rect line = rect_take_top(&area, 1);
        draw_start(&table, &line, BOLD(PLAIN), weighted ? "Σ·x̂" : "Σ", "");
        draw_parts(&table, line, weighted ? focus->along : focus->sum, true);
    }
    rect_take_top(&area, area.height > 2);
    draw_explanation(canvas, area, app);
}

static void draw_jacobian(Canvas *canvas, Rect area, const App *app)
{
    const Pass *pass = &app->now.result.pass;
    Cell cursor = app->look.cursor;
    Phrase name = label_cell(&app->now.scene, cursor);
    canvas_label(canvas, rect_take_top(&area, 1), ALIGN_LEFT, BOLD(PLAIN),
                 phrase("How output %s moves with each input: ∂y/∂x", name.text).text);
    Range rows = range_around(cursor.row, (size_t)MAX(area.height - 3, 1), pass->sharing.rows);
    Strip strip = strip_make(canvas, app, area.width, 8, 0);
    strip_header(&strip, rect_take_top(&area, 1), "");
    double largest = 0;
    for (size_t row = rows.begin; row < rows.end; row++)
        for (Cell cell = {row, strip.columns.begin}; cell.column < strip.columns.end; cell.column++)
            largest = fmax(largest, fabs(backward_jacobian(pass, cursor, cell)));
    HeatScale heat = largest > 0 ? (HeatScale){largest / 2, largest} : (HeatScale){1, 2};
    for (size_t row = rows.begin; row < rows.end; row++) {
        Rect line = strip_label(&strip, rect_take_top(&area, 1),
                                row == cursor.row ? BOLD(ACCENT) : STYLE(DIM),
                                label_row(&app->now.scene, row).text);
        for (Cell cell = {row, strip.columns.begin}; cell.column < strip.columns.end;
             cell.column++) {
            double slope = backward_jacobian(pass, cursor, cell);
            canvas_link(canvas, (Rect){line.x, line.y, strip.cell_width, 1},
                        (Target){TARGET_CELL, ARRAY_DATA, cell});
            if (slope == 0)
                canvas_label(canvas, rect_take_left(&line, strip.cell_width), ALIGN_RIGHT,
                             STYLE(DIM), "·");
            else
                strip_number(&strip, &line, heat_style(heat, slope, true), slope, largest);
        }
    }
    rect_take_top(&area, 1);
    canvas_label(canvas, area, ALIGN_LEFT, STYLE(DIM),
                 "A dot: that input has no effect on this output.");
}

static void draw(Canvas *canvas, Rect area, const App *app)
{
    area = rect_inset(area, 1);
    const Region *set = &app->analysis.focus.region;
    int table_lines =
        FIXED_LINES + 3 +
        (int)MIN(range_length(set->rows) * range_length(set->columns), (size_t)area.height);
    bool jacobian = look_is_at(&app->look, VIEW_GRADIENT, "jacobian");
    bool covered = app_hides(app, HIDE_OUTPUT);
    bool both = !jacobian && area.height - table_lines >= 2 * PARTS && !covered;
    if (!jacobian || covered)
        draw_table(canvas, both ? rect_take_top(&area, table_lines) : area, app);
    if (both)
        rect_take_top(&area, 1);
    if ((jacobian && !covered) || both)
        draw_jacobian(canvas, area, app);
}

const View view_gradient = {draw, .can_cover = true};
