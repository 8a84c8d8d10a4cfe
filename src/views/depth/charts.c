#include "views/depth/charts.h"

#include "draw/number_line.h"

enum { EIGHTHS = 8, LINES_PER_TICK = 2, MOST_BINS = 81, COVERED_DECADES = 4, REACH = 4 };

/* A logarithmic scale whose ticks fall evenly on lines. */
typedef struct {
    int low, decades_per_tick, lines_per_tick;
} Scale;

Style charts_style(double size)
{
    return size >= 0.1 && size <= 10 ? STYLE(GOOD) : STYLE(WARN);
}

static Style bold(Style style)
{
    style.bold = true;
    return style;
}

static Number spell(double size)
{
    if (size >= 100 && size < 1e6)
        return number_grouped((size_t)llround(size));
    return number_digits(size, 2);
}

/* Stands on the area's last line, and returns the line above its top. */
static int draw_bar(Canvas *canvas, Rect area, double lines, Style style)
{
    static const char *const tops[EIGHTHS] = {"▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"};
    int y = area.y + area.height - 1;
    for (int left = (int)lround(fmin(lines, area.height) * (double)EIGHTHS); left > 0;
         left -= EIGHTHS)
        canvas_fill(canvas, (Rect){area.x, y--, area.width, 1}, style,
                    tops[MIN(left, EIGHTHS) - 1]);
    return y;
}

static void draw_cover(Canvas *canvas, Rect area)
{
    canvas_label(canvas, rect_centre(area, area.width, 1), ALIGN_CENTRE, BOLD(ACCENT), " ? ");
}

static const double *sizes_of(const Charts *charts, StackId stack, bool of_gradient)
{
    const Stack *of = &charts->depth->stacks[stack];
    return of_gradient ? of->gradient : of->size;
}

static Scale fit_scale(const Charts *charts, bool of_gradient, int lines)
{
    double reach = charts->covered ? pow(10, COVERED_DECADES) : 3;
    Axis axis = {1 / reach, reach, true};
    for (StackId stack = 0; stack < charts->count && !charts->covered; stack++)
        for (int layer = 0; layer < charts->depth->settings.layers; layer++)
            axis_include(&axis, sizes_of(charts, stack, of_gradient)[layer]);
    for (Scale scale = {.decades_per_tick = 1};; scale.decades_per_tick++) {
        double step = scale.decades_per_tick;
        /* A tick is half way up its line, so the smallest bar may end a little below it. */
        double lowest = fmin(floor(log10(axis.low) / step + 0.05), -(step == 1));
        double ticks = log10(axis.high) / step - lowest;
        scale.low = (int)(lowest * step);
        scale.lines_per_tick = (int)fmin((lines - 0.5) / ticks, lines);
        if (scale.lines_per_tick >= LINES_PER_TICK || ticks < 2) {
            scale.lines_per_tick = MAX(scale.lines_per_tick, 1);
            return scale;
        }
    }
}

static double height_on(Scale scale, double size)
{
    if (!(size > 0))
        return 0;
    double lines = 0.5 + (log10(size) - scale.low) / scale.decades_per_tick * scale.lines_per_tick;
    return fmax(lines, 1.0 / (double)EIGHTHS);
}

static void draw_scale(Canvas *canvas, Rect area, Scale scale)
{
    Rect rule = rect_take_right(&area, 1);
    canvas_fill(canvas, rule, STYLE(FAINT), "│");
    for (int tick = 0; tick * scale.lines_per_tick < area.height; tick++) {
        int y = area.y + area.height - 1 - tick * scale.lines_per_tick;
        int power = scale.low + tick * scale.decades_per_tick;
        canvas_put(canvas, rule.x, y, STYLE(FAINT), "┤");
        canvas_label(canvas, (Rect){area.x, y, area.width, 1}, ALIGN_RIGHT,
                     power ? STYLE(DIM) : BOLD(PLAIN), ticks_label(pow(10, power)).text);
    }
}

/* Where there are more layers than columns, neighbours share one. */
static Rect bar_of(Rect area, int layer, int layers)
{
    int left = layer * area.width / layers;
    return (Rect){area.x + left, area.y, MAX((layer + 1) * area.width / layers - left, 1),
                  area.height};
}

static void draw_layer_axis(Canvas *canvas, Rect foot, int layers, bool of_gradient)
{
    canvas_label(canvas, foot, ALIGN_CENTRE, STYLE(DIM), of_gradient ? "← layer" : "layer →");
    canvas_label(canvas, foot, ALIGN_LEFT, STYLE(DIM), "1");
    if (layers > 1)
        canvas_label(canvas, foot, ALIGN_RIGHT, STYLE(DIM), phrase("%d", layers).text);
}

static void draw_layers(const Charts *charts, StackId stack, Scale scale, bool of_gradient)
{
    Canvas *canvas = charts->canvas;
    Rect area = charts->areas[stack];
    int layers = charts->depth->settings.layers;
    if (area.width >= layers && area.width % layers < area.width / 3)
        area.width -= area.width % layers;
    draw_layer_axis(canvas, rect_take_bottom(&area, 1), layers, of_gradient);
    int level = area.y + area.height - 1 - (int)height_on(scale, 1);
    canvas_fill(canvas, (Rect){area.x, level, area.width, 1}, STYLE(FAINT), "┄");
    if (charts->covered) {
        draw_cover(canvas, area);
        return;
    }
    const double *sizes = sizes_of(charts, stack, of_gradient);
    Rect chosen = bar_of(area, charts->layer, layers);
    Number value = spell(sizes[charts->layer]);
    bool leftwards = 2 * charts->layer >= layers;
    Phrase text = leftwards ? phrase("%s ▼", value.text) : phrase("▼ %s", value.text);
    Rect label = {chosen.x + chosen.width / 2, area.y + area.height - 1,
                  canvas_measure(canvas, text.text), 1};
    label.x -= leftwards ? label.width - 1 : 0;
    for (int layer = 0; layer < layers; layer++) {
        Rect bar = bar_of(area, layer, layers);
        int above =
            draw_bar(canvas, bar, height_on(scale, sizes[layer]), charts_style(sizes[layer]));
        if (bar.x + bar.width > label.x && bar.x < label.x + label.width)
            label.y = MAX(MIN(label.y, above), area.y);
    }
    canvas_label(canvas, label, ALIGN_LEFT, bold(charts_style(sizes[charts->layer])), text.text);
}

void charts_draw_layers(const Charts *charts, bool of_gradient)
{
    /* The top line is kept for the chosen bar's value. */
    Rect ticks = charts->scale;
    rect_take_bottom(&ticks, 1);
    Scale scale = fit_scale(charts, of_gradient, MAX(ticks.height - 1, 2));
    draw_scale(charts->canvas, ticks, scale);
    for (StackId stack = 0; stack < charts->count; stack++)
        draw_layers(charts, stack, scale, of_gradient);
}

/* The first and the last bin take everything beyond the axis. Returns the largest count. */
static int count_values(const double *signal, int *counts, int bins)
{
    int most = 0;
    for (size_t i = 0; i < DEPTH_CELLS; i++) {
        double place = 1 + (signal[i] + (double)REACH) / (2 * REACH) * (bins - 2);
        int bin = (int)fmin(fmax(place, 0), bins - 1);
        counts[bin]++;
        most = MAX(most, counts[bin]);
    }
    return most;
}

static void draw_histogram(const Charts *charts, StackId stack)
{
    Canvas *canvas = charts->canvas;
    const Stack *of = &charts->depth->stacks[stack];
    Rect area = charts->areas[stack];
    int bar_width = 1 + area.width / (MOST_BINS / 2);
    /* An odd number, so that zero is in the middle of a bin. */
    int bins = CLAMP((area.width / bar_width - 1) | 1, 3, MOST_BINS);
    Rect caption = rect_take_top(&area, 1);
    area.width = bins * bar_width;
    Rect foot = rect_take_bottom(&area, 1);
    canvas_label(canvas, foot, ALIGN_LEFT, STYLE(DIM), phrase("≤−%d", REACH).text);
    canvas_label(canvas, foot, ALIGN_CENTRE, STYLE(DIM), "0");
    canvas_label(canvas, foot, ALIGN_RIGHT, STYLE(DIM), phrase("≥%d", REACH).text);
    if (charts->covered) {
        draw_cover(canvas, area);
        return;
    }
    int counts[MOST_BINS] = {0};
    int most = count_values(of->signal + (size_t)charts->layer * DEPTH_CELLS, counts, bins);
    Style style = charts_style(of->size[charts->layer]);
    canvas_fill(canvas, (Rect){area.x, foot.y - 1, area.width, 1}, STYLE(FAINT), "▁");
    for (int bin = 0; bin < bins; bin++)
        draw_bar(canvas, bar_of(area, bin, bins), (double)counts[bin] / most * area.height,
                 bin == 0 || bin == bins - 1 ? STYLE(WARN) : style);
    int beyond = 100 * (counts[0] + counts[bins - 1]) / DEPTH_CELLS;
    Pen pen = {canvas, caption};
    pen_write(&pen, bold(style), phrase("size %s", spell(of->size[charts->layer]).text).text);
    if (beyond > 0)
        pen_write(&pen, STYLE(WARN), phrase(", %d%% outside", beyond).text);
}

void charts_draw_histograms(const Charts *charts)
{
    for (StackId stack = 0; stack < charts->count; stack++)
        draw_histogram(charts, stack);
}
