/* The Compare view: one input under every norm, and what each norm is blind to. */
#include "engine/compare.h"
#include "base/number.h"
#include "draw/heat.h"
#include "engine/forward.h"
#include "engine/notes.h"
#include "lesson/labels.h"
#include "views/strip.h"
#include "views/view.h"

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

/* Up to this size every panel is computed at once, so that a large screen can show them all. */
enum { SMALL_TENSOR = 1 << 19 };

typedef enum { PANEL_MAPS, PANEL_BLIND, PANEL_SIZES, PANEL_COUNT } Panel;

typedef struct {
    Comparison comparison;
    bool known[PANEL_COUNT];
    HeatScale input_heat;
} Compare;

static const HeatScale normalized_heat = {1, 2};

static HeatScale heat_for(const Compare *compare, Norm norm)
{
    return norms[norm].normalizes ? normalized_heat : compare->input_heat;
}

static Style name_style(const Session *session, Norm norm)
{
    return norm == session->scene->result.pass.settings.norm ? (Style){INK_ACCENT, true, true}
                                                             : BOLD(PLAIN);
}

/* The output's heat, a letter for each set, or the letters on the heat. */
typedef enum { MAP_HEAT, MAP_SETS, MAP_BOTH } MapKind;

static void draw_map(const Compare *compare, Canvas *canvas, Rect area, const Session *session,
                     Norm norm, MapKind kind)
{
    const Pass *pass = &compare->comparison.passes[norm];
    const Sharing *sharing = &pass->sharing;
    int cell_width = (int)CLAMP((size_t)area.width / sharing->features, 1, 3);
    Range rows = range_around(session->look.cursor.row, (size_t)area.height, sharing->rows);
    Range columns = range_around(session->look.cursor.column, (size_t)(area.width / cell_width),
                                 sharing->features);
    for (size_t row = rows.begin; row < rows.end; row++) {
        Rect line = rect_take_top(&area, 1);
        for (Cell cell = {row, columns.begin}; cell.column < columns.end; cell.column++) {
            Rect place = rect_take_left(&line, cell_width);
            bool lit = sharing_together(sharing, cell, session->look.cursor);
            double value = forward_cell(pass, cell);
            Phrase symbol = phrase("%s", heat_symbol(heat_for(compare, norm), value));
            if (kind != MAP_HEAT)
                symbol = pass->normalizes
                             ? phrase("%c", (int)('a' + sharing_set_of(sharing, cell) % LETTERS))
                             : phrase("·");
            Style style = heat_style(heat_for(compare, norm), kind == MAP_SETS ? 0 : value, lit);
            bool masked = sharing_is_masked(sharing, row);
            canvas_fill(canvas, place, masked ? STYLE(DIM) : style, masked ? "░" : " ");
            canvas_label(canvas, place, ALIGN_CENTRE, style, masked ? "" : symbol.text);
            canvas_link(canvas, place, (Target){TARGET_CELL, ARRAY_DATA, cell});
        }
    }
}

static Rect draw_numbers(const Compare *compare, const Strip *strip, Rect line, const Pass *pass,
                         size_t row)
{
    for (Cell cell = {row, strip->columns.begin}; cell.column < strip->columns.end; cell.column++) {
        double value = forward_cell(pass, cell);
        strip_number(strip, &line, heat_style(heat_for(compare, pass->settings.norm), value, false),
                     value, 1);
    }
    rect_take_left(&line, 1);
    return line;
}

static void draw_maps(const Compare *compare, Canvas *canvas, Rect *area, const Session *session)
{
    const Pass *passes = compare->comparison.passes;
    int room = area->height - 1 - (1 + NORM_COUNT);
    int rows = (int)MIN(passes->sharing.rows, (size_t)CLAMP(room, 1, MOST_MAP_ROWS));
    bool with_patterns = room >= 2 * rows;
    int gap = room > 2 * rows + 1;
    Rect maps = rect_take_top(area, 1 + (with_patterns ? 2 * rows + gap : rows));
    int width = (maps.width + 1) / NORM_COUNT;
    for (Norm norm = 0; norm < NORM_COUNT; norm++) {
        Rect column = {maps.x + (int)norm * width, maps.y, width - 1, maps.height};
        bool fits = canvas_measure(canvas, norms[NORM_INSTANCE].title) < width;
        canvas_label(canvas, rect_take_top(&column, 1), ALIGN_LEFT, name_style(session, norm),
                     fits ? norms[norm].title : norms[norm].short_title);
        draw_map(compare, canvas, rect_take_top(&column, rows), session, norm,
                 with_patterns ? MAP_HEAT : MAP_BOTH);
        rect_take_top(&column, gap);
        if (with_patterns)
            draw_map(compare, canvas, rect_take_top(&column, rows), session, norm, MAP_SETS);
    }
    if (area->height > 1 + NORM_COUNT)
        canvas_label(canvas, rect_take_top(area, 1), ALIGN_LEFT, STYLE(DIM),
                     "Cells with the same letter share their statistics.");
    rect_take_top(area, area->height > 1 + NORM_COUNT);
    Strip strip = strip_make(canvas, session, area->width, NAME_WIDTH,
                             area->width > VERDICTS_FROM ? VERDICT_WIDTH + 2 : 0);
    strip_header(&strip, rect_take_top(area, 1),
                 phrase("Row %s", label_row(session->scene, session->look.cursor.row).text).text);
    for (Norm norm = 0; norm < NORM_COUNT; norm++) {
        Rect line = strip_label(&strip, rect_take_top(area, 1), name_style(session, norm),
                                norms[norm].title);
        line = draw_numbers(compare, &strip, line, &passes[norm], session->look.cursor.row);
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

static void draw_blindness(const Compare *compare, Canvas *canvas, Rect *area,
                           const Session *session)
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
                canvas_label(canvas, cell, ALIGN_RIGHT, name_style(session, norm),
                             norms[norm].short_title);
            else
                draw_sight(canvas, cell, compare->comparison.blindness[probe][norm]);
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
static void draw_sizes(const Compare *compare, Canvas *canvas, Rect *area, const Session *session)
{
    const Comparison *comparison = &compare->comparison;
    size_t row = session->look.cursor.row % session->scene->result.shape.positions;
    bool roomy = area->width > VERDICTS_FROM;
    int name_width = roomy ? NAME_WIDTH : NAME_WIDTH - 2;
    Strip strip = strip_make(canvas, session, area->width, name_width + 2, VERDICT_WIDTH);
    strip_header(&strip, rect_take_top(area, 1),
                 phrase("%s, batch of", label_row(session->scene, row).text).text);
    int sizes = (int)comparison->sizes;
    for (Norm norm = NORM_BATCH; norm < NORM_COUNT && area->height >= sizes; norm++) {
        const char *name = roomy ? norms[norm].title : norms[norm].short_title;
        for (int size = 0; size < sizes; size++) {
            const Pass *pass = &comparison->smaller[size][norm];
            Rect line = rect_take_top(area, 1);
            canvas_label(canvas, (Rect){line.x, line.y, name_width + 1, 1}, ALIGN_RIGHT,
                         STYLE(PLAIN), phrase("%zu", pass->sharing.samples).text);
            line = draw_numbers(
                compare, &strip,
                strip_label(&strip, line, name_style(session, norm), size ? "" : name), pass, row);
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
    const char *name;
    void (*draw)(const Compare *compare, Canvas *canvas, Rect *area, const Session *session);
    int lines;
} panels[] = {
    {"maps", draw_maps, 12},
    {"blind", draw_blindness, 12},
    {"sizes", draw_sizes, 7},
};

/* The chosen panel comes first, and the others follow for as long as there is room. */
static void draw(const void *state, const Session *session, Canvas *canvas, Rect area)
{
    const Compare *compare = state;
    Rect columns[2] = {rect_inset(area, 1)};
    if (area.width >= TWO_COLUMNS_FROM) {
        columns[1] = columns[0];
        columns[0] = rect_take_left(&columns[1], area.width / 2 - 2);
        rect_take_left(&columns[1], 3);
    }
    for (size_t i = 0; i < COUNT_OF(panels); i++) {
        size_t panel = ((size_t)session->look.panel + i) % COUNT_OF(panels);
        Rect *column = &columns[columns[1].height > columns[0].height];
        column->width = MIN(column->width, WIDEST_PANEL);
        if (compare->known[panel] && (i == 0 || column->height >= panels[panel].lines)) {
            panels[panel].draw(compare, canvas, column, session);
            rect_take_top(column, 1);
        }
    }
}

static bool measure(Comparison *comparison, const Experiment *experiment, Panel panel, Error *error)
{
    if (panel == PANEL_BLIND)
        return compare_blindness(comparison, experiment, (Range){0, PROBE_COUNT}, error);
    return (panel == PANEL_MAPS ? compare_norms : compare_batch_sizes)(comparison, experiment,
                                                                       error);
}

static bool update(void *state, const Session *session, News news, Error *error)
{
    Compare *compare = state;
    const Result *result = session_result(session);
    const Experiment *experiment = &session->scene->experiment;
    if (news.scene)
        compare->input_heat = heat_scale(result->input_margins.row_rms, shape_rows(&result->shape));
    for (Panel panel = 0; panel < PANEL_COUNT; panel++) {
        bool *known = &compare->known[panel];
        bool wanted = panel == PANEL_MAPS || (int)panel == session->look.panel ||
                      shape_cells(&experiment->shape) <= SMALL_TENSOR;
        *known = *known && !news.scene;
        if (wanted && !*known &&
            !(*known = measure(&compare->comparison, experiment, panel, error)))
            return false;
    }
    return true;
}

static void release(void *state)
{
    compare_free(&((Compare *)state)->comparison);
}

const View view_compare = {{"compare", "Compare", "The norms side by side", NAMES_OF(panels)},
                           sizeof(Compare),
                           update,
                           draw,
                           .free = release};
