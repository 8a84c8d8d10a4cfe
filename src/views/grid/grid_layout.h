/* Fitting the two grids into an area: how large the cells are, which part of the tensor shows, and
 * what gives way when there is not room for everything. */
#ifndef NORMLAB_VIEWS_GRID_GRID_LAYOUT_H
#define NORMLAB_VIEWS_GRID_GRID_LAYOUT_H

#include "draw/canvas.h"
#include "session/session.h"

enum { GRID_FOOTER_LINES = 2 };

/* One of the two grids. */
typedef struct {
    Rect area;
    int label_width; /* 0: it borrows the labels of the grid on its left */
    int statistics;  /* columns in its right margin */
    bool has_footer; /* the statistics of the columns */
} GridPane;

typedef struct {
    GridPane input, output;
    Range rows, columns;
    int sample_width; /* the part of a label that names the sample */
    int cell_width, cell_height, digits, statistic_width;
    bool side_by_side;
    bool has_parameters; /* the γ and β rows */
    int rules;           /* lines between devices; without them, a border is an underline */
    bool has_formula;
    Rect below; /* what is left for the formula and the remarks */
} GridLayout;

/* Lines that the remarks would like, in falling order of need. */
typedef struct {
    int vital, urgent;
} RemarkLines;

GridLayout grid_layout(const Canvas *canvas, Rect area, const Session *session,
                       RemarkLines remarks);

#endif
