#include "engine/forward.h"

#include "base/parallel.h"
#include "engine/moments.h"
#include "engine/rounded.h"

#include <math.h>

enum { TILE_COLUMNS = 1024, CELLS_PER_TASK = 1 << 16 };

double forward_divisor(const Settings *settings, double variance)
{
    return settings->eps_position == EPS_INSIDE ? sqrt(variance + settings->eps)
                                                : sqrt(variance) + settings->eps;
}

static void record(Pass *pass, size_t set, double mean, double variance)
{
    double divisor =
        pass->rounds ? rounded_divisor(pass, variance) : forward_divisor(&pass->settings, variance);
    pass->mean[set] = mean;
    pass->variance[set] = variance;
    pass->scale[set] = divisor == 0 ? 0 : 1 / divisor;
}

/* RMSNorm is the same formula with the spread measured around 0 instead of around the mean. */
static void record_moments(Pass *pass, size_t set, Moments moments)
{
    double spread = pass->centred ? moments.deviations : moments.squares;
    record(pass, set, pass->centred ? moments.mean : 0,
           spread / pass_degrees_of_freedom(pass, moments.count));
}

/* Sets that span several rows are summed column by column, to read memory in order. */
static void measure_down(Pass *pass, size_t band, Range blocks)
{
    const Sharing *sharing = &pass->sharing;
    Range rows = sharing_band_rows(sharing, band);
    size_t end = blocks.end * sharing->block_width;
    size_t set = band * sharing->blocks + blocks.begin;
    size_t columns_merged = 0;
    Moments block = {0};
    for (size_t first = blocks.begin * sharing->block_width; first < end; first += TILE_COLUMNS) {
        _Alignas(64) double storage[TILE_COLUMNS * COLUMN_MOMENTS_DOUBLES];
        ColumnMoments tile = column_moments_start(MIN(end - first, TILE_COLUMNS), storage);
        for (size_t row = rows.begin; row < rows.end; row++)
            if (!sharing_is_masked(sharing, row))
                column_moments_add(&tile, pass->x + row * sharing->features + first);
        column_moments_flush(&tile);
        for (size_t column = 0; column < tile.width; column++) {
            block = moments_merge(block, tile.columns[column]);
            if (++columns_merged == sharing->block_width) {
                record_moments(pass, set++, block);
                block = (Moments){0};
                columns_merged = 0;
            }
        }
    }
}

static void measure_band(Pass *pass, size_t band, Range blocks)
{
    const Sharing *sharing = &pass->sharing;
    Range rows = sharing_band_rows(sharing, band);
    if (range_length(rows) > 1 && !pass->uses_running && !pass->rounds) {
        measure_down(pass, band, blocks);
        return;
    }
    for (size_t block = blocks.begin; block < blocks.end; block++) {
        size_t set = band * sharing->blocks + block;
        if (pass->uses_running) {
            record(pass, set, pass->running_mean[block], pass->running_var[block]);
        } else if (pass->rounds) {
            RoundedMoments moments = rounded_moments(pass, set);
            record(pass, set, moments.mean, moments.variance);
        } else if (sharing_is_masked(sharing, rows.begin)) {
            record(pass, set, 0, 0);
        } else {
            const double *run =
                pass->x + rows.begin * sharing->features + block * sharing->block_width;
            record_moments(pass, set, moments_of_run(run, sharing->block_width));
        }
    }
}

size_t forward_tasks(const Sharing *sharing)
{
    /* A power of two divides evenly among the usual numbers of cores. */
    size_t tasks = 1;
    while (tasks < FORWARD_MOST_TASKS &&
           2 * tasks * CELLS_PER_TASK <= sharing->rows * sharing->features)
        tasks *= 2;
    return tasks;
}

static void measure_part(void *context, size_t task)
{
    Pass *pass = context;
    size_t blocks = pass->sharing.blocks;
    Range sets = range_part(sharing_sets(&pass->sharing), forward_tasks(&pass->sharing), task);
    for (size_t band = sets.begin / blocks; band * blocks < sets.end; band++) {
        size_t first = band * blocks;
        measure_band(pass, band,
                     (Range){MAX(sets.begin, first) - first, MIN(sets.end - first, blocks)});
    }
}

void forward_measure(Pass *pass)
{
    if (pass->normalizes)
        parallel_for(forward_tasks(&pass->sharing), measure_part, pass);
}

void forward_measure_band(Pass *pass, size_t band)
{
    if (pass->normalizes)
        measure_band(pass, band, (Range){0, pass->sharing.blocks});
}

void forward_row(const Pass *pass, size_t row, double *y_row)
{
    size_t features = pass->sharing.features;
    if (sharing_is_masked(&pass->sharing, row)) {
        doubles_fill(y_row, features, 0);
    } else if (!pass->normalizes) {
        kernel_copy(pass->x + row * features, features, y_row);
    } else if (pass->rounds) {
        for (size_t column = 0; column < features; column++)
            y_row[column] = forward_cell(pass, (Cell){row, column});
    } else {
        Row cells = pass_row(pass, row);
        kernel_normalize(&cells, y_row);
    }
}

void forward(Pass *pass, double *y)
{
    forward_measure(pass);
    for (size_t row = 0; row < pass->sharing.rows; row++)
        forward_row(pass, row, y + row * pass->sharing.features);
}

double forward_normalized(const Pass *pass, Cell cell)
{
    if (sharing_is_masked(&pass->sharing, cell.row))
        return 0;
    double x = pass->x[cell.row * pass->sharing.features + cell.column];
    if (!pass->normalizes)
        return x;
    size_t set = sharing_set_of(&pass->sharing, cell);
    if (pass->rounds)
        return rounded_normalized(pass, x, set);
    return (x - pass_centre(pass, set)) * pass->scale[set];
}

double forward_cell(const Pass *pass, Cell cell)
{
    if (sharing_is_masked(&pass->sharing, cell.row))
        return 0;
    double x_hat = forward_normalized(pass, cell);
    if (pass->rounds)
        return rounded_affine(pass, x_hat, cell.column);
    return x_hat * pass->gamma[cell.column] + pass->beta[cell.column];
}

void forward_update_running(const Pass *pass, double *mean, double *variance)
{
    double count = (double)sharing_set_size(&pass->sharing, 0);
    double momentum = pass->settings.momentum;
    for (size_t feature = 0; feature < pass->sharing.features; feature++) {
        mean[feature] = pass->running_mean[feature];
        variance[feature] = pass->running_var[feature];
        if (pass->uses_running || count < 2)
            continue;
        /* PyTorch normalizes with the biased variance, but stores the unbiased one. */
        double unbiased =
            pass->variance[feature] * pass_degrees_of_freedom(pass, count) / (count - 1);
        mean[feature] = (1 - momentum) * mean[feature] + momentum * pass->mean[feature];
        variance[feature] = (1 - momentum) * variance[feature] + momentum * unbiased;
    }
}
