#include "draw/bar.h"

#include <math.h>

Rect bar_draw(Canvas *canvas, Rect line, Style style, const char *block, double share)
{
    int columns = share > 0 ? (int)fmax(round(fmin(share, 1) * line.width), 1) : 0;
    canvas_fill(canvas, rect_take_left(&line, columns), style, block);
    return line;
}
