/* What is said about the grid, in falling order of importance. */
#ifndef NORMLAB_VIEWS_GRID_REMARKS_H
#define NORMLAB_VIEWS_GRID_REMARKS_H

#include "views/grid/grid.h"

typedef struct {
    Phrase text;
    Style style;
} Remark;

typedef struct {
    Remark at[MOST_NOTES + 3];
    size_t count;
} Remarks;

/* What has come in the norm's way, and the statistics of a set that no margin holds. */
Remarks remarks_on_result(const Grid *grid, const Session *session);
/* The PyTorch layer, and the settings that it does not show. */
Remarks remarks_on_layer(const Session *session, int width);
int remarks_count_lines(const Canvas *canvas, const Remarks *remarks, int width);
/* Leaves out any that does not fit whole. */
void remarks_draw(Canvas *canvas, Rect area, const Remarks *remarks);

#endif
