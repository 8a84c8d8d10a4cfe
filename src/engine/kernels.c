#include "engine/kernels.h"

#include "base/vectorize.h"

static inline double add_lanes(const double lane[LANES])
{
    return ((lane[0] + lane[4]) + (lane[2] + lane[6])) +
           ((lane[1] + lane[5]) + (lane[3] + lane[7]));
}

KERNEL kernel_sums_loop(const double *restrict x, size_t count, double pivot, Sums *sums)
{
    double first[LANES] = {0};
    double second[LANES] = {0};
    size_t whole = count - count % LANES;
    for (size_t i = 0; i < whole; i += LANES) {
#pragma omp simd
        for (size_t lane = 0; lane < LANES; lane++) {
            double offset = x[i + lane] - pivot;
            first[lane] += offset;
            second[lane] += offset * offset;
        }
    }
    Sums total = {add_lanes(first), add_lanes(second)};
    for (size_t i = whole; i < count; i++) {
        total.first += x[i] - pivot;
        total.second += (x[i] - pivot) * (x[i] - pivot);
    }
    *sums = total;
}
VECTORIZED(kernel_sums, (const double *x, size_t count, double pivot, Sums *sums),
           (x, count, pivot, sums))

KERNEL kernel_add_to_columns_loop(const double *x, size_t count, const ColumnSums *given)
{
    ColumnSums sums = *given;
#pragma omp simd
    for (size_t i = 0; i < count; i++) {
        double offset = x[i] - sums.pivot[i];
        sums.first[i] += offset;
        sums.second[i] += offset * offset;
    }
}
VECTORIZED(kernel_add_to_columns, (const double *x, size_t count, const ColumnSums *sums),
           (x, count, sums))

KERNEL kernel_normalize_loop(const Row *given, double *y)
{
    Row row = *given; /* a copy, which no store below can alias */
    if (row.width == 1) {
#pragma omp simd
        for (size_t i = 0; i < row.blocks; i++)
            y[i] = (row.x[i] - row.centre[i]) * row.scale[i] * row.gamma[i] + row.beta[i];
        return;
    }
    for (size_t block = 0; block < row.blocks; block++) {
        double centre = row.centre[block];
        double scale = row.scale[block];
#pragma omp simd
        for (size_t i = block * row.width; i < (block + 1) * row.width; i++)
            y[i] = (row.x[i] - centre) * scale * row.gamma[i] + row.beta[i];
    }
}
VECTORIZED(kernel_normalize, (const Row *row, double *y), (row, y))

KERNEL gather_cell(const Row *row, const RowGradient *gradient, size_t i, double x_hat,
                   double *level, double *slope)
{
    double dy = gradient->dy[i];
    double g = dy * row->gamma[i];
    *level += g;
    *slope += g * x_hat;
    gradient->dgamma[i] += dy * x_hat;
    gradient->dbeta[i] += dy;
}

KERNEL kernel_gather_gradient_loop(const Row *given, const RowGradient *given_gradient)
{
    Row row = *given;
    RowGradient gradient = *given_gradient;
    if (row.width == 1) {
#pragma omp simd
        for (size_t i = 0; i < row.blocks; i++)
            gather_cell(&row, &gradient, i, (row.x[i] - row.centre[i]) * row.scale[i],
                        &gradient.level[i], &gradient.slope[i]);
        return;
    }
    for (size_t block = 0; block < row.blocks; block++) {
        double level[LANES] = {0};
        double slope[LANES] = {0};
        double centre = row.centre[block];
        double scale = row.scale[block];
        size_t i = block * row.width;
        size_t end = i + row.width;
        for (; i + LANES <= end; i += LANES) {
#pragma omp simd
            for (size_t lane = 0; lane < LANES; lane++)
                gather_cell(&row, &gradient, i + lane, (row.x[i + lane] - centre) * scale,
                            &level[lane], &slope[lane]);
        }
        gradient.level[block] += add_lanes(level);
        gradient.slope[block] += add_lanes(slope);
        for (; i < end; i++)
            gather_cell(&row, &gradient, i, (row.x[i] - centre) * scale, &gradient.level[block],
                        &gradient.slope[block]);
    }
}
VECTORIZED(kernel_gather_gradient, (const Row *row, const RowGradient *gradient), (row, gradient))

KERNEL kernel_spread_gradient_loop(const Row *given, const RowGradient *given_gradient)
{
    Row row = *given;
    RowGradient gradient = *given_gradient;
    if (row.width == 1) {
#pragma omp simd
        for (size_t i = 0; i < row.blocks; i++) {
            double along = gradient.slope[i] * (row.x[i] - gradient.mean[i]);
            gradient.dx[i] =
                (gradient.dy[i] * row.gamma[i] - gradient.level[i] - along) * row.scale[i];
        }
        return;
    }
    for (size_t block = 0; block < row.blocks; block++) {
        double level = gradient.level[block];
        double slope = gradient.slope[block];
        double mean = gradient.mean[block];
        double scale = row.scale[block];
#pragma omp simd
        for (size_t i = block * row.width; i < (block + 1) * row.width; i++)
            gradient.dx[i] =
                (gradient.dy[i] * row.gamma[i] - level - slope * (row.x[i] - mean)) * scale;
    }
}
VECTORIZED(kernel_spread_gradient, (const Row *row, const RowGradient *gradient), (row, gradient))
