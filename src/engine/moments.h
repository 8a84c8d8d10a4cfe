/* Means and variances that stay accurate where the mean dwarfs the spread, as in 1e8 + noise.
 *
 * Values are summed as offsets from a pivot, which is one of them, so nothing large is left to
 * cancel and equal values have a variance of exactly 0. Long sums are cut into short ones, whose
 * results are merged. */
#ifndef NORMLAB_ENGINE_MOMENTS_H
#define NORMLAB_ENGINE_MOMENTS_H

#include "engine/kernels.h"
#include "engine/sharing.h"

#include <math.h>

typedef struct {
    double count, mean;
    double deviations; /* Σ (x − mean)² */
    double squares;    /* Σ x² */
} Moments;

Moments moments_of_run(const double *x, size_t count);
/* Skips masked rows. */
Moments moments_of_region(const double *grid, const Sharing *sharing, Region region);

static inline Moments moments_merge(Moments a, Moments b)
{
    if (a.count == 0 || b.count == 0)
        return a.count == 0 ? b : a;
    double gap = b.mean - a.mean;
    double weight = b.count / (a.count + b.count);
    return (Moments){
        .count = a.count + b.count,
        .mean = isfinite(gap) ? a.mean + gap * weight : a.mean + b.mean,
        .deviations = a.deviations + b.deviations + gap * gap * a.count * weight,
        .squares = a.squares + b.squares,
    };
}

/* These two divide by the count, and are 0 for no values. */
static inline double moments_std(Moments moments)
{
    return moments.count > 0 ? sqrt(moments.deviations / moments.count) : 0;
}

static inline double moments_rms(Moments moments)
{
    return moments.count > 0 ? sqrt(moments.squares / moments.count) : 0;
}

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
