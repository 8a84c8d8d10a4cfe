#include "draw/number_line.h"

#include "base/number.h"

#include <math.h>

enum { END_LABEL = 6 };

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
