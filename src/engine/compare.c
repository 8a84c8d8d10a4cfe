#include "engine/compare.h"

#include "engine/compute.h"
#include "engine/forward.h"
#include "engine/notes.h"
#include "engine/result.h"

#include <math.h>
#include <string.h>

#define PROBE_FACTOR 3

const ProbeInfo probe_infos[PROBE_COUNT] = {
    [PROBE_SCALE_SAMPLE] = {"scale_sample", "scale a sample"},
    [PROBE_SHIFT_SAMPLE] = {"shift_sample", "shift a sample"},
    [PROBE_SCALE_FEATURE] = {"scale_feature", "scale a feature"},
    [PROBE_SHIFT_FEATURE] = {"shift_feature", "shift a feature"},
    [PROBE_OTHER_SAMPLE] = {"other_sample", "change another sample"},
    [PROBE_BATCH_SIZE] = {"batch_size", "change the batch size"},
    [PROBE_MODE] = {"mode", "swap train and eval"},
    [PROBE_DEVICES] = {"devices", "change the devices"},
};

static bool measure(Pass *pass, Experiment experiment, Norm norm, Error *error)
{
    experiment.settings.norm = norm;
    if (!pass_prepare(pass, &experiment, error))
        return false;
    compute_statistics(pass);
    return true;
}

static bool measure_all(Pass *passes, Experiment experiment, Error *error)
{
    for (Norm norm = 0; norm < NORM_COUNT; norm++)
        if (!measure(&passes[norm], experiment, norm, error))
            return false;
    return true;
}

bool compare_norms(Comparison *comparison, const Experiment *experiment, Error *error)
{
    return measure_all(comparison->passes, *experiment, error);
}

bool compare_batch_sizes(Comparison *comparison, const Experiment *experiment, Error *error)
{
    Experiment smaller = *experiment;
    comparison->sizes = 0;
    for (size_t size = 1;
         comparison->sizes < COMPARE_BATCH_SIZES && size <= experiment->shape.samples; size *= 2) {
        smaller.settings.batch_size = (int)size;
        if (!measure_all(comparison->smaller[comparison->sizes++], smaller, error))
            return false;
    }
    return true;
}

static double relative_move(double from, double to)
{
    double distance = value_distance(from, to);
    return distance == 0 || isinf(distance) ? distance : distance / (1 + fabs(from));
}

bool compare_same_row(const Pass *a, const Pass *b, size_t row)
{
    for (Cell cell = {row, 0}; cell.column < a->sharing.features; cell.column++)
        if (relative_move(forward_cell(a, cell), forward_cell(b, cell)) > COMPARE_TOLERANCE)
            return false;
    return true;
}

Moments compare_output_moments(const Pass *pass, size_t set)
{
    Region region = sharing_region(&pass->sharing, set);
    Moments moments = {0};
    for (size_t row = region.rows.begin; row < region.rows.end; row++) {
        if (sharing_is_masked(&pass->sharing, row))
            continue;
        for (size_t column = region.columns.begin; column < region.columns.end; column++) {
            double y = forward_cell(pass, (Cell){row, column});
            moments = moments_merge(moments, (Moments){.count = 1, .mean = y, .squares = y * y});
        }
    }
    return moments;
}

/* The largest relative difference between two passes' outputs, over the first `rows` rows. */
static bool compare_outputs(const Pass *a, const Pass *b, size_t rows, double *largest,
                            Error *error)
{
    size_t features = a->sharing.features;
    Doubles both = {0};
    if (!doubles_reserve(&both, 2 * features, error))
        return false;
    *largest = 0;
    for (size_t row = 0; row < rows && pace_allows(b->pace, row, features); row++) {
        compute_row(a, row, both.at);
        compute_row(b, row, both.at + features);
        for (size_t i = 0; i < features; i++)
            if (both.at[i] != both.at[features + i])
                *largest = fmax(*largest, relative_move(both.at[i], both.at[features + i]));
    }
    doubles_free(&both);
    return true;
}

static bool has_collapsed(const Pass *pass)
{
    for (size_t row = 0; row < pass->sharing.rows; row++)
        for (size_t column = 0; column < pass->sharing.features; column++)
            if (forward_normalized(pass, (Cell){row, column}) != 0)
                return false;
    return pass->normalizes;
}

/* Scales, shifts, or (for another sample) shifts by a different amount in each cell. */
static void change_data(double *data, const Sharing *sharing, Probe probe)
{
    Region region = {{0, sharing->positions}, {0, sharing->features}};
    if (probe == PROBE_SCALE_FEATURE || probe == PROBE_SHIFT_FEATURE)
        region = (Region){{0, sharing->rows}, {0, 1}};
    if (probe == PROBE_OTHER_SAMPLE)
        region.rows = (Range){sharing->positions, 2 * sharing->positions};
    double rms = moments_rms(moments_of_region(data, sharing, region));
    double shift = isfinite(rms) && rms > 0 ? PROBE_FACTOR * rms : 1;
    for (size_t row = region.rows.begin; row < region.rows.end; row++) {
        for (size_t column = region.columns.begin; column < region.columns.end; column++) {
            double *x = &data[row * sharing->features + column];
            if (probe == PROBE_SCALE_SAMPLE || probe == PROBE_SCALE_FEATURE)
                *x *= PROBE_FACTOR;
            else
                *x += probe == PROBE_OTHER_SAMPLE ? shift * ((double)((row + column) % 3) - 1.5)
                                                  : shift;
        }
    }
}

/* Makes the change, and returns how many rows of the output to watch; 0 if it cannot be made. */
static size_t make_change(Experiment *changed, const Sharing *sharing, Probe probe, double *scratch)
{
    Settings *settings = &changed->settings;
    if (probe == PROBE_MODE) {
        settings->mode = settings->mode == MODE_TRAIN ? MODE_EVAL : MODE_TRAIN;
        return sharing->rows;
    }
    if (probe == PROBE_DEVICES) {
        settings->devices = sharing->shards > 1 ? 1 : 2;
        return sharing->samples > 1 ? sharing->rows : 0;
    }
    if (probe == PROBE_BATCH_SIZE) {
        settings->batch_size =
            (int)(sharing->samples > 1 ? sharing->samples / 2 : changed->shape.samples);
        return changed->shape.samples > 1 ? sharing->positions : 0;
    }
    if (probe == PROBE_OTHER_SAMPLE && sharing->samples == 1)
        return 0;
    changed->data =
        memcpy(scratch, changed->data, sharing->rows * sharing->features * sizeof(double));
    change_data(scratch, sharing, probe);
    return probe == PROBE_OTHER_SAMPLE ? sharing->positions : sharing->rows;
}

bool compare_blindness(Comparison *comparison, const Experiment *experiment, Range probes,
                       Error *error)
{
    const Sharing *sharing = &comparison->passes[NORM_NONE].sharing;
    Doubles scratch = {0};
    Pass pass = {0};
    bool measured = doubles_reserve(&scratch, sharing->rows * sharing->features, error);
    for (Probe probe = (Probe)probes.begin; measured && probe < probes.end; probe++) {
        Experiment changed = *experiment;
        size_t watched = make_change(&changed, sharing, probe, scratch.at);
        for (Norm norm = 0; measured && norm < NORM_COUNT; norm++) {
            const Pass *before = &comparison->passes[norm];
            Blindness *blindness = &comparison->blindness[probe][norm];
            *blindness = (Blindness){.reaction = has_collapsed(before) ? REACTION_COLLAPSED
                                                                       : REACTION_UNTESTED};
            if (blindness->reaction == REACTION_COLLAPSED || watched == 0)
                continue;
            measured = measure(&pass, changed, norm, error) &&
                       compare_outputs(before, &pass, watched, &blindness->change, error);
            blindness->reaction =
                blindness->change <= COMPARE_TOLERANCE ? REACTION_BLIND : REACTION_MOVES;
        }
    }
    pass_free(&pass);
    doubles_free(&scratch);
    return measured;
}

bool compare_alone(Comparison *comparison, const Experiment *experiment, Error *error)
{
    /* A batch that is already one sample is compared with all of them. */
    bool is_alone = comparison->passes->sharing.samples == 1;
    Experiment other = *experiment;
    other.settings.batch_size = is_alone ? (int)experiment->shape.samples : 1;
    Pass pass = {0};
    bool measured = true;
    for (Norm norm = 0; measured && norm < NORM_COUNT; norm++) {
        const Pass *now = &comparison->passes[norm];
        double change = 0;
        measured = measure(&pass, other, norm, error) &&
                   compare_outputs(now, &pass, now->sharing.positions, &change, error);
        if (measured && notes_collapsed(is_alone ? now : &pass))
            comparison->alone[norm] = REACTION_COLLAPSED;
        else if (experiment->shape.samples == 1)
            comparison->alone[norm] = REACTION_UNTESTED;
        else
            comparison->alone[norm] = change <= COMPARE_TOLERANCE ? REACTION_BLIND : REACTION_MOVES;
    }
    pass_free(&pass);
    return measured;
}

void compare_free(Comparison *comparison)
{
    for (Norm norm = 0; norm < NORM_COUNT; norm++) {
        pass_free(&comparison->passes[norm]);
        for (size_t size = 0; size < COMPARE_BATCH_SIZES; size++)
            pass_free(&comparison->smaller[size][norm]);
    }
}
