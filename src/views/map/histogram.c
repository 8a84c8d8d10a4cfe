#include "views/map/histogram.h"

#include "base/number.h"
#include "draw/ticks.h"

#include <math.h>

enum { EIGHTHS = 8, COUNT_WIDTH = 5, TICK_SPACING = 6, TICK_DIGITS = 12 };

static double bar_count(const Survey *survey, int bar, int bars)
{
    Range bins = range_part(SURVEY_BINS, (size_t)bars, (size_t)bar);
    size_t count = 0;
    for (size_t bin = bins.begin; bin < bins.end; bin++)
        count += survey->bins[bin];
    return (double)count;
}

static int eighths_of(double count, double tallest, int lines)
{
    return (int)ceil(log1p(count) / log1p(tallest) * lines * (double)EIGHTHS);
}

/* `labels` is the line below the axis. A tick whose label has no room is left out. */
static void draw_values(Canvas *canvas, Rect axis, Rect labels, const Survey *survey)
{
    canvas_fill(canvas, axis, STYLE(FAINT), "─");
    /* Halves, so that the span of huge values does not overflow. */
    double half_span = survey->high / 2 - survey->low / 2;
    double step = ticks_round_up(half_span / MAX(axis.width, 1) * 2 * (double)TICK_SPACING);
    if (!(step > 0) || !isfinite(step)) {
        canvas_label(canvas, labels, ALIGN_CENTRE, STYLE(DIM), number_digits(survey->low, 3).text);
        return;
    }
    int free_from = labels.x - COUNT_WIDTH;
    for (int tick = 0; tick < MOST_TICKS; tick++) {
        double value = (ceil(survey->low / step) + tick) * step;
        if (!(value <= survey->high))
            break;
        double share = CLAMP((value / 2 - survey->low / 2) / half_span, 0, 1);
        int x = axis.x + MIN((int)(share * axis.width), axis.width - 1);
        Number label = number_digits(value, TICK_DIGITS);
        int width = canvas_measure(canvas, label.text);
        int start = MIN(x - width / 2, labels.x + labels.width - width);
        if (start < free_from)
            continue;
        canvas_put(canvas, x, axis.y, STYLE(FAINT), "┬");
        canvas_put(canvas, start, labels.y, STYLE(DIM), label.text);
        free_from = start + width + 1;
    }
}

static void draw_counts(Canvas *canvas, Rect area, double tallest)
{
    static const char *const powers[] = {"1",    "10", "100", "1k",  "10k",
                                         "100k", "1M", "10M", "100M"};
    canvas_fill(canvas, (Rect){area.x + area.width - 1, area.y, 1, area.height}, STYLE(FAINT), "│");
    int last = -1;
    for (int power = 0; power < (int)COUNT_OF(powers) && pow(10, power) <= tallest; power++) {
        int line = (eighths_of(pow(10, power), tallest, area.height) - 1) / EIGHTHS;
        if (line == last)
            continue;
        int y = area.y + area.height - 1 - line;
        canvas_label(canvas, (Rect){area.x, y, area.width - 1, 1}, ALIGN_RIGHT, STYLE(DIM),
                     powers[power]);
        canvas_put(canvas, area.x + area.width - 1, y, STYLE(FAINT), "┤");
        last = line;
    }
}

void histogram_draw(Canvas *canvas, Rect area, const char *title, const Survey *survey)
{
    static const char *const tops[EIGHTHS + 1] = {" ", "▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"};
    Pen pen = {canvas, rect_take_top(&area, 1)};
    pen_write(&pen, BOLD(PLAIN), title);
    pen_write(&pen, STYLE(DIM), " count, log scale");
    Rect labels = rect_take_bottom(&area, 1);
    Rect axis = rect_take_bottom(&area, 1);
    Rect counts = rect_take_left(&area, COUNT_WIDTH);
    if (area.width < 1 || area.height < 1)
        return;
    /* Bars that took unequal numbers of bins would draw a comb that is not in the data. */
    int bars = area.width;
    while (SURVEY_BINS % bars != 0)
        bars--;
    double tallest = 1;
    for (int bar = 0; bar < bars; bar++)
        tallest = fmax(tallest, bar_count(survey, bar, bars));
    draw_counts(canvas, counts, tallest);
    draw_values(canvas, (Rect){area.x, axis.y, bars, 1}, (Rect){area.x, labels.y, bars, 1}, survey);
    for (int bar = 0; bar < bars; bar++) {
        int height = eighths_of(bar_count(survey, bar, bars), tallest, area.height);
        for (int line = 0; line < area.height; line++)
            canvas_put(canvas, area.x + bar, area.y + area.height - 1 - line, STYLE(PLAIN),
                       tops[CLAMP(height - line * EIGHTHS, 0, EIGHTHS)]);
    }
}
