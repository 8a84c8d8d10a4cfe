/* Showing a value's sign and size: by colour, and for terminals without it, by a symbol. */
#ifndef NORMLAB_DRAW_HEAT_H
#define NORMLAB_DRAW_HEAT_H

#include "draw/canvas.h"

/* Heat is logarithmic above `knee`, so that one loud sample does not wash out the others. */
typedef struct {
    double knee, top;
} HeatScale;

/* A scale for rows of these sizes. */
HeatScale heat_scale(const double *row_rms, size_t rows);
Style heat_style(HeatScale scale, double value, bool lit);
/* One ASCII character. */
const char *heat_symbol(HeatScale scale, double value);
/* A strip of all the colours, with the values at its ends. */
void heat_legend(Pen *pen, HeatScale scale);

#endif
