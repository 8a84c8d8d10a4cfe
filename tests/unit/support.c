#include "support.h"

#include <math.h>

void support_near(double got, double expected, double tolerance, const char *what, const char *file,
                  int line)
{
    if (fabs(got - expected) <= tolerance * (1 + fabs(expected)))
        return;
    print_error("%s is %.17g, expected %.17g within %g\n", what, got, expected, tolerance);
    _fail(file, line);
}

void support_draw_case(Case *drawn, uint64_t seed)
{
    Random random = random_seeded(seed, 0);
    Dims dims = {3, {2 + random_below(&random, 3), 4, 6 + 6 * random_below(&random, 2)}};
    Experiment *experiment = &drawn->experiment;
    *experiment = (Experiment){
        .data = drawn->data,
        .grad_output = drawn->grad_output,
        .gamma = drawn->gamma,
        .beta = drawn->beta,
        .running_mean = drawn->running_mean,
        .running_var = drawn->running_var,
        .lengths = drawn->lengths,
        .settings = settings_default(),
    };
    assert_ok(shape_make(dims, LAYOUT_NLC, &experiment->shape, &error));
    random_normals(&random, drawn->data, MOST_CELLS, 2);
    random_normals(&random, drawn->grad_output, MOST_CELLS, 1);
    random_normals(&random, drawn->gamma, MOST_FEATURES, 1);
    random_normals(&random, drawn->beta, MOST_FEATURES, 1);
    random_normals(&random, drawn->running_mean, MOST_FEATURES, 1);
    for (size_t i = 0; i < MOST_FEATURES; i++)
        drawn->running_var[i] = 0.5 + random_uniform(&random);
    for (size_t i = 0; i < COUNT_OF(drawn->lengths); i++)
        drawn->lengths[i] = 3 + random_below(&random, 2);

    Settings *settings = &experiment->settings;
    for (const Option *option = settings_options.rows;
         option < settings_options.rows + settings_options.count; option++)
        if (option_has_names(option))
            option_set(option, settings,
                       (double)random_below(
                           &random, option->kind == OPTION_SWITCH ? 2 : option->choices.count));
    settings->dtype = DTYPE_FP64;
    settings->groups = 1 + (int)random_below(&random, 3);
    settings->devices = 1 + (int)random_below(&random, 3);
    settings->batch_size = 1 + (int)random_below(&random, dims.size[0]);
    settings->eps = random_below(&random, 2) ? 0.1 * random_uniform(&random) : 0;
    settings->heads = 1 + (int)random_below(&random, 3);
}
