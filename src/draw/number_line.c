#include "draw/number_line.h"

#include "base/number.h"

#include <math.h>

enum { END_LABEL = 6, COLUMNS_PER_TICK = 6, MOST_LABELS = 7 };

int number_line_column(const NumberLine *line, double value)
{
    double share = fmin(fmax(axis_share(line->axis, value), 0), 1);
    return line->area.x + (int)lround(share * (line->area.width - 1));
}

void number_line_span(const NumberLine *line, double from, double to, Style style,
                      const char *character)
{
    if (!isfinite(from) || !isfinite(to) || line->area.width < 1)
        return;
    int left = number_line_column(line, fmin(from, to));
    int right = number_line_column(line, fmax(from, to));
    canvas_fill(line->canvas, (Rect){left, line->area.y, right - left + 1, line->area.height},
                style, character);
}

void number_line_mark(const NumberLine *line, double value, Style style, const char *character)
{
    number_line_span(line, value, value, style, character);
}

Ticks number_line_ticks(const NumberLine *line)
{
    return ticks_along(line->axis, CLAMP(line->area.width / COLUMNS_PER_TICK, 3, MOST_LABELS));
}

void number_line_label(const NumberLine *line, Ticks ticks)
{
    int free_from = line->area.x;
    int end = line->area.x + line->area.width;
    for (int i = 0; i < ticks.count && line->area.height > 0; i++) {
        Number label = ticks_label(ticks.at[i]);
        int width = canvas_measure(line->canvas, label.text);
        int x = CLAMP(number_line_column(line, ticks.at[i]) - width / 2, line->area.x, end - width);
        if (x < free_from || x + width > end)
            continue;
        canvas_put(line->canvas, x, line->area.y, STYLE(DIM), label.text);
        free_from = x + width + 1;
    }
}

double number_line_reach(const Dots *dots)
{
    double reach = 0;
    for (size_t i = 0; i < dots->count; i++)
        reach = isfinite(dots->at[i]) ? fmax(reach, fabs(dots->at[i])) : reach;
    return reach;
}

static void draw_dot(Canvas *canvas, Rect line, double share, Style style, const char *dot)
{
    int half = (line.width - 1) / 2;
    if (isfinite(share))
        canvas_put(canvas, line.x + half + (int)lround(CLAMP(share, -1, 1) * half), line.y, style,
                   dot);
}

void number_line_draw(Canvas *canvas, Rect line, const Dots *dots, double reach, Style style)
{
    if (line.height == 0)
        return;
    line.height = 1;
    reach = reach > 0 ? reach : 1;
    canvas_label(canvas, rect_take_left(&line, END_LABEL), ALIGN_RIGHT, STYLE(DIM),
                 phrase("%s ", number_fit(-reach, END_LABEL - 1, reach).text).text);
    Rect axis = rect_take_left(&line, ((line.width - END_LABEL - 1) | 1));
    canvas_label(canvas, line, ALIGN_LEFT, STYLE(DIM),
                 phrase(" %s", number_fit(reach, END_LABEL - 1, reach).text).text);
    canvas_fill(canvas, axis, STYLE(DIM), "─");
    draw_dot(canvas, axis, 0, STYLE(DIM), "┼");
    for (size_t i = 0; i < dots->count; i++)
        draw_dot(canvas, axis, dots->at[i] / reach, style, "●");
    draw_dot(canvas, axis, dots->marked / reach, BOLD(WARN), canvas->ascii ? "@" : "◉");
}
