#include "ui/grid_pane.h"

#include "app/state.h"
#include "base/number.h"
#include "engine/pinned.h"
#include "lesson/labels.h"
#include "ui/heat.h"

#include <math.h>
#include <string.h>

typedef enum { SHOW_MEAN, SHOW_STD, SHOW_RMS, SHOW_COUNT } Statistic;
static const char *const statistic_names[SHOW_COUNT] = {"mean", "std", "rms"};

typedef struct {
    Canvas *canvas;
    const App *app;
    const GridLayout *layout;
    const GridPane *pane;
    const Pass *pass;
    const double *values;
    const Margins *margins;
    HeatScale heat;
    bool output;
    bool covered; /* its numbers are the answer to a question */
    bool secret;  /* so is the norm */
    Region lit;
    int margin_x;
} Drawing;

bool grid_pane_shows_groups(const App *app)
{
    const Pass *pass = &app->now.result.pass;
    return norms[pass->settings.norm].across == ACROSS_GROUP && pass->sharing.positions == 1 &&
           pass->sharing.blocks > 1 && !app_hides(app, HIDE_NORM);
}

Rect grid_pane_vacant_area(const GridLayout *layout, const App *app)
{
    Rect area = layout->output.area;
    size_t used = CLAMP(app->now.result.pass.sharing.rows, layout->rows.begin, layout->rows.end) -
                  layout->rows.begin;
    rect_take_top(&area, 1 + (int)used * layout->cell_height + layout->rules);
    rect_take_bottom(&area, layout->output.has_footer * GRID_FOOTER_LINES);
    return rect_inset(area, 1);
}

static Rect cell_area(const Drawing *d, size_t column, int y, int height)
{
    int width = d->layout->cell_width;
    return (Rect){d->pane->area.x + d->pane->label_width +
                      (int)(column - d->layout->columns.begin) * width,
                  y, width, height};
}

/* Where a cell's number stands. The place after it is for a mark. */
static Rect number_area(const Drawing *d, Rect cell)
{
    int digits = d->layout->digits;
    return (Rect){cell.x + (cell.width - digits) / 2, cell.y + (cell.height - 1) / 2, digits, 1};
}

static Rect statistic_area(const Drawing *d, int slot, int y)
{
    int width = d->layout->statistic_width;
    return (Rect){d->margin_x + 1 + slot * width, y, width - 1, 1};
}

static Statistic statistic_in(const Drawing *d, int slot)
{
    bool uncentred = d->pass->normalizes && !d->pass->centred && !d->secret;
    return slot == 1 && d->pane->statistics == 2 && uncentred ? SHOW_RMS : (Statistic)slot;
}

static void draw_number(const Drawing *d, Rect place, Style style, const char *text,
                        const char *mark)
{
    canvas_label(d->canvas, place, ALIGN_RIGHT, style, text);
    canvas_put(d->canvas, place.x + place.width, place.y, style, mark);
}

/* `used`: the formula below takes this very number. */
static void draw_statistic(const Drawing *d, Rect place, Statistic statistic,
                           const double value[SHOW_COUNT], bool pinnable, bool used)
{
    Pinned pinned = pinned_statistics(d->pass, value[SHOW_MEAN], value[SHOW_STD], value[SHOW_RMS]);
    const bool is_pinned[SHOW_COUNT] = {pinned.mean, pinned.std, pinned.rms};
    const bool in_formula[SHOW_COUNT] = {d->pass->subtracts_mean, d->pass->centred,
                                         !d->pass->centred};
    bool marked = d->output && pinnable && is_pinned[statistic] && !d->secret && !d->covered;
    Style style = marked ? BOLD(GOOD) : STYLE(PLAIN);
    style.underline = used && in_formula[statistic] && d->pass->normalizes && !d->secret;
    if (style.underline && !d->output)
        style = (Style){statistic == SHOW_MEAN ? INK_MEAN : INK_SPREAD, .bold = true,
                        .underline = true};
    int digits = MIN(place.width, d->layout->digits);
    canvas_label(d->canvas, place, ALIGN_RIGHT, style,
                 d->covered ? "?" : number_fit(value[statistic], digits, value[SHOW_RMS]).text);
    if (marked)
        canvas_put(d->canvas, place.x + place.width, place.y, BOLD(GOOD), "✓");
}

static void draw_header(const Drawing *d)
{
    Rect line = d->pane->area;
    line.height = 1;
    canvas_fill(d->canvas, line, STYLE(DIM), "─");
    Range columns = d->layout->columns;
    for (size_t column = columns.begin; column < columns.end; column++) {
        Rect place = number_area(d, cell_area(d, column, line.y, 1));
        Phrase name = label_feature(&d->app->now.scene, column);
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
    for (int slot = 0; slot < d->pane->statistics; slot++) {
        Rect place = statistic_area(d, slot, line.y);
        draw_number(d, place, STYLE(DIM),
                    phrase(" %s", statistic_names[statistic_in(d, slot)]).text, " ");
    }
}

static void draw_row_label(const Drawing *d, size_t row, int y)
{
    const Scene *scene = &d->app->now.scene;
    size_t positions = d->pass->sharing.positions;
    Rect line = {d->pane->area.x, y, d->pane->label_width, 1};
    bool lit = range_has(d->lit.rows, row) && !sharing_is_masked(&d->pass->sharing, row);
    Style style = lit ? BOLD(ACCENT) : STYLE(DIM);
    const char *marker = "";
    if (row == d->layout->rows.begin && row > 0)
        marker = "▴";
    if (row + 1 == d->layout->rows.end && row + 1 < shape_rows(&scene->experiment.shape))
        marker = "▾";
    if (row == d->app->look.cursor.row && d->app->cursor_array == ARRAY_DATA)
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
    const size_t *lengths = d->app->now.scene.experiment.lengths;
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

static void draw_cell(const Drawing *d, Cell cell, Rect area)
{
    const Sharing *sharing = &d->pass->sharing;
    const App *app = d->app;
    double value = d->values[cell.row * sharing->features + cell.column];
    bool masked = sharing_is_masked(sharing, cell.row);
    bool lit =
        range_has(d->lit.rows, cell.row) && range_has(d->lit.columns, cell.column) && !masked;
    Style style = masked ? STYLE(DIM) : heat_style(d->heat, d->covered ? 0 : value, lit);
    style.bold |= app->preferences.presenting;
    Rect place = number_area(d, area);
    Number number =
        d->covered ? (Number){"?"} : number_fit(value, place.width, d->margins->row_rms[cell.row]);
    bool moved = d->output && !d->covered && state_cell_moved(app, cell);
    canvas_fill(d->canvas, area, style, is_padding(d, cell.row) ? "░" : " ");
    draw_number(d, place, style, number.text, moved ? "•" : "");
    if (cell.column % sharing->block_width == 0 && cell.column > d->layout->columns.begin &&
        norms[d->pass->settings.norm].across == ACROSS_GROUP && !d->secret)
        canvas_fill(d->canvas, (Rect){MIN(area.x, place.x - 1), area.y, 1, area.height},
                    STYLE(PLAIN), "┃");
    if (app->cursor_array == ARRAY_DATA && cell.row == app->look.cursor.row &&
        cell.column == app->look.cursor.column) {
        int before = place.x + place.width - (int)strlen(number.text) - 2;
        draw_brackets(d, place, style, number.text);
        if (moved && before >= area.x)
            canvas_put(d->canvas, before, place.y, style, "•");
    }
    canvas_link(d->canvas, area, (Target){TARGET_CELL, ARRAY_DATA, cell});
}

static void draw_row_statistics(const Drawing *d, size_t row, int y)
{
    const Sharing *sharing = &d->pass->sharing;
    double value[SHOW_COUNT] = {d->margins->row_mean[row], d->margins->row_std[row],
                                d->margins->row_rms[row]};
    if (grid_pane_shows_groups(d->app)) {
        Moments group = moments_of_region(
            d->values, sharing, (Region){{row, row + 1}, d->app->analysis.focus.region.columns});
        value[SHOW_MEAN] = group.mean;
        value[SHOW_STD] = moments_std(group);
        value[SHOW_RMS] = moments_rms(group);
    }
    bool is_set = sharing->down != DOWN_BATCH &&
                  (sharing->down == DOWN_ROW || sharing->positions == 1) &&
                  (sharing->blocks == 1 || grid_pane_shows_groups(d->app));
    for (int slot = 0; slot < d->pane->statistics && !sharing_is_masked(sharing, row); slot++)
        draw_statistic(d, statistic_area(d, slot, y), statistic_in(d, slot), value, is_set,
                       is_set && range_has(d->lit.rows, row));
}

static void draw_row(const Drawing *d, size_t row, Rect line)
{
    const Scene *scene = &d->app->now.scene;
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
        draw_row_statistics(d, row, middle);
    else
        canvas_put(d->canvas, d->margin_x + 1, middle, STYLE(DIM), "not in batch");
}

static void draw_footer_label(const Drawing *d, int y, Style style, const char *text)
{
    Rect label = {d->pane->area.x, y, d->pane->label_width, 1};
    rect_take_left(
        &label, CLAMP(label.width - canvas_measure(d->canvas, text), 0, label.width > 6 ? 2 : 1));
    canvas_label(d->canvas, label, ALIGN_LEFT, style, text);
    if (d->pane->statistics)
        canvas_put(d->canvas, d->margin_x, y, STYLE(DIM), "│");
}

/* In eval, the input's footer shows the statistics that are really used. */
static void draw_footer(const Drawing *d, int y)
{
    bool running = d->pass->uses_running && !d->output;
    bool are_sets = d->pass->sharing.down == DOWN_BATCH;
    bool are_used =
        are_sets && (running || (d->pass->sharing.shards == 1 && !d->pass->uses_running));
    for (Statistic statistic = SHOW_MEAN; statistic <= SHOW_STD; statistic++, y++) {
        draw_footer_label(d, y, STYLE(DIM),
                          running ? (statistic == SHOW_MEAN ? "run μ" : "run σ")
                                  : statistic_names[statistic]);
        for (size_t c = d->layout->columns.begin; c < d->layout->columns.end; c++) {
            double mean = running ? d->pass->running_mean[c] : d->margins->col_mean[c];
            double std = running ? sqrt(d->pass->running_var[c]) : d->margins->col_std[c];
            const double value[SHOW_COUNT] = {mean, std, hypot(mean, std)};
            draw_statistic(d, number_area(d, cell_area(d, c, y, 1)), statistic, value, are_sets,
                           are_used && range_has(d->lit.columns, c));
        }
    }
}

static void draw_parameters(const Drawing *d, int y)
{
    const App *app = d->app;
    for (ArrayId array = ARRAY_GAMMA; array <= ARRAY_BETA; array++, y++) {
        bool in_use = d->secret || (array == ARRAY_GAMMA ? settings_use_gamma
                                                         : settings_use_beta)(&d->pass->settings);
        draw_footer_label(d, y, in_use ? BOLD(PLAIN) : STYLE(DIM),
                          array == ARRAY_GAMMA ? "γ" : "β");
        if (!in_use && d->pane->statistics)
            canvas_put(d->canvas, d->margin_x + 2, y, STYLE(DIM), "not used");
        for (Cell cell = {0, d->layout->columns.begin}; cell.column < d->layout->columns.end;
             cell.column++) {
            double value = scene_value(&app->now.scene, array, cell);
            Rect area = cell_area(d, cell.column, y, 1);
            Number number = number_fit(value, d->layout->digits, fabs(value));
            draw_number(d, number_area(d, area),
                        in_use && value != scene_arrays[array].initial ? BOLD(WARN) : STYLE(DIM),
                        number.text, "");
            if (app->cursor_array == array && cell.column == app->look.cursor.column)
                draw_brackets(d, number_area(d, area), STYLE(SELECTED), number.text);
            canvas_link(d->canvas, area, (Target){TARGET_CELL, (int)array, cell});
        }
    }
}

static bool shows_a_tick(const Drawing *d)
{
    Rect area = d->pane->area;
    for (int i = 0; i < area.width * area.height; i++) {
        const Glyph *glyph = canvas_at(d->canvas, area.x + i % area.width, area.y + i / area.width);
        if (glyph && glyph->style.ink == INK_GOOD)
            return true;
    }
    return false;
}

/* The corner between the margins says how to read the grid. */
static void draw_corner(const Drawing *d, int y)
{
    const App *app = d->app;
    Rect corner = {d->margin_x + 1, y, d->pane->statistics * d->layout->statistic_width, 1};
    Phrase lines[GRID_FOOTER_LINES] = {phrase("↓ samples"), phrase("→ features")};
    if (d->pass->sharing.positions > 1)
        lines[0] = phrase("↓ positions");
    if (d->output) {
        lines[0] = phrase("%s", shows_a_tick(d) ? "✓ pinned" : "");
        lines[1] = app->cells_moved && !d->covered
                       ? phrase("• %s moved", number_grouped(app->cells_moved).text)
                       : (Phrase){{0}};
    }
    if (grid_pane_shows_groups(app)) {
        if (!*lines[1].text)
            lines[1] = lines[0];
        lines[0] = phrase("↑ group %zu", app->analysis.focus.set % d->pass->sharing.blocks + 1);
    }
    rect_take_left(&corner, corner.width > 12);
    for (int line = 0; line < GRID_FOOTER_LINES; line++, corner.y++)
        canvas_label(d->canvas, corner, ALIGN_LEFT, STYLE(DIM), lines[line].text);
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

static Region lit_region(const App *app)
{
    Cell cursor = app->look.cursor;
    const Sharing *sharing = &app->now.result.pass.sharing;
    if (app->cursor_array != ARRAY_DATA)
        return (Region){.columns = {cursor.column, cursor.column + 1}};
    if (app_hides(app, HIDE_NORM) || sharing_is_masked(sharing, cursor.row))
        return (Region){{cursor.row, cursor.row + 1}, {cursor.column, cursor.column + 1}};
    return app->analysis.focus.region;
}

void grid_pane_draw(Canvas *canvas, const GridLayout *layout, const App *app, bool output)
{
    const Result *result = &app->now.result;
    const Sharing *sharing = &result->pass.sharing;
    Drawing d = {
        .canvas = canvas,
        .app = app,
        .layout = layout,
        .pane = output ? &layout->output : &layout->input,
        .pass = &result->pass,
        .values = output ? result->output.at : result->pass.x,
        .margins = output ? &result->output_margins : &result->input_margins,
        .heat = output ? app->analysis.output_heat : app->analysis.input_heat,
        .output = output,
        .covered = output && app_hides(app, HIDE_OUTPUT),
        .secret = app_hides(app, HIDE_NORM),
        .lit = lit_region(app),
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
        draw_footer(&d, area.y);
        draw_corner(&d, rect_take_top(&area, GRID_FOOTER_LINES).y);
    }
    if (!output && layout->has_parameters)
        draw_parameters(&d, area.y);
}
