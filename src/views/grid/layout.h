/* Fitting the grid into an area: how large the cells are, which part of the tensor shows, and what
 * gives way when there is not room for everything. */
#ifndef NORMLAB_VIEWS_GRID_LAYOUT_H
#define NORMLAB_VIEWS_GRID_LAYOUT_H

#include "views/grid/grid.h"

/* The lines that the words around the grid would like. */
typedef struct {
    int working; /* the formula or the code */
    int remarks, footnotes;
} Wishes;

GridLayout grid_layout(const Canvas *canvas, Rect area, const Session *session, Wishes wishes);

#endif
