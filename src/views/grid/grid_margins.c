#include "views/grid/grid_margins.h"

#include "base/number.h"
#include "engine/pinned.h"

#include <math.h>

typedef enum { SHOW_MEAN, SHOW_STD, SHOW_RMS, SHOW_COUNT } Statistic;
static const char *const statistic_names[SHOW_COUNT] = {"mean", "std", "rms"};

/* Whether the right margin shows the cursor's group of each row, instead of the whole row. */
static bool shows_groups(const Session *session)
{
    return sharing_kind(&session_pass(session)->sharing) == SET_GROUP_OF_ROW &&
           !session_hidden(session).norm;
}

static Rect statistic_area(const Drawing *d, int slot, int y)
{
    int width = d->layout->statistic_width;
    return (Rect){d->margin_x + 1 + slot * width, y, width - 1, 1};
}

static Statistic statistic_in(const Drawing *d, int slot)
{
    bool uncentred = d->pass->normalizes && !d->pass->centred && !d->secret;
    return slot == 1 && d->pane->statistics == 2 && uncentred ? SHOW_RMS
                                                              : (Statistic)MIN(slot, SHOW_RMS);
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

void grid_margins_draw_heads(const Drawing *d, int y)
{
    for (int slot = 0; slot < d->pane->statistics; slot++) {
        Rect place = statistic_area(d, slot, y);
        draw_number(d, place, STYLE(DIM),
                    phrase(" %s", statistic_names[statistic_in(d, slot)]).text, " ");
    }
}

void grid_margins_draw_row(const Drawing *d, size_t row, int y)
{
    const Sharing *sharing = &d->pass->sharing;
    double value[SHOW_COUNT] = {d->margins->row_mean[row], d->margins->row_std[row],
                                d->margins->row_rms[row]};
    if (shows_groups(d->session)) {
        Moments group = moments_of_region(
            d->values, sharing, (Region){{row, row + 1}, cursor_region(d->session).columns});
        value[SHOW_MEAN] = group.mean;
        value[SHOW_STD] = moments_std(group);
        value[SHOW_RMS] = moments_rms(group);
    }
    bool is_set = sharing_kind(sharing) == SET_ROW || shows_groups(d->session);
    for (int slot = 0; slot < d->pane->statistics && !sharing_is_masked(sharing, row); slot++)
        draw_statistic(d, statistic_area(d, slot, y), statistic_in(d, slot), value, is_set,
                       is_set && range_has(d->lit.rows, row));
}

/* In eval, the input's footer shows the statistics that are really used. */
static void draw_columns(const Drawing *d, int y)
{
    bool running = d->pass->uses_running && !d->output;
    SetKind kind = sharing_kind(&d->pass->sharing);
    bool are_sets = kind == SET_COLUMN || kind == SET_COLUMN_ON_DEVICE;
    bool are_used = running || (kind == SET_COLUMN && !d->pass->uses_running);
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

static bool shows_a_check_mark(const Drawing *d)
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
    const Session *session = d->session;
    Rect corner = {d->margin_x + 1, y, d->pane->statistics * d->layout->statistic_width, 1};
    Phrase lines[GRID_FOOTER_LINES] = {phrase("↓ samples"), phrase("→ features")};
    if (d->pass->sharing.positions > 1)
        lines[0] = phrase("↓ positions");
    if (d->output) {
        lines[0] = phrase("%s", shows_a_check_mark(d) ? "✓ pinned" : "");
        lines[1] = session->before.moved && !d->covered
                       ? phrase("• %s moved", number_grouped(session->before.moved).text)
                       : (Phrase){{0}};
    }
    if (shows_groups(session)) {
        if (!*lines[1].text)
            lines[1] = lines[0];
        lines[0] = phrase("↑ group %zu", cursor_set(session) % d->pass->sharing.blocks + 1);
    }
    rect_take_left(&corner, corner.width > 12);
    for (int line = 0; line < GRID_FOOTER_LINES; line++, corner.y++)
        canvas_label(d->canvas, corner, ALIGN_LEFT, STYLE(DIM), lines[line].text);
}

void grid_margins_draw_footer(const Drawing *d, int y)
{
    draw_columns(d, y);
    draw_corner(d, y);
}
