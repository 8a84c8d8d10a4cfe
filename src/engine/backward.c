#include "engine/backward.h"

#include "engine/forward.h"

#include <math.h>
#include <string.h>

bool gradients_prepare(Gradients *gradients, const Pass *pass, Error *error)
{
    size_t features = pass->sharing.features;
    size_t sets = pass->normalizes ? sharing_sets(&pass->sharing) : 0;
    if (!doubles_reserve(&gradients->storage, 2 * (features + sets), error))
        return false;
    gradients->dgamma = gradients->storage.at;
    gradients->dbeta = gradients->dgamma + features;
    gradients->level = gradients->dbeta + features;
    gradients->slope = gradients->level + sets;
    return true;
}

void gradients_free(Gradients *gradients)
{
    doubles_free(&gradients->storage);
}

/* ∂μ/∂x, where μ is subtracted at all. */
static double through_mean(const Pass *pass, double count)
{
    return pass->subtracts_mean && !pass->uses_running && count > 0 ? 1 / count : 0;
}

/* ∂divisor/∂x is this times (x − μ). Where σ is 0, nothing flows through it. */
static double through_divisor(const Pass *pass, size_t set, double count)
{
    double degrees = pass_degrees_of_freedom(pass, count);
    if (pass->uses_running)
        return 0;
    if (pass->settings.eps_position == EPS_INSIDE)
        return pass->scale[set] / degrees;
    return pass->variance[set] == 0 ? 0 : 1 / (sqrt(pass->variance[set]) * degrees);
}

static RowGradient row_gradient(const Pass *pass, const Gradients *gradients, size_t row,
                                const double *dy, double *dx)
{
    size_t first_set = sharing_band_of(&pass->sharing, row) * pass->sharing.blocks;
    size_t first_cell = row * pass->sharing.features;
    return (RowGradient){
        .dy = dy + first_cell,
        .dx = dx + first_cell,
        .dgamma = gradients->dgamma,
        .dbeta = gradients->dbeta,
        .mean = pass->mean + first_set,
        .level = gradients->level + first_set,
        .slope = gradients->slope + first_set,
    };
}

static void find_parts_to_remove(const Pass *pass, const Gradients *gradients)
{
    const Sharing *sharing = &pass->sharing;
    for (size_t band = 0; band < sharing->bands; band++) {
        double count = (double)sharing_set_size(sharing, band);
        for (size_t set = band * sharing->blocks; set < (band + 1) * sharing->blocks; set++) {
            double mean_weight = through_mean(pass, count);
            double divisor_weight = through_divisor(pass, set, count);
            /* A path that does not exist carries nothing, not even a NaN. */
            gradients->level[set] = mean_weight == 0 ? 0 : gradients->level[set] * mean_weight;
            gradients->slope[set] = pass->uses_running ? 0 : gradients->slope[set] * divisor_weight;
        }
    }
}

static void gather(const Pass *pass, const double *dy, double *dx, const Gradients *gradients)
{
    const Sharing *sharing = &pass->sharing;
    doubles_fill(gradients->dgamma, 2 * (sharing->features + sharing_sets(sharing)), 0);
    for (size_t row = 0; row < sharing->rows; row++) {
        if (sharing_is_masked(sharing, row))
            continue;
        Row cells = pass_row(pass, row);
        RowGradient gradient = row_gradient(pass, gradients, row, dy, dx);
        kernel_gather_gradient(&cells, &gradient);
    }
    find_parts_to_remove(pass, gradients);
}

void backward(const Pass *pass, const double *dy, double *dx, const Gradients *gradients)
{
    size_t features = pass->sharing.features;
    if (pass->normalizes)
        gather(pass, dy, dx, gradients);
    for (size_t row = 0; row < pass->sharing.rows; row++) {
        if (sharing_is_masked(&pass->sharing, row)) {
            doubles_fill(dx + row * features, features, 0);
        } else if (!pass->normalizes) {
            memmove(dx + row * features, dy + row * features, features * sizeof(double));
        } else {
            Row cells = pass_row(pass, row);
            RowGradient gradient = row_gradient(pass, gradients, row, dy, dx);
            if (pass->uses_running)
                cells.x = pass->zeros; /* or an infinite x times a slope of 0 would be NaN */
            kernel_spread_gradient(&cells, &gradient);
        }
    }
}

GradientParts backward_parts(const Pass *pass, const Gradients *gradients, const double *dy,
                             Cell cell)
{
    if (sharing_is_masked(&pass->sharing, cell.row))
        return (GradientParts){0};
    size_t index = cell.row * pass->sharing.features + cell.column;
    GradientParts parts = {.incoming = dy[index] * pass->gamma[cell.column]};
    double scale = 1;
    if (pass->normalizes) {
        size_t set = sharing_set_of(&pass->sharing, cell);
        parts.mean_part = gradients->level[set];
        if (!pass->uses_running)
            parts.along_part = gradients->slope[set] * (pass->x[index] - pass->mean[set]);
        scale = pass->scale[set];
    }
    parts.left = parts.incoming - parts.mean_part - parts.along_part;
    parts.dx = parts.left * scale;
    return parts;
}

double backward_jacobian(const Pass *pass, Cell output, Cell input)
{
    const Sharing *sharing = &pass->sharing;
    if (!sharing_together(sharing, output, input))
        return 0;
    if (!pass->normalizes)
        return 1;
    size_t set = sharing_set_of(sharing, output);
    double count = (double)sharing_set_size(sharing, set / sharing->blocks);
    double direct = output.row == input.row && output.column == input.column;
    double deviation = pass->x[input.row * sharing->features + input.column] - pass->mean[set];
    double along = forward_normalized(pass, output) * through_divisor(pass, set, count) * deviation;
    return pass->gamma[output.column] * (direct - through_mean(pass, count) - along) *
           pass->scale[set];
}
