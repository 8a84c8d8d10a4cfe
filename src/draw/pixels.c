#include "draw/pixels.h"

#include <math.h>

/* Two pixels this far apart are an edge, which an average would blur. */
#define EDGE 0.3

bool pixels_have_inks(const Canvas *canvas)
{
    return canvas->colours == COLOURS_256 && !canvas->ascii;
}

void pixels_put_inks(Canvas *canvas, int x, int y, Ink upper, Ink lower)
{
    if (upper == lower)
        canvas_put(canvas, x, y, (Style){.paper = upper}, " ");
    else if (lower == INK_PLAIN)
        canvas_put(canvas, x, y, (Style){.ink = upper}, "▀");
    else
        canvas_put(canvas, x, y, (Style){.ink = lower, .paper = upper}, "▄");
}

static int step_of(double grey, int steps)
{
    return (int)CLAMP(grey * steps, 0, steps - 1);
}

void pixels_put_greys(Canvas *canvas, int x, int y, double upper, double lower)
{
    static const char *const blocks[] = {" ", "·", "░", "▒", "▓", "█", "█"};
    static const char *const letters[COUNT_OF(blocks)] = {" ", ".", ":", "+", "#", "@", "@"};
    if (pixels_have_inks(canvas)) {
        pixels_put_inks(canvas, x, y, (Ink)(INK_GREY + step_of(upper, GREY_INKS)),
                        (Ink)(INK_GREY + step_of(lower, GREY_INKS)));
        return;
    }
    const char *shade =
        (canvas->ascii ? letters : blocks)[step_of((upper + lower) / 2, COUNT_OF(blocks))];
    if (fabs(upper - lower) > EDGE)
        shade = canvas->ascii ? (upper > lower ? "\"" : "a") : (upper > lower ? "▀" : "▄");
    canvas_put(canvas, x, y, STYLE(PLAIN), shade);
}
