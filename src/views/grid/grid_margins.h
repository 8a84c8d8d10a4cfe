/* The statistics beside and below a grid, and the check marks on those that the norm pins. */
#ifndef NORMLAB_VIEWS_GRID_GRID_MARGINS_H
#define NORMLAB_VIEWS_GRID_GRID_MARGINS_H

#include "views/grid/grid_drawing.h"

void grid_margins_draw_heads(const Drawing *d, int y);
void grid_margins_draw_row(const Drawing *d, size_t row, int y);
/* Comes last, since its corner explains the check marks that have been drawn. */
void grid_margins_draw_footer(const Drawing *d, int y);

#endif
