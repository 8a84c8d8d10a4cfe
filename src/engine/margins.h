/* The statistics in the margins of a grid: of each row, and of each column. The std divides by d.
 * Columns skip masked rows. */
#ifndef NORMLAB_ENGINE_MARGINS_H
#define NORMLAB_ENGINE_MARGINS_H

#include "base/memory.h"
#include "engine/sharing.h"

typedef struct {
    double *row_mean, *row_std, *row_rms;
    double *col_mean, *col_std;
    Doubles storage, scratch;
} Margins;

/* Gives a row of the grid. It may compute the row, which is then measured while still in the
 * cache. It is called once for each row, from several threads. */
typedef const double *RowSource(void *context, size_t row);

/* The rows are cut into this many equal parts, and each part is gone through in order. */
size_t margins_tasks(const Sharing *sharing);
bool margins_measure(Margins *margins, const Sharing *sharing, RowSource *source, void *context,
                     Error *error);
/* The same, for a grid that is already in memory. */
bool margins_of_grid(Margins *margins, const Sharing *sharing, const double *grid, Error *error);
void margins_free(Margins *margins);

#endif
