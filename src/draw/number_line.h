/* A set's values as dots on a line. */
#ifndef NORMLAB_DRAW_NUMBER_LINE_H
#define NORMLAB_DRAW_NUMBER_LINE_H

#include "draw/canvas.h"

enum { NUMBER_LINE_MOST_DOTS = 4096 };

typedef struct {
    double at[NUMBER_LINE_MOST_DOTS];
    size_t count;
    bool sampled;  /* the set has more cells than these */
    double marked; /* the cursor's value, or NaN */
} Dots;

/* The largest finite size among the dots. */
double number_line_reach(const Dots *dots);
/* The line runs from −reach to reach, and is labelled at both ends. */
void number_line_draw(Canvas *canvas, Rect line, const Dots *dots, double reach, Style style);

#endif
