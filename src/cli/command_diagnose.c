/* normlab diagnose: which normalization turns INPUT into OUTPUT? */
#include "app/terminal.h"
#include "base/output.h"
#include "cli/commands.h"
#include "cli/diagnosis_report.h"
#include "cli/opening.h"
#include "engine/values.h"
#include "formats/formats.h"

#include <stdlib.h>
#include <string.h>

static const struct {
    const char *name;
    OutputWriter *write;
} writers[] = {{"text", diagnosis_report_text}, {"json", diagnosis_report_json}};

static const Names format_names = NAMES_OF(writers);

typedef struct {
    Dims dims;
    const double *values; /* in the order of the file */
    Precision precision;
} Tensor;

static bool read_tensor(const char *file, const LoadOptions *options, Pool *memory, Tensor *tensor,
                        Error *error)
{
    Scenario *scenario = opening_load(
        file,
        &(LoadOptions){.views = options->views, .read = options->read, .layout = options->layout},
        error);
    if (!scenario)
        return false;
    if (*scenario->notice.text)
        cli_complain(scenario->notice.text);
    const Dataset *dataset = &scenario->steps[0].dataset;
    size_t count = shape_cells(&dataset->shape);
    Values data = values_of_tensor(&dataset->shape, dataset->arrays[ARRAY_DATA]);
    double *values = pool_adopt(memory, memory_try(count, sizeof(double), error));
    for (size_t i = 0; values && i < count; i++)
        values[i] = values_at(&data, i);
    if (values)
        *tensor =
            (Tensor){dataset->shape.dims, values,
                     precision_of(values, count, scenario->origin.dtype, scenario->origin.binary)};
    scenario_free(scenario);
    return values != NULL;
}

static bool read_parameter(const char *path, Pool *memory, Tensor *tensor, size_t *count,
                           Error *error)
{
    Array array = {0};
    if (!path)
        return true;
    if (!formats_read_path(path, &(ReadOptions){0}, &array, error))
        return false;
    bool agrees = !*count || *count == array.count ||
                  FAIL(error, "%s has %zu values, but gamma has %zu", path, array.count, *count);
    *count = array.count;
    tensor->precision = precision_of(array.values, array.count, array.dtype, array.binary);
    tensor->values = pool_adopt(memory, array.values);
    array.values = NULL;
    array_free(&array);
    return agrees;
}

static bool read_lengths(const char *typed, Pool *memory, Evidence *evidence, Error *error)
{
    if (!typed)
        return true;
    /* Which axis is the positions may still be open, so any length that one could have will do. */
    Shape shape;
    if (!shape_make(evidence->dims, evidence->layout, &shape, error))
        return false;
    if (evidence->layout == LAYOUT_AUTO && evidence->dims.rank > 2)
        shape.positions *= shape.features;
    evidence->lengths = pool_adopt(memory, load_lengths(typed, &shape, error));
    for (size_t i = 0; evidence->lengths && i < shape.samples; i++)
        evidence->longest = MAX(evidence->longest, evidence->lengths[i]);
    return evidence->lengths != NULL;
}

static bool check_parameters(const Evidence *evidence, const char *path, Error *error)
{
    Shape shape;
    for (Layout layout = 0; layout < LAYOUT_COUNT; layout++)
        if (!path || diagnose_layout_suits(evidence, layout, &shape))
            return true;
    return FAIL(error, "%s has %zu values, but needs one for each feature of the %s tensor", path,
                evidence->parameter_count, dims_describe(evidence->dims).text);
}

static bool gather(const Arguments *arguments, Pool *memory, Evidence *evidence, Error *error)
{
    LoadOptions options;
    Tensor input;
    Tensor output;
    if (!opening_load_options(arguments, &options, error) ||
        !read_tensor(arguments->words[0], &options, memory, &input, error) ||
        !read_tensor(arguments->words[1], &options, memory, &output, error))
        return false;
    if (!dims_equal(input.dims, output.dims))
        return FAIL(error, "%s is %s, but %s is %s; a norm keeps the shape", arguments->words[0],
                    dims_describe(input.dims).text, arguments->words[1],
                    dims_describe(output.dims).text);
    Tensor gamma = {0};
    Tensor beta = {0};
    size_t parameter_count = 0;
    if (!read_parameter(options.gamma, memory, &gamma, &parameter_count, error) ||
        !read_parameter(options.beta, memory, &beta, &parameter_count, error))
        return false;
    *evidence = (Evidence){
        .dims = input.dims,
        .input = input.values,
        .output = output.values,
        .input_precision = input.precision,
        .output_precision = output.precision,
        .gamma_precision = gamma.precision,
        .beta_precision = beta.precision,
        .layout = options.layout,
        .gamma = gamma.values,
        .beta = beta.values,
        .parameter_count = parameter_count,
    };
    return check_parameters(evidence, options.gamma ? options.gamma : options.beta, error) &&
           read_lengths(options.lengths, memory, evidence, error);
}

static int run(const Arguments *arguments, Error *error)
{
    int format = 0;
    bool shows = arguments->values[FLAG_SHOW] != NULL;
    Pool memory = {0};
    Evidence evidence;
    Diagnosis diagnosis = {0};
    Report report = {&evidence, &diagnosis};
    bool done = arguments_choice(arguments, FLAG_FORMAT, &format, error) &&
                (!shows || terminal_check(true, error)) &&
                gather(arguments, &memory, &evidence, error) &&
                diagnose(&evidence, &diagnosis, error) &&
                (!shows || diagnosis_report_show(&report, arguments->unicode, error)) &&
                output_write(arguments->values[FLAG_OUTPUT], OUTPUT_REPLACE, writers[format].write,
                             &report, error);
    int status = diagnosis.count ? 0 : EXIT_FAILED_CHECK;
    diagnosis_free(&diagnosis);
    pool_free(&memory);
    return done ? status : EXIT_BAD_INPUT;
}

const Command diagnose_command = {
    .name = "diagnose",
    .usage = "diagnose INPUT OUTPUT",
    .help = "Say which normalization turns INPUT into OUTPUT",
    .run = run,
    .fewest_words = 2,
    .most_words = 2,
    .flags = FLAG(FORMAT) | FLAG(OUTPUT) | FLAGS_OF_READING | FLAG(SHOW),
    .formats = &format_names,
};
