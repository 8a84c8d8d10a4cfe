/* A pane's head, labels and cells, and the rows of γ and β. */
#ifndef NORMLAB_VIEWS_GRID_CELLS_H
#define NORMLAB_VIEWS_GRID_CELLS_H

#include "views/grid/grid.h"

void grid_cells_draw(const Drawing *d);
void grid_cells_draw_parameters(const Drawing *d);

#endif
