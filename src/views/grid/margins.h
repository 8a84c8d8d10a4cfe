/* The statistics beside and below a pane. The input's are those that the formula takes; of the
 * output's, those that the norm controls are bright, and the others quiet. */
#ifndef NORMLAB_VIEWS_GRID_MARGINS_H
#define NORMLAB_VIEWS_GRID_MARGINS_H

#include "views/grid/grid.h"

void grid_margins_draw(const Drawing *d);

#endif
