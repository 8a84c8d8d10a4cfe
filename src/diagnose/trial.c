#include "diagnose/trial.h"

#include "engine/compute.h"
#include "engine/forward.h"
#include "engine/result.h"

#include <math.h>

/* How many roundings a correct implementation may be off by. */
#define ROUNDINGS_ALLOWED 4
#define FP64_NOISE 2e-14
/* A cap, relative to the output, or every candidate would match very imprecise data. */
#define LARGEST_TOLERANCE 0.05

bool trial_start(Trial *trial, const Evidence *evidence, Shape shape, Error *error)
{
    trial->evidence = evidence;
    trial->shape = shape;
    trial->x = evidence->input;
    trial->y = evidence->output;
    if (shape_is_in_grid_order(&shape))
        return true;
    size_t cells = shape_cells(&shape);
    if (!doubles_reserve(&trial->arranged, 2 * cells, error))
        return false;
    shape_to_grid_order(&shape, evidence->input, trial->arranged.at);
    shape_to_grid_order(&shape, evidence->output, trial->arranged.at + cells);
    trial->x = trial->arranged.at;
    trial->y = trial->arranged.at + cells;
    return true;
}

void trial_free(Trial *trial)
{
    doubles_free(&trial->arranged);
    pass_free(&trial->pass);
}

static bool run(Trial *trial, Settings settings, const Candidate *candidate, Error *error)
{
    Experiment experiment = {.shape = trial->shape,
                             .data = trial->x,
                             .lengths = trial->evidence->lengths,
                             .settings = settings};
    if (candidate) {
        experiment.gamma = candidate->gamma;
        experiment.beta = candidate->beta;
    }
    if (!pass_prepare(&trial->pass, &experiment, error))
        return false;
    compute_statistics(&trial->pass);
    return true;
}

/* Evenly spaced indexes, and `extra` too. */
static size_t pick_evenly(size_t *chosen, size_t most, size_t total, size_t extra)
{
    size_t count = MIN(most, total);
    bool has_extra = false;
    for (size_t i = 0; i < count; i++) {
        /* The offset keeps a regular stride from always landing on the same position. */
        Range part = range_part(total, count, i);
        chosen[i] = part.begin + i % range_length(part);
        has_extra |= chosen[i] == extra;
    }
    chosen[count] = extra;
    return count + !has_extra;
}

bool trial_measure(Trial *trial, Settings settings, Error *error)
{
    if (!run(trial, settings, NULL, error))
        return false;
    /* ε shows best in the set with the least variance. */
    const Pass *pass = &trial->pass;
    size_t least_varying = 0;
    for (size_t set = 0; pass->normalizes && set < sharing_sets(&pass->sharing); set++)
        if (pass->variance[set] > 0 && !(pass->variance[least_varying] > 0 &&
                                         pass->variance[least_varying] <= pass->variance[set]))
            least_varying = set;
    Region region = sharing_region(&pass->sharing, least_varying);
    trial->row_count = pick_evenly(trial->rows, SAMPLE_ROWS, pass->sharing.rows, region.rows.begin);
    trial->column_count =
        pick_evenly(trial->columns, SAMPLE_COLUMNS, pass->sharing.features, region.columns.begin);
    return true;
}

/* A printed input is uncertain too, unless it is so short that it was probably typed. */
static double given_error(const Precision *precision, double value)
{
    return precision->decimals >= 3 && precision->digits < 15
               ? precision_printing_error(precision, value)
               : 0;
}

double trial_tolerance(const Trial *trial, const Candidate *candidate, CellValues cell)
{
    const Evidence *evidence = trial->evidence;
    const Precision *out = &evidence->output_precision;
    double storage = fmax(dtype_roundoff(out->dtype), dtype_roundoff(candidate->settings.dtype));
    double arithmetic =
        ROUNDINGS_ALLOWED * (storage > FP64_NOISE ? dtype_roundoff(DTYPE_FP32) : FP64_NOISE);
    double gamma = fabs(cell.column.gamma);
    double x_hat = fabs(cell.x_hat);
    double fitted = affine_is_fitted(candidate->affine);
    /* A fitted γ can be any size, so there the output's own size is the measure. */
    double sizes =
        fitted != 0 ? fabs(cell.y) + cell.column.size : gamma * x_hat + fabs(cell.column.beta);
    double x_size = fabs(cell.x) + fabs(cell.mean);
    double input_error =
        arithmetic * x_size + given_error(&evidence->input_precision, x_size) * (2 + x_hat);
    double tolerance = (ROUNDINGS_ALLOWED * storage + 2 * arithmetic) * sizes +
                       gamma * cell.scale * input_error * (1 + fitted);
    if (candidate->affine.source != AFFINE_NONE && !affine_fits_gamma(candidate->affine))
        tolerance += given_error(&evidence->gamma_precision, gamma) * (x_hat + fitted) +
                     given_error(&evidence->beta_precision, cell.column.beta);
    double subnormal = ldexp(1, dtypes[out->dtype].min_exponent + 1 - dtypes[out->dtype].digits);
    return fmin(tolerance, LARGEST_TOLERANCE * (sizes + (1 - fitted) * gamma)) +
           (1.01 + 2 * fitted) * precision_printing_error(out, fmax(fabs(cell.y), fitted * sizes)) +
           subnormal;
}

void line_fit_add(LineFit *fit, double x_hat, double y)
{
    if (!isfinite(x_hat) || !isfinite(y))
        return;
    double dx = x_hat - fit->x;
    double dy = y - fit->y;
    fit->count++;
    fit->x += dx / fit->count;
    fit->y += dy / fit->count;
    fit->xx += dx * (x_hat - fit->x);
    fit->xy += dx * (y - fit->y);
    fit->yy += dy * (y - fit->y);
}

ColumnAffine trial_affine(const Trial *trial, const Candidate *candidate, size_t column,
                          const LineFit *fit)
{
    const Evidence *evidence = trial->evidence;
    AffineSource source = candidate->affine.source;
    ColumnAffine affine = {.gamma = 1,
                           .size = sqrt(fit->yy / fmax(fit->count, 1) + fit->y * fit->y)};
    double squares = fit->xx + fit->count * fit->x * fit->x;
    if (source == AFFINE_FIT_BOTH && fit->xx > 0)
        affine.gamma = fit->xy / fit->xx;
    else if (source == AFFINE_FIT_GAMMA && squares > 0)
        affine.gamma = (fit->xy + fit->count * fit->x * fit->y) / squares;
    else if ((source == AFFINE_GIVEN || source == AFFINE_FIT_BETA) && evidence->gamma)
        affine.gamma = evidence->gamma[column] + candidate->affine.gamma_offset;

    if (source == AFFINE_FIT_BOTH || source == AFFINE_FIT_BETA)
        affine.beta = fit->y - affine.gamma * fit->x;
    else if (source == AFFINE_GIVEN && evidence->beta && settings_use_beta(&candidate->settings))
        affine.beta = evidence->beta[column];
    return affine;
}

/* Sets the candidate's γ and β, and returns them by column; NULL on failure. */
static ColumnAffine *choose_affine(const Trial *trial, Candidate *candidate, Pool *memory,
                                   Error *error)
{
    const Pass *pass = &trial->pass;
    size_t features = trial->shape.features;
    candidate->gamma = pool_adopt(memory, memory_try(2 * features, sizeof(double), error));
    LineFit *fits = pool_adopt(memory, memory_try(features, sizeof *fits, error));
    ColumnAffine *columns = pool_adopt(memory, memory_try(features, sizeof *columns, error));
    if (!candidate->gamma || !fits || !columns)
        return NULL;
    candidate->beta = candidate->gamma + features;
    for (size_t column = 0; column < features; column++)
        fits[column] = (LineFit){0};
    for (size_t row = 0; affine_is_fitted(candidate->affine) && row < pass->sharing.rows; row++) {
        if (sharing_is_masked(&pass->sharing, row))
            continue;
        compute_row(pass, row, candidate->gamma);
        for (size_t column = 0; column < features; column++)
            line_fit_add(&fits[column], candidate->gamma[column],
                         trial->y[row * features + column]);
    }
    for (size_t column = 0; column < features; column++) {
        columns[column] = trial_affine(trial, candidate, column, &fits[column]);
        candidate->gamma[column] = columns[column].gamma;
        candidate->beta[column] = columns[column].beta;
    }
    return columns;
}

static void record_cell_error(const Trial *trial, Candidate *candidate, const ColumnAffine *columns,
                              Cell cell, size_t index)
{
    const Pass *pass = &trial->pass;
    const size_t *lengths = trial->evidence->lengths;
    size_t at = cell.row * trial->shape.features + cell.column;
    size_t set = sharing_set_of(&pass->sharing, cell);
    CellValues values = {.x = trial->x[at],
                         .y = trial->y[at],
                         .x_hat = forward_normalized(pass, cell),
                         .column = columns[cell.column]};
    if (pass->normalizes) {
        values.mean = pass->mean[set];
        values.scale = pass->scale[set];
    }
    double expected = forward_cell(pass, cell);
    double distance = value_distance(values.y, expected);
    if (distance == 0)
        return;
    double error_ratio =
        isinf(distance) ? distance : distance / trial_tolerance(trial, candidate, values);
    error_ratio = isnan(error_ratio) ? INFINITY : error_ratio;
    candidate->error_ratio = fmax(candidate->error_ratio, error_ratio);
    candidate->rms_ratio += error_ratio * error_ratio;
    candidate->cells_off += error_ratio > 1;
    candidate->padding_off +=
        error_ratio > 1 && lengths &&
        cell.row % trial->shape.positions >= lengths[cell.row / trial->shape.positions];
    if (distance > candidate->max_error) {
        candidate->max_error = distance;
        candidate->worst = index;
        candidate->worst_expected = expected;
    }
}

bool trial_verify(Trial *trial, Candidate *candidate, Pool *memory, Error *error)
{
    if (!run(trial, candidate->settings, NULL, error))
        return false;
    const ColumnAffine *columns = choose_affine(trial, candidate, memory, error);
    if (!columns || !run(trial, candidate->settings, candidate, error))
        return false;
    const Shape *shape = &trial->shape;
    size_t rows = shape_rows(shape);
    for (size_t row = 0; row < rows; row++) {
        size_t position = row % shape->positions;
        for (size_t column = 0; column < shape->features; column++) {
            size_t in_sample = shape_is_in_grid_order(shape) ? position * shape->features + column
                                                             : column * shape->positions + position;
            record_cell_error(trial, candidate, columns, (Cell){row, column},
                              (row - position) * shape->features + in_sample);
        }
    }
    candidate->rms_ratio = sqrt(candidate->rms_ratio / (double)shape_cells(shape));
    return true;
}
