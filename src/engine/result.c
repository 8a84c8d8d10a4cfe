#include "engine/result.h"

#include "engine/compute.h"
#include "engine/forward.h"

#include <math.h>

bool result_compute_output(Result *result, const Experiment *experiment, Error *error)
{
    if (!pass_prepare(&result->pass, experiment, error))
        return false;
    result->shape = shape_with_samples(experiment->shape, result->pass.sharing.samples);
    result->lengths = experiment->lengths;
    if (!norms[result->pass.settings.norm].keeps_running)
        doubles_free(&result->running);
    return doubles_reserve(&result->output, shape_cells(&result->shape), error) &&
           compute_forward(&result->pass, result->output.at, &result->output_margins, error);
}

static bool add_running(Result *result, Error *error)
{
    size_t features = result->shape.features;
    if (!norms[result->pass.settings.norm].keeps_running)
        return true;
    if (!doubles_reserve(&result->running, 2 * features, error))
        return false;
    forward_update_running(&result->pass, result->running.at, result->running.at + features);
    return true;
}

static bool add_gradients(Result *result, const double *grad_output, Error *error)
{
    result->grad_output = grad_output;
    if (!grad_output)
        return true;
    if (!doubles_reserve(&result->grad_input, shape_cells(&result->shape), error) ||
        !gradients_prepare(&result->gradients, &result->pass, error))
        return false;
    compute_backward(&result->pass, grad_output, result->grad_input.at, &result->gradients);
    return true;
}

double value_distance(double a, double b)
{
    if (a == b || (isnan(a) && isnan(b)))
        return 0;
    double distance = fabs(a - b);
    return isnan(distance) ? INFINITY : distance;
}

static bool add_deviation(Result *result, Experiment standard, Error *error)
{
    standard.settings = settings_standard(result->pass.settings);
    result->standard = options_equal(settings_options, &standard.settings, &result->pass.settings);
    result->deviation = (Difference){0};
    if (result->standard)
        return true;
    size_t features = result->shape.features;
    Pass pass = {0};
    Doubles expected = {0};
    bool ready =
        pass_prepare(&pass, &standard, error) && doubles_reserve(&expected, features, error);
    if (ready)
        compute_statistics(&pass);
    for (size_t row = 0; ready && row < pass.sharing.rows && pace_allows(pass.pace, row, features);
         row++) {
        compute_row(&pass, row, expected.at);
        for (size_t column = 0; column < features; column++) {
            double size =
                value_distance(result->output.at[row * features + column], expected.at[column]);
            if (size > result->deviation.size)
                result->deviation = (Difference){size, {row, column}};
        }
    }
    doubles_free(&expected);
    pass_free(&pass);
    return ready;
}

bool result_compute(Result *result, const Experiment *experiment, Error *error)
{
    return result_compute_output(result, experiment, error) &&
           margins_measure(&result->input_margins, &result->pass, result->pass.x, NULL, NULL,
                           error) &&
           add_running(result, error) && add_gradients(result, experiment->grad_output, error) &&
           add_deviation(result, *experiment, error);
}

void result_free(Result *result)
{
    pass_free(&result->pass);
    doubles_free(&result->output);
    margins_free(&result->input_margins);
    margins_free(&result->output_margins);
    doubles_free(&result->running);
    doubles_free(&result->grad_input);
    gradients_free(&result->gradients);
}

size_t result_parameters(const Result *result)
{
    const Pass *pass = &result->pass;
    size_t each = result->shape.features;
    if (pass->sharing.down != norms[pass->settings.norm].down)
        each *= result->shape.positions; /* LayerNorm([P, C]) */
    return each *
           (size_t)(settings_use_gamma(&pass->settings) + settings_use_beta(&pass->settings));
}

size_t result_sets(const Result *result)
{
    return pass_sets(&result->pass);
}
