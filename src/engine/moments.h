/* Means and variances that stay accurate where the mean dwarfs the spread, as in 1e8 + noise.
 *
 * Values are summed as offsets from a pivot, which is one of them, so nothing large is left to
 * cancel and equal values have a variance of exactly 0. Long sums are cut into short ones, whose
 * results are merged. */
#ifndef NORMLAB_ENGINE_MOMENTS_H
#define NORMLAB_ENGINE_MOMENTS_H

#include "engine/kernels.h"
#include "engine/sharing.h"

typedef struct {
    double count, mean;
    double deviations; /* Σ (x − mean)² */
    double squares;    /* Σ x² */
} Moments;

Moments moments_of_run(const double *x, size_t count);
/* Skips masked rows. */
Moments moments_of_region(const double *grid, const Sharing *sharing, Region region);
Moments moments_merge(Moments a, Moments b);
/* Both divide by the count, and are 0 for no values. */
double moments_std(Moments moments);
double moments_rms(Moments moments);

/* The moments of each column of the rows that it is shown, which must last until the next flush. */
typedef struct {
    size_t width, pending;
    const double *waiting[COLUMN_ROWS_AT_ONCE];
    ColumnSums sums;
    Moments *columns; /* complete after column_moments_flush */
} ColumnMoments;

enum { COLUMN_MOMENTS_DOUBLES = 3 + sizeof(Moments) / sizeof(double) };

/* `storage` holds COLUMN_MOMENTS_DOUBLES doubles a column. */
ColumnMoments column_moments_start(size_t width, void *storage);
void column_moments_add(ColumnMoments *moments, const double *row);
void column_moments_flush(ColumnMoments *moments);

#endif
