/* The Compare view: one input under every norm, and what each norm is blind to. */
#include "base/number.h"
#include "engine/forward.h"
#include "engine/notes.h"
#include "lesson/labels.h"
#include "ui/heat.h"
#include "ui/strip.h"
#include "ui/view.h"

#include <math.h>

enum {
    TWO_COLUMNS_FROM = 150,
    VERDICTS_FROM = 70,
    WIDEST_PANEL = 100,
    NAME_WIDTH = 13,
    PROBE_WIDTH = 19,
    VERDICT_WIDTH = 8,
    LETTERS = 26,
    MOST_MAP_ROWS = 12
};

static const HeatScale normalized_heat = {1, 2};

static HeatScale heat_for(const App *app, Norm norm)
{
    return norms[norm].normalizes ? normalized_heat : app->analysis.input_heat;
}

static Style name_style(const App *app, Norm norm)
{
    return norm == app->now.result.pass.settings.norm ? (Style){INK_ACCENT, true, true}
                                                      : BOLD(PLAIN);
}

/* The output's heat, a letter for each set, or the letters on the heat. */
typedef enum { MAP_HEAT, MAP_SETS, MAP_BOTH } MapKind;

static void draw_map(Canvas *canvas, Rect area, const App *app, Norm norm, MapKind kind)
{
    const Pass *pass = &app->analysis.comparison.passes[norm];
    const Sharing *sharing = &pass->sharing;
    int cell_width = (int)CLAMP((size_t)area.width / sharing->features, 1, 3);
    Range rows = range_around(app->look.cursor.row, (size_t)area.height, sharing->rows);
    Range columns =
        range_around(app->look.cursor.column, (size_t)(area.width / cell_width), sharing->features);
    for (size_t row = rows.begin; row < rows.end; row++) {
        Rect line = rect_take_top(&area, 1);
        for (Cell cell = {row, columns.begin}; cell.column < columns.end; cell.column++) {
            Rect place = rect_take_left(&line, cell_width);
            bool lit = sharing_together(sharing, cell, app->look.cursor);
            double value = forward_cell(pass, cell);
            Phrase symbol = phrase("%s", heat_symbol(heat_for(app, norm), value));
            if (kind != MAP_HEAT)
                symbol = pass->normalizes
                             ? phrase("%c", (int)('a' + sharing_set_of(sharing, cell) % LETTERS))
                             : phrase("·");
            Style style = heat_style(heat_for(app, norm), kind == MAP_SETS ? 0 : value, lit);
            bool masked = sharing_is_masked(sharing, row);
            canvas_fill(canvas, place, masked ? STYLE(DIM) : style, masked ? "░" : " ");
            canvas_label(canvas, place, ALIGN_CENTRE, style, masked ? "" : symbol.text);
            canvas_link(canvas, place, (Target){TARGET_CELL, ARRAY_DATA, cell});
        }
    }
}

static Rect draw_numbers(const Strip *strip, Rect line, const Pass *pass, size_t row)
{
    for (Cell cell = {row, strip->columns.begin}; cell.column < strip->columns.end; cell.column++) {
        double value = forward_cell(pass, cell);
        strip_number(strip, &line,
                     heat_style(heat_for(strip->app, pass->settings.norm), value, false), value, 1);
    }
    rect_take_left(&line, 1);
    return line;
}

static void draw_maps(Canvas *canvas, Rect *area, const App *app)
{
    const Pass *passes = app->analysis.comparison.passes;
    int room = area->height - 1 - (1 + NORM_COUNT);
    int rows = (int)MIN(passes->sharing.rows, (size_t)CLAMP(room, 1, MOST_MAP_ROWS));
    bool with_patterns = room >= 2 * rows;
    int gap = room > 2 * rows + 1;
    Rect maps = rect_take_top(area, 1 + (with_patterns ? 2 * rows + gap : rows));
    int width = (maps.width + 1) / NORM_COUNT;
    for (Norm norm = 0; norm < NORM_COUNT; norm++) {
        Rect column = {maps.x + (int)norm * width, maps.y, width - 1, maps.height};
        bool fits = canvas_measure(canvas, norms[NORM_INSTANCE].title) < width;
        canvas_label(canvas, rect_take_top(&column, 1), ALIGN_LEFT, name_style(app, norm),
                     fits ? norms[norm].title : norms[norm].short_title);
        draw_map(canvas, rect_take_top(&column, rows), app, norm,
                 with_patterns ? MAP_HEAT : MAP_BOTH);
        rect_take_top(&column, gap);
        if (with_patterns)
            draw_map(canvas, rect_take_top(&column, rows), app, norm, MAP_SETS);
    }
    if (area->height > 1 + NORM_COUNT)
        canvas_label(canvas, rect_take_top(area, 1), ALIGN_LEFT, STYLE(DIM),
                     "Cells with the same letter share their statistics.");
    rect_take_top(area, area->height > 1 + NORM_COUNT);
    Strip strip = strip_make(canvas, app, area->width, NAME_WIDTH,
                             area->width > VERDICTS_FROM ? VERDICT_WIDTH + 2 : 0);
    strip_header(&strip, rect_take_top(area, 1),
                 phrase("Row %s", label_row(&app->now.scene, app->look.cursor.row).text).text);
    for (Norm norm = 0; norm < NORM_COUNT; norm++) {
        Rect line =
            strip_label(&strip, rect_take_top(area, 1), name_style(app, norm), norms[norm].title);
        line = draw_numbers(&strip, line, &passes[norm], app->look.cursor.row);
        if (notes_collapsed(&passes[norm]) && line.width > VERDICT_WIDTH)
            canvas_label(canvas, line, ALIGN_LEFT, STYLE(WARN), "collapsed");
    }
}

static void draw_sight(Canvas *canvas, Rect cell, Blindness blindness)
{
    bool roomy = cell.width > (int)sizeof "collapsed" - 1;
    if (blindness.reaction == REACTION_BLIND)
        canvas_label(canvas, cell, ALIGN_RIGHT, BOLD(GOOD), roomy ? "✓ blind" : "✓");
    else if (blindness.reaction == REACTION_MOVES)
        canvas_label(canvas, cell, ALIGN_RIGHT, STYLE(PLAIN),
                     number_fit(blindness.change, 5, blindness.change).text);
    else if (blindness.reaction == REACTION_COLLAPSED)
        canvas_label(canvas, cell, ALIGN_RIGHT, STYLE(WARN), roomy ? "collapsed" : "coll.");
    else
        canvas_label(canvas, cell, ALIGN_RIGHT, STYLE(DIM), "n/a");
}

static void draw_blindness(Canvas *canvas, Rect *area, const App *app)
{
    int width = (area->width - PROBE_WIDTH + 1) / NORM_COUNT;
    for (int probe = -1; probe < PROBE_COUNT; probe++) {
        Rect line = rect_take_top(area, 1);
        canvas_label(canvas, rect_take_left(&line, PROBE_WIDTH - 1), ALIGN_LEFT,
                     probe < 0 ? BOLD(PLAIN) : STYLE(PLAIN),
                     probe < 0 ? "Is it blind to" : probe_names[probe]);
        for (Norm norm = 0; norm < NORM_COUNT; norm++) {
            Rect cell = rect_take_left(&line, width);
            if (probe < 0)
                canvas_label(canvas, cell, ALIGN_RIGHT, name_style(app, norm),
                             norms[norm].short_title);
            else
                draw_sight(canvas, cell, app->analysis.comparison.blindness[probe][norm]);
        }
    }
    Phrase legend =
        phrase("Each change was made on this data. ✓: no output moved by more than %s × (1 + |y|). "
               "A number: the largest move, on that scale. Collapsed: the output is constant.",
               number_exact(COMPARE_TOLERANCE).text);
    int lines = canvas_count_lines(canvas, legend.text, area->width);
    rect_take_top(area, area->height > lines);
    canvas_paragraph(canvas, rect_take_top(area, lines), 0, STYLE(DIM), legend.text);
}

static bool same_row(const Pass *a, const Pass *b, size_t row)
{
    for (Cell cell = {row, 0}; cell.column < a->sharing.features; cell.column++)
        if (value_distance(forward_cell(a, cell), forward_cell(b, cell)) > 0)
            return false;
    return true;
}

/* Only the first sample is in every batch. */
static void draw_sizes(Canvas *canvas, Rect *area, const App *app)
{
    const Comparison *comparison = &app->analysis.comparison;
    size_t row = app->look.cursor.row % app->now.result.shape.positions;
    bool roomy = area->width > VERDICTS_FROM;
    int name_width = roomy ? NAME_WIDTH : NAME_WIDTH - 2;
    Strip strip = strip_make(canvas, app, area->width, name_width + 2, VERDICT_WIDTH);
    strip_header(&strip, rect_take_top(area, 1),
                 phrase("%s, batch of", label_row(&app->now.scene, row).text).text);
    int sizes = (int)comparison->sizes;
    for (Norm norm = NORM_BATCH; norm < NORM_COUNT && area->height >= sizes; norm++) {
        const char *name = roomy ? norms[norm].title : norms[norm].short_title;
        for (int size = 0; size < sizes; size++) {
            const Pass *pass = &comparison->smaller[size][norm];
            Rect line = rect_take_top(area, 1);
            canvas_label(canvas, (Rect){line.x, line.y, name_width + 1, 1}, ALIGN_RIGHT,
                         STYLE(PLAIN), phrase("%zu", pass->sharing.samples).text);
            line = draw_numbers(&strip,
                                strip_label(&strip, line, name_style(app, norm), size ? "" : name),
                                pass, row);
            bool same = same_row(pass, &comparison->smaller[0][norm], row);
            if (notes_collapsed(pass))
                canvas_label(canvas, line, ALIGN_LEFT, STYLE(WARN),
                             line.width > VERDICT_WIDTH ? "collapsed" : "coll.");
            else if (size > 0)
                canvas_label(canvas, line, ALIGN_LEFT, same ? STYLE(GOOD) : BOLD(WARN),
                             same ? "same" : "differs");
        }
    }
}

static const struct {
    void (*draw)(Canvas *canvas, Rect *area, const App *app);
    AnalysisPart needs;
    int lines;
} panels[] = {
    {draw_maps, PART_NORMS, 12},
    {draw_blindness, PART_BLINDNESS, 12},
    {draw_sizes, PART_SIZES, 7},
};

/* The chosen panel comes first, and the others follow for as long as there is room. */
static void draw(Canvas *canvas, Rect area, const App *app)
{
    Rect columns[2] = {rect_inset(area, 1)};
    if (area.width >= TWO_COLUMNS_FROM) {
        columns[1] = columns[0];
        columns[0] = rect_take_left(&columns[1], area.width / 2 - 2);
        rect_take_left(&columns[1], 3);
    }
    for (size_t i = 0; i < COUNT_OF(panels); i++) {
        size_t panel = ((size_t)app->look.panel + i) % COUNT_OF(panels);
        Rect *column = &columns[columns[1].height > columns[0].height];
        column->width = MIN(column->width, WIDEST_PANEL);
        if (app->analysis.known[panels[panel].needs] &&
            (i == 0 || column->height >= panels[panel].lines)) {
            panels[panel].draw(canvas, column, app);
            rect_take_top(column, 1);
        }
    }
}

const View view_compare = {.draw = draw};
