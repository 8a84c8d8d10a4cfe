/* Line plots with labelled axes. Lines are drawn in Braille dots, or in ASCII with their marks. */
#ifndef NORMLAB_DRAW_PLOT_H
#define NORMLAB_DRAW_PLOT_H

#include "draw/canvas.h"

typedef struct {
    double low, high;
    bool logarithmic;
} Axis;

typedef struct {
    Canvas *canvas;
    Rect area; /* inside the axes */
    Axis x, y;
} Plot;

typedef struct {
    const char *mark; /* one character, which names the line where there is no colour */
    int index;        /* chooses its colour, and staggers its marks */
    bool marks_points;
} Series;

/* Widens the axis to take in a value that it can show. Start from PLOT_EMPTY_AXIS. */
void plot_include(Axis *axis, double value);
#define PLOT_EMPTY_AXIS(is_logarithmic) ((Axis){INFINITY, -INFINITY, is_logarithmic})

/* Draws the title and the axes. */
Plot plot_begin(Canvas *canvas, Rect area, const char *title, const char *x_name, Axis x, Axis y);
/* Values off the top are drawn along it, and NaN breaks the line. */
void plot_line(const Plot *plot, Series series, const double *x, const double *y, size_t count);
/* Follows every plot_line, so that no line covers another's marks. */
void plot_marks(const Plot *plot, Series series, const double *x, const double *y, size_t count);
Style plot_style(int index);

#endif
