#include "engine/survey.h"

#include <math.h>
#include <string.h>

static double more_extreme(double a, double b)
{
    return isnan(a) || fabs(a) >= fabs(b) ? a : b;
}

static void rank_features(Survey *survey, double *sizes, size_t columns)
{
    survey->top_count = MIN(columns, SURVEY_TOP_FEATURES);
    for (size_t place = 0; place < survey->top_count; place++) {
        size_t best = 0;
        for (size_t column = 0; column < columns; column++)
            best = sizes[column] > sizes[best] ? column : best;
        survey->top_features[place] = best;
        survey->top_sizes[place] = sizes[best];
        sizes[best] = -1;
    }
}

static void scan(Survey *survey, const double *grid, Cell size, double *feature_sizes)
{
    double largest = -1;
    for (size_t row = 0; row < size.row; row++) {
        double *patch = survey->map.at + row * survey->rows / size.row * survey->columns;
        /* Steps to the next patch without a division: (column × map columns) % grid columns. */
        size_t remainder = 0;
        for (size_t column = 0; column < size.column; column++) {
            double x = grid[row * size.column + column];
            *patch = more_extreme(*patch, x);
            remainder += survey->columns;
            if (remainder >= size.column) {
                remainder -= size.column;
                patch++;
            }
            if (!isfinite(x)) {
                if (survey->non_finite++ == 0)
                    survey->first_non_finite = (Cell){row, column};
                continue;
            }
            survey->low = MIN(survey->low, x);
            survey->high = MAX(survey->high, x);
            feature_sizes[column] = MAX(feature_sizes[column], fabs(x));
            if (fabs(x) > largest) {
                largest = fabs(x);
                survey->largest = (Cell){row, column};
            }
        }
    }
    size_t finite = size.row * size.column - survey->non_finite;
    if (!finite)
        survey->low = survey->high = 0;
}

static void count_bins(Survey *survey, const double *grid, size_t cells)
{
    /* Halves, so that the span of huge values does not overflow. */
    double half_span = survey->high / 2 - survey->low / 2;
    for (size_t i = 0; i < cells; i++) {
        double place = half_span > 0 ? (grid[i] / 2 - survey->low / 2) / half_span : 0.5;
        if (isfinite(grid[i]))
            survey->bins[(size_t)MIN(place * SURVEY_BINS, SURVEY_BINS - 1)]++;
    }
}

bool survey_measure(Survey *survey, const double *grid, size_t rows, size_t columns, Error *error)
{
    *survey = (Survey){.rows = MIN(rows, SURVEY_MAP_SIDE),
                       .columns = MIN(columns, SURVEY_MAP_SIDE),
                       .map = survey->map,
                       .low = INFINITY,
                       .high = -INFINITY};
    size_t patches = survey->rows * survey->columns;
    if (!doubles_reserve(&survey->map, patches + columns, error))
        return false;
    doubles_fill(survey->map.at, patches + columns, 0);
    scan(survey, grid, (Cell){rows, columns}, survey->map.at + patches);
    rank_features(survey, survey->map.at + patches, columns);
    count_bins(survey, grid, rows * columns);
    return true;
}

double survey_extreme(const Survey *survey, Region region)
{
    double extreme = 0;
    for (size_t row = region.rows.begin; row < region.rows.end; row++)
        for (size_t column = region.columns.begin; column < region.columns.end; column++)
            extreme = more_extreme(extreme, survey->map.at[row * survey->columns + column]);
    return extreme;
}

void survey_free(Survey *survey)
{
    doubles_free(&survey->map);
}
