#include "engine/pass.h"

static bool round_input(Pass *pass, Error *error)
{
    size_t cells = pass->sharing.rows * pass->sharing.features;
    if (!doubles_reserve(&pass->rounded_input, cells, error))
        return false;
    for (size_t i = 0; i < cells && pace_allows(pass->pace, i, 1); i++)
        pass->rounded_input.at[i] = dtype_round(pass->settings.dtype, pass->x[i]);
    pass->x = pass->rounded_input.at;
    return true;
}

static bool choose_parameters(Pass *pass, const Experiment *experiment, Error *error)
{
    size_t features = pass->sharing.features;
    if (features > pass->all_ones.capacity) {
        if (!doubles_reserve(&pass->all_ones, features, error))
            return false;
        doubles_fill(pass->all_ones.at, features, 1);
    }
    if (!doubles_reserve_zeros(&pass->all_zeros, features, error))
        return false;
    const double *zeros = pass->all_zeros.at;
    const double *ones = pass->all_ones.at;
    pass->zeros = zeros;
    pass->gamma =
        experiment->gamma && settings_use_gamma(&pass->settings) ? experiment->gamma : ones;
    pass->beta = experiment->beta && settings_use_beta(&pass->settings) ? experiment->beta : zeros;
    pass->running_mean = experiment->running_mean ? experiment->running_mean : zeros;
    pass->running_var = experiment->running_var ? experiment->running_var : ones;
    return true;
}

bool pass_prepare(Pass *pass, const Experiment *experiment, Error *error)
{
    Settings settings = experiment->settings;
    if (!settings_resolve(&settings, &experiment->shape, error))
        return false;
    pass->settings = settings;
    pass->sharing = sharing_make(&experiment->shape, &settings, experiment->lengths);
    pass->normalizes = norms[settings.norm].normalizes;
    pass->centred = norms[settings.norm].centred;
    pass->subtracts_mean = settings_subtract_mean(&settings);
    pass_set_mode(pass, settings.mode);
    pass->rounds = settings.dtype != DTYPE_FP64 || settings.one_pass;
    pass->x = experiment->data;
    pass->pace = experiment->pace;

    size_t sets = pass_sets(pass);
    if (!doubles_fit(&pass->statistics, 3 * sets, error))
        return false;
    pass->mean = pass->statistics.at;
    pass->variance = pass->mean + sets;
    pass->scale = pass->variance + sets;
    return choose_parameters(pass, experiment, error) &&
           (settings.dtype == DTYPE_FP64 || round_input(pass, error));
}

void pass_set_mode(Pass *pass, Mode mode)
{
    pass->settings.mode = mode;
    pass->uses_running = settings_use_running(&pass->settings);
}

void pass_free(Pass *pass)
{
    doubles_free(&pass->statistics);
    doubles_free(&pass->all_zeros);
    doubles_free(&pass->all_ones);
    doubles_free(&pass->rounded_input);
}
