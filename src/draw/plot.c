#include "draw/plot.h"

#include "base/number.h"
#include "base/text.h"
#include "draw/braille.h"

#include <math.h>
#include <stdlib.h>

enum { LABEL_WIDTH = 6, MARK_EVERY = 24, NOTCH_EVERY_LINES = 3 };

void plot_include(Axis *axis, double value)
{
    if (isfinite(value) && (value > 0 || !axis->logarithmic))
        *axis = (Axis){fmin(axis->low, value), fmax(axis->high, value), axis->logarithmic};
}

Style plot_style(int index)
{
    return (Style){.ink = (Ink)(INK_SERIES + index % SERIES_INKS), .bold = true};
}

static Axis with_some_length(Axis axis)
{
    if (!(axis.low <= axis.high))
        axis.low = axis.high = 1;
    if (axis.low == axis.high)
        axis = axis.logarithmic ? (Axis){axis.low / 2, axis.high * 2, true}
                                : (Axis){axis.low, axis.high + 1, false};
    return axis;
}

static double share_of(Axis axis, double value)
{
    if (axis.logarithmic)
        return value <= 0 ? 0 : (log(value) - log(axis.low)) / (log(axis.high) - log(axis.low));
    return (value - axis.low) / (axis.high - axis.low);
}

static double value_of(Axis axis, double share)
{
    return axis.logarithmic ? exp(log(axis.low) + share * (log(axis.high) - log(axis.low)))
                            : axis.low + share * (axis.high - axis.low);
}

static void draw_y_axis(const Plot *plot)
{
    Rect area = plot->area;
    for (int line = 0; line < area.height; line++) {
        bool last = line + 1 == area.height;
        bool notch = line == 0 || last || (line % NOTCH_EVERY_LINES == 0 && line + 2 < area.height);
        double share = line == 0 ? 1 : (last ? 0 : 1 - (line + 0.5) / area.height);
        double value = value_of(plot->y, share);
        Number label = number_digits(value, 2);
        if (text_width(label.text) >= LABEL_WIDTH)
            label = number_fit(value, LABEL_WIDTH - 1, value);
        canvas_put(plot->canvas, area.x - 1, area.y + line, STYLE(DIM), notch ? "┤" : "│");
        canvas_label(plot->canvas, (Rect){area.x - LABEL_WIDTH, area.y + line, LABEL_WIDTH - 1, 1},
                     ALIGN_RIGHT, STYLE(DIM), notch ? label.text : "");
    }
}

static int column_of(const Plot *plot, double x)
{
    return (int)lround(CLAMP(share_of(plot->x, x), 0, 1) * (plot->area.width * BRAILLE_ACROSS - 1));
}

/* A logarithmic x axis has a notch at each doubling. */
static void draw_x_axis(const Plot *plot, Rect line, const char *name)
{
    canvas_put(plot->canvas, line.x - 1, line.y, STYLE(DIM), "└");
    canvas_fill(plot->canvas, line, STYLE(DIM), "─");
    if (!plot->x.logarithmic) {
        canvas_label(plot->canvas, line, ALIGN_LEFT, STYLE(DIM),
                     phrase("%s ", number_decimals(plot->x.low, 0).text).text);
        canvas_label(plot->canvas, line, ALIGN_CENTRE, STYLE(DIM), phrase(" %s ", name).text);
    }
    for (long notch = lround(plot->x.low);
         plot->x.logarithmic && notch > 0 && (double)notch < plot->x.high; notch *= 2)
        canvas_put(
            plot->canvas, line.x + column_of(plot, (double)notch) / BRAILLE_ACROSS, line.y,
            STYLE(DIM),
            phrase("%ld%s", notch, (double)notch == plot->x.low ? phrase(" %s", name).text : "")
                .text);
    canvas_label(plot->canvas, line, ALIGN_RIGHT, STYLE(DIM),
                 phrase(" %s", number_decimals(plot->x.high, 0).text).text);
}

Plot plot_begin(Canvas *canvas, Rect area, const char *title, const char *x_name, Axis x, Axis y)
{
    Pen pen = {canvas, rect_take_top(&area, 1)};
    pen_write(&pen, BOLD(PLAIN), title);
    if (y.logarithmic)
        pen_write(&pen, STYLE(DIM), pen_fits(&pen, " (log scale)") ? " (log scale)" : "");
    rect_take_left(&area, LABEL_WIDTH);
    Rect x_axis = rect_take_bottom(&area, 1);
    Plot plot = {canvas, area, with_some_length(x), with_some_length(y)};
    if (area.height > 0) {
        draw_y_axis(&plot);
        draw_x_axis(&plot, x_axis, x_name);
    }
    return plot;
}

static int row_of(const Plot *plot, double y)
{
    double share = share_of(plot->y, y);
    return (int)lround((1 - (share < 1 ? fmax(share, 0) : 1)) *
                       (plot->area.height * BRAILLE_DOWN - 1));
}

static void draw_dot(const Plot *plot, Series series, int column, int row)
{
    int x = plot->area.x + column / BRAILLE_ACROSS;
    const Glyph *glyph = canvas_at(plot->canvas, x, plot->area.y + row / BRAILLE_DOWN);
    /* A character has one colour, so lines that run together take turns. */
    bool yields = braille_is_dotted(glyph) && x % (series.index + 1) != 0;
    braille_dot(plot->canvas, plot->area, column, row,
                yields ? glyph->style : plot_style(series.index));
}

void plot_line(const Plot *plot, Series series, const double *x, const double *y, size_t count)
{
    for (size_t i = 0; i < count && plot->area.height > 0 && plot->area.width > 0; i++) {
        if (isnan(y[i]))
            continue;
        size_t before = i > 0 && !isnan(y[i - 1]) ? i - 1 : i;
        int column = column_of(plot, x[before]);
        int row = row_of(plot, y[before]);
        int across = column_of(plot, x[i]) - column;
        int down = row_of(plot, y[i]) - row;
        int steps = MAX(MAX(abs(across), abs(down)), 1);
        for (int step = 0; step <= steps; step++)
            draw_dot(plot, series, column + across * step / steps, row + down * step / steps);
    }
}

void plot_marks(const Plot *plot, Series series, const double *x, const double *y, size_t count)
{
    int spacing = CLAMP(plot->area.width / 2, SERIES_INKS, MARK_EVERY);
    int due = (series.index + 1) * spacing / SERIES_INKS;
    for (size_t i = 0; i < count && plot->area.height > 0 && plot->area.width > 0; i++) {
        int column = column_of(plot, x[i]) / BRAILLE_ACROSS;
        if (isnan(y[i]) || (column < due && !series.marks_points))
            continue;
        due = column + spacing;
        /* Lines that meet at a point keep their marks side by side. */
        if (series.marks_points)
            column = MIN(column, plot->area.width - SERIES_INKS) + series.index;
        bool off_top = share_of(plot->y, y[i]) > 1.001;
        canvas_put(
            plot->canvas, plot->area.x + column, plot->area.y + row_of(plot, y[i]) / BRAILLE_DOWN,
            plot_style(series.index),
            phrase("%s%s", series.mark, off_top && column + 1 < plot->area.width ? "↑" : "").text);
    }
}
