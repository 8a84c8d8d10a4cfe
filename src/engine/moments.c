#include "engine/moments.h"

#include <math.h>
#include <string.h>

/* A pivot that is an outlier costs a factor of this many in relative error. */
enum { LONGEST_SUM = 1024 };

/* An infinite pivot would turn an infinite mean into NaN. */
static double pivot_for(double value)
{
    return isfinite(value) ? value : 0;
}

static inline Moments from_sums(Sums sums, double pivot, size_t count)
{
    double offset = sums.first / (double)count;
    Moments moments = {.count = (double)count, .mean = pivot + offset};
    if (isfinite(sums.second)) {
        double deviations = sums.second - sums.first * offset;
        moments.deviations = deviations > 0 ? deviations : 0;
        moments.squares = moments.deviations + moments.count * moments.mean * moments.mean;
    } else {
        moments.deviations = isfinite(offset) ? INFINITY : NAN;
        moments.squares = sums.second;
    }
    return moments;
}

static Moments of_short_run(const double *x, size_t count)
{
    Sums sums;
    double pivot = pivot_for(x[0]);
    kernel_sums(x, count, pivot, &sums);
    return from_sums(sums, pivot, count);
}

Moments moments_of_run(const double *x, size_t count)
{
    if (count <= LONGEST_SUM)
        return of_short_run(x, count);
    Moments moments = {0};
    for (size_t done = 0; done < count; done += LONGEST_SUM)
        moments = moments_merge(moments, of_short_run(x + done, MIN(count - done, LONGEST_SUM)));
    return moments;
}

Moments moments_of_region(const double *grid, const Sharing *sharing, Region region)
{
    Moments moments = {0};
    for (size_t row = region.rows.begin; row < region.rows.end; row++) {
        const double *run = grid + row * sharing->features + region.columns.begin;
        if (!sharing_is_masked(sharing, row))
            moments = moments_merge(moments, moments_of_run(run, range_length(region.columns)));
    }
    return moments;
}

ColumnMoments column_moments_start(size_t width, void *storage)
{
    double *doubles = memset(storage, 0, width * COLUMN_MOMENTS_DOUBLES * sizeof(double));
    return (ColumnMoments){
        .width = width,
        .sums = {.pivot = doubles, .first = doubles + width, .second = doubles + 2 * width},
        .columns = (Moments *)(doubles + 3 * width),
    };
}

void column_moments_add(ColumnMoments *moments, const double *row)
{
    if (moments->pending == 0)
        for (size_t column = 0; column < moments->width; column++)
            moments->sums.pivot[column] = pivot_for(row[column]);
    moments->waiting[moments->pending++ % COLUMN_ROWS_AT_ONCE] = row;
    if (moments->pending % COLUMN_ROWS_AT_ONCE == 0)
        kernel_add_to_columns(moments->waiting, COLUMN_ROWS_AT_ONCE, moments->width,
                              &moments->sums);
    if (moments->pending == LONGEST_SUM)
        column_moments_flush(moments);
}

void column_moments_flush(ColumnMoments *moments)
{
    const ColumnSums *sums = &moments->sums;
    kernel_add_to_columns(moments->waiting, moments->pending % COLUMN_ROWS_AT_ONCE, moments->width,
                          sums);
    for (size_t c = 0; c < moments->width && moments->pending > 0; c++) {
        Moments latest =
            from_sums((Sums){sums->first[c], sums->second[c]}, sums->pivot[c], moments->pending);
        moments->columns[c] = moments_merge(moments->columns[c], latest);
        sums->first[c] = 0;
        sums->second[c] = 0;
    }
    moments->pending = 0;
}
