#include "engine/result.h"

#include "engine/forward.h"

#include <math.h>

static const double *compute_output_row(void *context, size_t row)
{
    Result *result = context;
    double *values = result->output.at + row * result->shape.features;
    forward_row(&result->pass, row, values);
    return values;
}

static const double *measure_and_compute_row(void *context, size_t row)
{
    Pass *pass = &((Result *)context)->pass;
    size_t band = sharing_band_of(&pass->sharing, row);
    if (row == sharing_band_rows(&pass->sharing, band).begin)
        forward_measure_band(pass, band);
    return compute_output_row(context, row);
}

/* If no set spans two tasks, the tensor is gone through once instead of twice. */
static bool sets_stay_within_tasks(const Sharing *sharing)
{
    return sharing->down == DOWN_ROW ||
           (sharing->down == DOWN_SAMPLE && sharing->samples % margins_tasks(sharing) == 0);
}

static const double *input_row(void *context, size_t row)
{
    const Result *result = context;
    return result->pass.x + row * result->shape.features;
}

bool result_compute_output(Result *result, const Experiment *experiment, Error *error)
{
    if (!pass_prepare(&result->pass, experiment, error))
        return false;
    result->shape = shape_with_samples(experiment->shape, result->pass.sharing.samples);
    result->lengths = experiment->lengths;
    if (!doubles_reserve(&result->output, shape_cells(&result->shape), error))
        return false;
    bool at_once = sets_stay_within_tasks(&result->pass.sharing);
    if (!at_once)
        forward_measure(&result->pass);
    return margins_measure(&result->output_margins, &result->pass.sharing,
                           at_once ? measure_and_compute_row : compute_output_row, result, error);
}

static bool compute_running(Result *result, Error *error)
{
    size_t features = result->shape.features;
    if (!norms[result->pass.settings.norm].keeps_running)
        return true;
    if (!doubles_reserve(&result->running, 2 * features, error))
        return false;
    forward_update_running(&result->pass, result->running.at, result->running.at + features);
    return true;
}

static bool compute_gradients(Result *result, const double *grad_output, Error *error)
{
    result->grad_output = grad_output;
    if (!grad_output)
        return true;
    if (!doubles_reserve(&result->grad_input, shape_cells(&result->shape), error) ||
        !gradients_prepare(&result->gradients, &result->pass, error))
        return false;
    backward(&result->pass, grad_output, result->grad_input.at, &result->gradients);
    return true;
}

double value_distance(double a, double b)
{
    if (a == b || (isnan(a) && isnan(b)))
        return 0;
    double distance = fabs(a - b);
    return isnan(distance) ? INFINITY : distance;
}

static bool compute_deviation(Result *result, Experiment standard, Error *error)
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
        forward_measure(&pass);
    for (size_t row = 0; ready && row < pass.sharing.rows; row++) {
        forward_row(&pass, row, expected.at);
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
           margins_measure(&result->input_margins, &result->pass.sharing, input_row, result,
                           error) &&
           compute_running(result, error) &&
           compute_gradients(result, experiment->grad_output, error) &&
           compute_deviation(result, *experiment, error);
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
    return result->pass.normalizes ? sharing_sets(&result->pass.sharing) : 0;
}
