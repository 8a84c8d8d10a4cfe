#include "engine/fast/backward.h"

#include "engine/fast/kernels.h"

#include <math.h>
#include <string.h>

/* ∂μ/∂x, where μ is subtracted at all. */
static double through_mean(const Pass *pass, double count)
{
    return pass->subtracts_mean && !pass->uses_running && count > 0 ? 1 / count : 0;
}

/* ∂std/∂x is this times (x − μ). Where σ is 0, nothing flows through it. */
static double through_std(const Pass *pass, size_t set, double count)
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
        .mean_part = gradients->mean_part + first_set,
        .along_slope = gradients->along_slope + first_set,
    };
}

static void find_parts_to_remove(const Pass *pass, const Gradients *gradients)
{
    const Sharing *sharing = &pass->sharing;
    for (size_t band = 0; band < sharing->bands; band++) {
        double count = (double)sharing_set_size(sharing, band);
        for (size_t set = band * sharing->blocks; set < (band + 1) * sharing->blocks; set++) {
            double mean_weight = through_mean(pass, count);
            double std_weight = through_std(pass, set, count);
            /* Set to 0, not multiplied by 0, which would let a NaN through. */
            gradients->mean_part[set] =
                mean_weight == 0 ? 0 : gradients->mean_part[set] * mean_weight;
            gradients->along_slope[set] =
                pass->uses_running ? 0 : gradients->along_slope[set] * std_weight;
        }
    }
}

static void sum_over_sets(const Pass *pass, const double *dy, double *dx,
                          const Gradients *gradients)
{
    const Sharing *sharing = &pass->sharing;
    doubles_fill(gradients->dgamma, 2 * (sharing->features + sharing_sets(sharing)), 0);
    for (size_t row = 0; row < sharing->rows && pace_allows(pass->pace, row, sharing->features);
         row++) {
        if (sharing_is_masked(sharing, row))
            continue;
        Row cells = row_of_pass(pass, row);
        RowGradient gradient = row_gradient(pass, gradients, row, dy, dx);
        kernel_sum_gradient(&cells, &gradient);
    }
    find_parts_to_remove(pass, gradients);
}

void fast_backward(const Pass *pass, const double *dy, double *dx, const Gradients *gradients)
{
    size_t features = pass->sharing.features;
    if (pass->normalizes)
        sum_over_sets(pass, dy, dx, gradients);
    for (size_t row = 0; row < pass->sharing.rows && pace_allows(pass->pace, row, features);
         row++) {
        if (sharing_is_masked(&pass->sharing, row)) {
            doubles_fill(dx + row * features, features, 0);
        } else if (!pass->normalizes) {
            memmove(dx + row * features, dy + row * features, features * sizeof(double));
        } else {
            Row cells = row_of_pass(pass, row);
            RowGradient gradient = row_gradient(pass, gradients, row, dy, dx);
            if (pass->uses_running)
                cells.x = pass->zeros; /* or an infinite x times a slope of 0 would be NaN */
            kernel_input_gradient(&cells, &gradient);
        }
    }
}
