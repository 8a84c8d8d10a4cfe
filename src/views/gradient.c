/* The Gradient view: what the backward pass removes, and which inputs one output depends on. */
#include "base/number.h"
#include "draw/heat.h"
#include "engine/backward.h"
#include "engine/compute.h"
#include "engine/forward.h"
#include "lesson/labels.h"
#include "session/cursor.h"
#include "views/strip.h"
#include "views/view.h"

#include <math.h>

enum {
    PARTS = 4,
    NUMBER_WIDTH = 6,
    RESULT_WIDTH = 9,
    X_HAT_FROM_WIDTH = 76,
    WIDEST_BAR = 21,
    FIXED_LINES = 5
};

enum { PANEL_PARTS, PANEL_JACOBIAN };
static const char *const panels[] = {"parts", "jacobian"};

typedef struct {
    /* Where the scene has no grad_output, the view makes one up and keeps it to itself. */
    Doubles made_up;
    Gradients of_made_up;
    size_t set;               /* the cursor's */
    GradientParts sum, along; /* over it: Σ part, and Σ part·x̂ */
} Gradient;

typedef struct {
    Canvas *canvas;
    const Session *session;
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

static const double *incoming(const void *state, const Session *session)
{
    const double *given = session_result(session)->grad_output;
    return given ? given : ((const Gradient *)state)->made_up.at;
}

static GradientParts parts_of(const Gradient *gradient, const Session *session, Cell cell)
{
    const Result *result = session_result(session);
    return backward_parts(&result->pass,
                          result->grad_output ? &result->gradients : &gradient->of_made_up,
                          incoming(gradient, session), cell);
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
                     part_exists(&table->session->scene->result.pass, part) ? BOLD(PLAIN)
                                                                            : STYLE(DIM),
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
        bool exists = part_exists(&table->session->scene->result.pass, part);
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

static Table measure_table(const Gradient *gradient, Canvas *canvas, int width,
                           const Session *session, Range members)
{
    Table table = {.canvas = canvas,
                   .session = session,
                   .label_width = 5,
                   .shows_x_hat = width >= X_HAT_FROM_WIDTH,
                   .covered = session_hidden(session).output};
    for (size_t member = members.begin; member < members.end; member++) {
        Cell cell = cursor_member(cursor_region(session), member);
        GradientParts parts = parts_of(gradient, session, cell);
        double list[PARTS];
        list_parts(parts, list);
        for (int part = 0; part < PARTS; part++)
            table.largest = fmax(table.largest, fabs(list[part]));
        table.scale = fmax(table.scale, fabs(parts.dx));
        table.label_width = CLAMP(canvas_measure(canvas, label_cell(session->scene, cell).text) + 1,
                                  table.label_width, width / 5);
    }
    int room =
        (width - table.label_width - table.shows_x_hat * NUMBER_WIDTH - RESULT_WIDTH) / PARTS -
        NUMBER_WIDTH;
    table.bar_width = CLAMP(room, 1, WIDEST_BAR);
    return table;
}

static void draw_explanation(Canvas *canvas, Rect area, const Session *session)
{
    const Pass *pass = session_pass(session);
    if (!pass->normalizes) {
        canvas_paragraph(canvas, area, 0, STYLE(DIM),
                         "No norm: the gradient passes through unchanged.");
        return;
    }
    Phrase text =
        phrase("%s: g = γ·∂L/∂y, and ∂L/∂x = left / %s",
               label_region(session->scene, &pass->sharing, cursor_region(session)).text,
               session_hidden(session).output
                   ? "?"
                   : number_digits(
                         forward_divisor(&pass->settings, pass->variance[cursor_set(session)]), 4)
                         .text);
    canvas_label(canvas, rect_take_top(&area, 1), ALIGN_LEFT, STYLE(ACCENT), text.text);
    canvas_paragraph(canvas, area, 0, STYLE(DIM),
                     pass->uses_running ? "In eval, μ and σ are constants, so nothing is removed."
                                        : "✓: this sum comes out as zero, up to ε.");
}

static void draw_table(const Gradient *gradient, Canvas *canvas, Rect area, const Session *session)
{
    Region set = cursor_region(session);
    size_t count = range_length(set.rows) * range_length(set.columns);
    size_t at = cursor_member_index(set, session->look.cursor);
    Range members = range_around(at, (size_t)MAX(area.height - FIXED_LINES, 1), count);
    Table table = measure_table(gradient, canvas, area.width, session, members);
    draw_heads(&table, rect_take_top(&area, 1));
    for (size_t member = members.begin; member < members.end; member++) {
        Cell cell = cursor_member(set, member);
        Rect line = rect_take_top(&area, 1);
        canvas_link(canvas, line, (Target){TARGET_CELL, ARRAY_DATA, cell});
        if (member == at)
            canvas_put(canvas, line.x - 1, line.y, BOLD(WARN), "▸");
        draw_start(
            &table, &line, member == at ? BOLD(ACCENT) : STYLE(DIM),
            label_cell(session->scene, cell).text,
            number_fit(forward_normalized(&session->scene->result.pass, cell), NUMBER_WIDTH - 1, 1)
                .text);
        draw_parts(&table, line, parts_of(gradient, session, cell), false);
    }
    Rect rule = rect_take_top(&area, 1);
    canvas_fill(canvas, rule, STYLE(DIM), "─");
    if (range_length(members) < count)
        canvas_label(canvas, rule, ALIGN_LEFT, STYLE(DIM),
                     phrase("── sums over all %s cells ", number_grouped(count).text).text);
    for (int weighted = 0; weighted <= 1; weighted++) {
        Rect line = rect_take_top(&area, 1);
        draw_start(&table, &line, BOLD(PLAIN), weighted ? "Σ·x̂" : "Σ", "");
        draw_parts(&table, line, weighted ? gradient->along : gradient->sum, true);
    }
    rect_take_top(&area, area.height > 2);
    draw_explanation(canvas, area, session);
}

static void draw_jacobian(Canvas *canvas, Rect area, const Session *session)
{
    const Pass *pass = session_pass(session);
    Cell cursor = session->look.cursor;
    Phrase name = label_cell(session->scene, cursor);
    canvas_label(canvas, rect_take_top(&area, 1), ALIGN_LEFT, BOLD(PLAIN),
                 phrase("How output %s moves with each input: ∂y/∂x", name.text).text);
    Range rows = range_around(cursor.row, (size_t)MAX(area.height - 3, 1), pass->sharing.rows);
    Strip strip = strip_make(canvas, session, area.width, 8, 0);
    strip_header(&strip, rect_take_top(&area, 1), "");
    double largest = 0;
    for (size_t row = rows.begin; row < rows.end; row++)
        for (Cell cell = {row, strip.columns.begin}; cell.column < strip.columns.end; cell.column++)
            largest = fmax(largest, fabs(backward_jacobian(pass, cursor, cell)));
    HeatScale heat = largest > 0 ? (HeatScale){largest / 2, largest} : (HeatScale){1, 2};
    for (size_t row = rows.begin; row < rows.end; row++) {
        Rect line = strip_label(&strip, rect_take_top(&area, 1),
                                row == cursor.row ? BOLD(ACCENT) : STYLE(DIM),
                                label_row(session->scene, row).text);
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

static void draw(const void *state, const Session *session, Canvas *canvas, Rect area)
{
    const Gradient *gradient = state;
    area = rect_inset(area, 1);
    Region set = cursor_region(session);
    int table_lines =
        FIXED_LINES + 3 +
        (int)MIN(range_length(set.rows) * range_length(set.columns), (size_t)area.height);
    bool jacobian = session->look.panel == PANEL_JACOBIAN;
    bool covered = session_hidden(session).output;
    bool both = !jacobian && area.height - table_lines >= 2 * PARTS && !covered;
    if (!jacobian || covered)
        draw_table(gradient, canvas, both ? rect_take_top(&area, table_lines) : area, session);
    if (both)
        rect_take_top(&area, 1);
    if ((jacobian && !covered) || both)
        draw_jacobian(canvas, area, session);
}

static void add_parts(GradientParts *sum, GradientParts parts, double weight)
{
    sum->incoming += weight * parts.incoming;
    sum->mean_part += weight * parts.mean_part;
    sum->along_part += weight * parts.along_part;
    sum->left += weight * parts.left;
    sum->dx += weight * parts.dx;
}

static bool make_up(Gradient *gradient, const Scene *scene, Error *error)
{
    size_t cells = shape_cells(&scene->experiment.shape);
    Doubles unused = {0};
    bool ready = doubles_reserve(&gradient->made_up, cells, error) &&
                 doubles_reserve(&unused, cells, error) &&
                 gradients_prepare(&gradient->of_made_up, &scene->result.pass, error);
    if (ready) {
        scene_make_up_gradient(gradient->made_up.at, cells);
        compute_backward(&scene->result.pass, gradient->made_up.at, unused.at,
                         &gradient->of_made_up);
    }
    doubles_free(&unused);
    return ready;
}

static bool update(void *state, const Session *session, News news, Error *error)
{
    Gradient *gradient = state;
    if (!news.scene && gradient->set == cursor_set(session))
        return true;
    if (news.scene && !session_result(session)->grad_output &&
        !make_up(gradient, session->scene, error))
        return false;
    Region set = cursor_region(session);
    gradient->set = cursor_set(session);
    gradient->sum = gradient->along = (GradientParts){0};
    for (size_t row = set.rows.begin; row < set.rows.end; row++) {
        for (Cell cell = {row, set.columns.begin}; cell.column < set.columns.end; cell.column++) {
            GradientParts parts = parts_of(gradient, session, cell);
            add_parts(&gradient->sum, parts, 1);
            add_parts(&gradient->along, parts, forward_normalized(session_pass(session), cell));
        }
    }
    return true;
}

static void release(void *state)
{
    Gradient *gradient = state;
    doubles_free(&gradient->made_up);
    gradients_free(&gradient->of_made_up);
}

static void move(Session *session, Direction direction)
{
    if (session->look.panel == PANEL_PARTS)
        cursor_walk_sets(session, direction.vertical, direction.forwards);
    else
        cursor_stride(session, direction, SIZE_MAX);
}

const View view_gradient = {
    {"gradient", "Gradient", "What flows back through the norm", NAMES_OF(panels)},
    sizeof(Gradient),
    update,
    draw,
    release,
    .offers = "h\nxg*",
    .move = move,
    .covers_output = true,
    .edits = ARRAY_GRAD_OUTPUT,
    .edited_values = incoming,
};
