/* One norm applied to one tensor: what the forward and the backward pass both work from. */
#ifndef NORMLAB_ENGINE_PASS_H
#define NORMLAB_ENGINE_PASS_H

#include "base/memory.h"
#include "engine/sharing.h"

typedef struct {
    Settings settings; /* resolved */
    Sharing sharing;
    bool normalizes, centred, subtracts_mean;
    bool uses_running; /* the statistics are constants, not functions of x */
    bool rounds;       /* low-precision or one-pass arithmetic is emulated: see rounded.h */

    const double *x;            /* rounded to the dtype */
    const double *gamma, *beta; /* as in effect: 1 and 0 where the layer has none */
    const double *running_mean, *running_var;
    const double *zeros;

    /* Per set, once measured. An uncentred norm has mean 0, and E[x²] for its variance. */
    double *mean, *variance;
    double *scale; /* 1 / √(σ² + ε), or 0 where that divisor is 0 */

    Pace *pace;
    Doubles statistics, all_zeros, all_ones, rounded_input;
} Pass;

/* Starts from a zeroed Pass, or reuses the buffers of an earlier one. The pass points into the
 * experiment's arrays, which must outlive it. */
bool pass_prepare(Pass *pass, const Experiment *experiment, Error *error);
void pass_set_mode(Pass *pass, Mode mode);
void pass_free(Pass *pass);

/* Where a cell is, in x and in every array like it. */
static inline size_t pass_index(const Pass *pass, Cell cell)
{
    return cell.row * pass->sharing.features + cell.column;
}

/* How many sets have statistics. */
static inline size_t pass_sets(const Pass *pass)
{
    return pass->normalizes ? sharing_sets(&pass->sharing) : 0;
}

/* d: how many cells a set has, without the masked ones. */
static inline double pass_set_size(const Pass *pass, size_t set)
{
    return (double)sharing_set_size(&pass->sharing, set / pass->sharing.blocks);
}

/* What a set's squared deviations are divided by: d, or d − 1. */
static inline double pass_degrees_of_freedom(const Pass *pass, double count)
{
    double degrees = count - (pass->centred && pass->settings.variance == VARIANCE_UNBIASED);
    return degrees < 1 ? 1 : degrees;
}

/* What is subtracted from x: μ, or 0. */
static inline double pass_centre(const Pass *pass, size_t set)
{
    return pass->subtracts_mean ? pass->mean[set] : 0;
}

static inline void pass_record(Pass *pass, size_t set, double mean, double variance, double std)
{
    pass->mean[set] = mean;
    pass->variance[set] = variance;
    pass->scale[set] = std == 0 ? 0 : 1 / std;
}

#endif
