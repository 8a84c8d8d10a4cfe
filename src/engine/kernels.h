/* The inner loops, each over one contiguous row. All of the engine's tuning is here. */
#ifndef NORMLAB_ENGINE_KERNELS_H
#define NORMLAB_ENGINE_KERNELS_H

#include "base/common.h"

typedef struct {
    double first;  /* Σ (x − pivot) */
    double second; /* Σ (x − pivot)² */
} Sums;

/* The same sums, for many columns at once. */
typedef struct {
    double *pivot, *first, *second;
} ColumnSums;

/* One row, and what its sets know. The row is `blocks` runs of `width` cells. */
typedef struct {
    size_t blocks, width;
    const double *x, *gamma, *beta; /* per cell */
    const double *centre, *scale;   /* per block: x̂ = (x − centre) · scale */
} Row;

/* The backward pass's share of the same row. With g = γ·dy: */
typedef struct {
    const double *dy;
    double *dx, *dgamma, *dbeta; /* per cell */
    const double *mean;          /* per block: what the variance was measured around */
    double *level, *slope;       /* per block: first Σ g and Σ g·x̂, then the parts to remove */
} RowGradient;

void kernel_sums(const double *x, size_t count, double pivot, Sums *sums);
/* Takes several rows at once, so that each sum is loaded and stored once for all of them. */
enum { COLUMN_ROWS_AT_ONCE = 4 };
void kernel_add_to_columns(const double *const *rows, size_t row_count, size_t width,
                           const ColumnSums *sums);
/* On some processors a row that memcpy wrote is slow to read back at once. */
void kernel_copy(const double *x, size_t count, double *y);
/* y = γ·x̂ + β */
void kernel_normalize(const Row *row, double *y);
/* Adds the row to level, slope, dgamma and dbeta. */
void kernel_gather_gradient(const Row *row, const RowGradient *gradient);
/* dx = (g − level − slope·(x − mean)) · scale */
void kernel_spread_gradient(const Row *row, const RowGradient *gradient);

#endif
