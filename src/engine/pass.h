/* One norm applied to one tensor: what the forward and the backward pass both work from. */
#ifndef NORMLAB_ENGINE_PASS_H
#define NORMLAB_ENGINE_PASS_H

#include "base/memory.h"
#include "engine/kernels.h"
#include "engine/sharing.h"

typedef struct {
    Settings settings; /* resolved */
    Sharing sharing;
    bool normalizes, centred, subtracts_mean;
    bool uses_running; /* the statistics are constants, not functions of x */
    bool rounds;       /* the arithmetic is emulated: see rounded.h */

    const double *x;            /* rounded to the dtype */
    const double *gamma, *beta; /* as in effect: 1 and 0 where the layer has none */
    const double *running_mean, *running_var;
    const double *zeros;

    /* Per set, after forward_measure. An uncentred norm has mean 0, and E[x²] for its variance. */
    double *mean, *variance;
    double *scale; /* 1 / divisor, or 0 where the divisor is 0 */

    Doubles statistics, constants, rounded_input;
} Pass;

/* Starts from a zeroed Pass, or reuses the buffers of an earlier one. The pass points into the
 * experiment's arrays, which must outlive it. */
bool pass_prepare(Pass *pass, const Experiment *experiment, Error *error);
void pass_set_mode(Pass *pass, Mode mode);
void pass_free(Pass *pass);

/* What a set's squared deviations are divided by: d, or d − 1. */
static inline double pass_degrees_of_freedom(const Pass *pass, double count)
{
    double degrees = count - (pass->centred && pass->settings.variance == VARIANCE_UNBIASED);
    return degrees < 1 ? 1 : degrees;
}

static inline double pass_centre(const Pass *pass, size_t set)
{
    return pass->subtracts_mean ? pass->mean[set] : 0;
}

static inline Row pass_row(const Pass *pass, size_t row)
{
    const Sharing *sharing = &pass->sharing;
    size_t first_set = sharing_band_of(sharing, row) * sharing->blocks;
    return (Row){
        .blocks = sharing->blocks,
        .width = sharing->block_width,
        .x = pass->x + row * sharing->features,
        .gamma = pass->gamma,
        .beta = pass->beta,
        .centre = pass->subtracts_mean ? pass->mean + first_set : pass->zeros,
        .scale = pass->scale + first_set,
    };
}

#endif
