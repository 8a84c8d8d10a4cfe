/* A bar that grows to the right. */
#ifndef NORMLAB_DRAW_BAR_H
#define NORMLAB_DRAW_BAR_H

#include "draw/canvas.h"

/* Fills that share of the line with the block, and returns the rest. Any share above 0
 * shows. */
Rect bar_draw(Canvas *canvas, Rect line, Style style, const char *block, double share);

#endif
