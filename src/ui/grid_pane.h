/* Drawing one grid: its header, its labels, its cells and its margins. */
#ifndef NORMLAB_UI_GRID_PANE_H
#define NORMLAB_UI_GRID_PANE_H

#include "ui/grid_layout.h"

void grid_pane_draw(Canvas *canvas, const GridLayout *layout, const App *app, bool output);
/* Where the output would show the samples that are not in the batch. */
Rect grid_pane_vacant_area(const GridLayout *layout, const App *app);

#endif
