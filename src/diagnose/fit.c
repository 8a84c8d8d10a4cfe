#include "diagnose/fit.h"

#include "base/number.h"
#include "engine/forward.h"
#include "engine/result.h"

#include <float.h>
#include <math.h>

#define INVERSE_GOLDEN_RATIO 0.6180339887498949
#define SMALLEST_EPS 1e-30
#define LARGEST_EPS 1e12

enum { GRID_STEPS = 42, REFINEMENTS = 80, BISECTIONS = 24, FEWEST_SPARE_CELLS = 3 };

static const double usual_eps[] = {1e-5, 1e-6, 1e-3, 1e-12, 0, FLT_EPSILON};

typedef struct {
    double x, y, mean, offset, variance;
} SampledCell;

typedef struct {
    const Trial *trial;
    Candidate *candidate;
    SampledCell cells[SAMPLE_COLUMNS + 1][SAMPLE_ROWS + 1];
    size_t rows;
    double size; /* the RMS of y */
} Sample;

static void take_sample(Sample *sample)
{
    const Trial *trial = sample->trial;
    const Pass *pass = &trial->pass;
    const Settings *settings = &sample->candidate->settings;
    for (size_t r = 0; r < trial->row_count; r++) {
        size_t row = trial->rows[r];
        if (sharing_is_masked(&pass->sharing, row))
            continue;
        double count =
            (double)sharing_set_size(&pass->sharing, sharing_band_of(&pass->sharing, row));
        double correction =
            settings->variance == VARIANCE_UNBIASED && count > 1 ? count / (count - 1) : 1;
        for (size_t c = 0; c < trial->column_count; c++) {
            size_t at = row * pass->sharing.features + trial->columns[c];
            size_t set = sharing_set_of(&pass->sharing, (Cell){row, trial->columns[c]});
            SampledCell cell = {.x = pass->x[at], .y = trial->y[at], .offset = pass->x[at]};
            if (pass->normalizes) {
                cell.mean = pass->mean[set];
                cell.offset -= settings_subtract_mean(settings) ? cell.mean : 0;
                cell.variance = pass->variance[set] * correction;
            }
            sample->cells[c][sample->rows] = cell;
            sample->size += isfinite(cell.y) ? cell.y * cell.y : 0;
        }
        sample->rows++;
    }
    sample->size = sqrt(sample->size / (double)MAX(sample->rows * trial->column_count, 1));
}

/* The tolerance is slow to work out. Without it, only rms_error is filled in. */
static Fit try_eps(const Sample *sample, double eps, bool with_tolerance)
{
    const Trial *trial = sample->trial;
    Settings settings = sample->candidate->settings;
    settings.eps = eps;
    Fit fit = {.exact = with_tolerance};
    for (size_t c = 0; c < trial->column_count; c++) {
        const SampledCell *cells = sample->cells[c];
        double scale[SAMPLE_ROWS + 1];
        LineFit line = {0};
        for (size_t r = 0; r < sample->rows; r++) {
            double divisor =
                trial->pass.normalizes ? forward_divisor(&settings, cells[r].variance) : 1;
            scale[r] = divisor == 0 ? 0 : 1 / divisor;
            if (affine_is_fitted(sample->candidate->affine))
                line_fit_add(&line, cells[r].offset * scale[r], cells[r].y);
        }
        ColumnAffine column = trial_affine(trial, sample->candidate, trial->columns[c], &line);
        for (size_t r = 0; r < sample->rows; r++) {
            CellValues cell = {
                cells[r].x, cells[r].y, cells[r].mean, scale[r], cells[r].offset * scale[r],
                column};
            double expected = column.gamma * cell.x_hat + column.beta;
            double distance = value_distance(cell.y, expected);
            fit.exact = fit.exact &&
                        precision_rounds_to(&trial->evidence->output_precision, expected, cell.y);
            fit.rms_error += isinf(distance) ? sample->size * sample->size : distance * distance;
            double error_ratio = with_tolerance && distance > 0
                                     ? distance / trial_tolerance(trial, sample->candidate, cell)
                                     : 0;
            fit.error_ratio =
                error_ratio <= fit.error_ratio ? fit.error_ratio : fmin(error_ratio, INFINITY);
            fit.rms_ratio += error_ratio * error_ratio;
        }
    }
    double cells = (double)MAX(sample->rows * trial->column_count, 1);
    return (Fit){sqrt(fit.rms_error / cells), fit.error_ratio, sqrt(fit.rms_ratio / cells),
                 fit.exact};
}

/* A coarse look along the logarithm of ε, then a golden-section search around the best. */
static double best_eps(const Sample *sample)
{
    double stride = log(LARGEST_EPS / SMALLEST_EPS) / (double)GRID_STEPS;
    double best = 0;
    double least = INFINITY;
    for (int step = 0; step <= GRID_STEPS; step++) {
        double rms_error = try_eps(sample, SMALLEST_EPS * exp(step * stride), false).rms_error;
        if (rms_error < least) {
            least = rms_error;
            best = log(SMALLEST_EPS) + step * stride;
        }
    }
    double low = best - stride;
    double high = best + stride;
    for (int i = 0; i < REFINEMENTS && least < sample->size / 2; i++) {
        double left = high - INVERSE_GOLDEN_RATIO * (high - low);
        double right = low + INVERSE_GOLDEN_RATIO * (high - low);
        double left_error = try_eps(sample, exp(left), false).rms_error;
        double right_error = try_eps(sample, exp(right), false).rms_error;
        *(left_error < right_error ? &high : &low) = left_error < right_error ? right : left;
        /* An error that has stopped falling will not reach 0. */
        if (i > REFINEMENTS / 4 && fabs(left_error - right_error) < 1e-9 * left_error)
            break;
    }
    return exp((low + high) / 2);
}

bool fit_clearly_worse(Fit fit, double best_ratio, size_t cells)
{
    double ratio = fit.rms_ratio / best_ratio;
    /* With few distinct values, a fitted ε can follow the output's rounding, and look better. */
    return !fit.exact && fit.rms_ratio > 0.03 && ratio > 1.25 &&
           (double)cells * (ratio * ratio - 1) > 40;
}

bool fit_eps_is_usual(double eps)
{
    for (size_t i = 0; i < COUNT_OF(usual_eps); i++)
        if (eps == usual_eps[i])
            return true;
    return false;
}

static bool fits(const Sample *sample, double eps, double best_ratio)
{
    Fit fit = try_eps(sample, eps, true);
    return fit.error_ratio <= 1 &&
           !fit_clearly_worse(fit, best_ratio, sample->rows * sample->trial->column_count);
}

/* A usual value, or else the fitted one in as few digits as will do. */
static double simplest_eps(const Sample *sample, double fitted, double best_ratio)
{
    double own = norms[sample->candidate->settings.norm].eps;
    if (fits(sample, own, best_ratio))
        return own;
    for (size_t i = 0; i < COUNT_OF(usual_eps); i++)
        if (fits(sample, usual_eps[i], best_ratio))
            return usual_eps[i];
    for (int digits = 1; digits < DBL_DIG; digits++) {
        double rounded = fitted;
        number_parse(number_digits(fitted, digits).text, &rounded);
        if (fits(sample, rounded, best_ratio))
            return rounded;
    }
    return fitted;
}

/* Bisects between an ε that fits and an end of the range, for the last ε that still fits. */
static double eps_limit(const Sample *sample, double inside, double outside, double best_ratio)
{
    if (fits(sample, outside, best_ratio))
        return outside == SMALLEST_EPS ? 0 : INFINITY;
    for (int i = 0; i < BISECTIONS; i++) {
        double middle = sqrt(inside * outside);
        *(fits(sample, middle, best_ratio) ? &inside : &outside) = middle;
    }
    return inside;
}

static bool has_too_few_cells_to_fit(const Sample *sample)
{
    Affine affine = sample->candidate->affine;
    size_t free_per_column = affine.source == AFFINE_FIT_BOTH ? 2 : affine_is_fitted(affine);
    return free_per_column > 0 &&
           (sample->rows <= free_per_column ||
            (sample->rows - free_per_column) * sample->trial->column_count <= FEWEST_SPARE_CELLS);
}

Fit fit_candidate(const Trial *trial, Candidate *candidate)
{
    Sample sample = {.trial = trial, .candidate = candidate};
    Settings *settings = &candidate->settings;
    take_sample(&sample);
    if (has_too_few_cells_to_fit(&sample))
        return (Fit){INFINITY, INFINITY, INFINITY};
    if (!trial->pass.normalizes || trial->pass.uses_running)
        return try_eps(&sample, settings->eps, true);
    double fitted = best_eps(&sample);
    Fit best = try_eps(&sample, fitted, true);
    /* Least squares can miss by a little where some other ε is within the tolerance. */
    settings->eps = best.error_ratio < 4 ? simplest_eps(&sample, fitted, best.rms_ratio) : fitted;
    Fit fit = try_eps(&sample, settings->eps, true);
    if (fit.error_ratio <= 1) {
        candidate->eps_low =
            eps_limit(&sample, fmax(settings->eps, SMALLEST_EPS), SMALLEST_EPS, best.rms_ratio);
        candidate->eps_high =
            eps_limit(&sample, fmax(settings->eps, SMALLEST_EPS), LARGEST_EPS, best.rms_ratio);
        return fit;
    }
    /* Nothing fits. Keep the fitted ε only if it halves the error of the default. */
    Fit usual = try_eps(&sample, norms[settings->norm].eps, true);
    if (usual.rms_error > 2 * fit.rms_error)
        number_parse(number_digits(fitted, 3).text, &settings->eps);
    else
        settings->eps = norms[settings->norm].eps;
    return usual.rms_error > 2 * fit.rms_error ? fit : usual;
}
