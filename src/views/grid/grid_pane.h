/* Drawing one grid: its header, its labels, its cells and its margins. */
#ifndef NORMLAB_VIEWS_GRID_GRID_PANE_H
#define NORMLAB_VIEWS_GRID_GRID_PANE_H

#include "views/grid/grid.h"
#include "views/grid/grid_layout.h"

void grid_pane_draw(Canvas *canvas, const GridLayout *layout, const Grid *grid,
                    const Session *session, bool output);
/* Where the output would show the samples that are not in the batch. */
Rect grid_pane_vacant_area(const GridLayout *layout, const Session *session);

#endif
