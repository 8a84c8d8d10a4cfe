/* A pane's values as dots, on an axis that all its lines share, so that length shows size. A line
 * is a row where the sets lie in rows, and else a set. */
#ifndef NORMLAB_VIEWS_GRID_DOTS_H
#define NORMLAB_VIEWS_GRID_DOTS_H

#include "views/grid/grid.h"

void grid_dots_draw_beside(const Drawing *d);
/* The same across the whole width, with the axis numbered. */
void grid_dots_draw_below(const Drawing *d, Rect area);

/* Sets the dots sliding if the norm has changed. */
bool grid_dots_follow(Slide *slide, const Session *session, Error *error);
void grid_dots_slide(Slide *slide, double seconds);

#endif
