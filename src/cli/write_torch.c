#include "base/number.h"
#include "cli/writers.h"
#include "engine/pytorch.h"
#include "formats/json_write.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_INLINE_VALUES = 4096, CELLS_ASSERTED = 256, VALUES_PER_LINE = 4, ROUNDINGS = 16 };

static const struct {
    const char *call, *definition;
} loaders[] = {
    {"np.", "import numpy as np\n"},
    {"read_safetensors", "\n\ndef read_safetensors(path: str, name: str) -> torch.Tensor:\n"
                         "    from safetensors import safe_open\n\n"
                         "    with safe_open(path, \"pt\") as file:\n"
                         "        return file.get_tensor(name)\n\n"},
    {"read_table",
     "import csv\n"
     "import re\n"
     "\n"
     "\n"
     "def read_table(path: str, skip: int, delimiter: str, decimal: str, columns: slice) -> list:\n"
     "    raw = open(path, \"rb\").read()\n"
     "    text = raw.decode(\"utf-16\" if b\"\\0\" in raw[:64] else \"utf-8-sig\", \"replace\")\n"
     "    lines = re.split(r\"\\r\\n?|\\n\", text)[skip:]\n"
     "    lines = [line for line in lines if not line.lstrip().startswith((\"#\", \"```\"))]\n"
     "    lines = [re.sub(r'(\"[^\"]*\")| # .*', r\"\\1\", line) for line in lines]\n"
     "    lines = [\" \".join(line.split()) if delimiter == \" \" else line for line in lines]\n"
     "    rows = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)\n"
     "    rows = [row[columns] for row in rows if \"\".join(row).strip()]\n"
     "    grouping = r\"[\\s'’,]\" if decimal == \".\" else r\"[\\s'’.]\"\n"
     "    plain = str.maketrans({decimal: \".\", \"−\": \"-\"})\n"
     "    return [[float(re.sub(grouping, \"\", cell).translate(plain)) for cell in row] for row "
     "in rows]\n"
     "\n"},
};

static void write_list(FILE *stream, const char *name, const Values *values, size_t count,
                       size_t stride)
{
    fprintf(stream, "%s = torch.tensor([", name);
    for (size_t i = 0; i < count && !ferror(stream); i++)
        fprintf(stream, "%s%s,", i % VALUES_PER_LINE ? " " : "\n    ",
                number_exact(values_at(values, i * stride)).text);
    fputs("\n], dtype=torch.float64)\n", stream);
}

static void write_vector(FILE *stream, const char *name, const double *at, size_t count)
{
    Values values = values_of_list(at, count);
    write_list(stream, name, &values, count, 1);
}

static Phrase python_shape(Dims dims)
{
    Phrase sizes = {{0}};
    for (int axis = 0; axis < dims.rank; axis++)
        phrase_add(&sizes, "%s%zu", axis ? ", " : "", dims.size[axis]);
    return sizes;
}

/* A large tensor is read from its file, if Python can find the same values there. */
static bool write_loader(FILE *stream, const Printing *printing)
{
    const DataOrigin *origin = &printing->scenario->origin;
    const Experiment *experiment = &printing->now->experiment;
    bool unchanged = experiment->data == printing->scenario->steps[0].dataset.arrays[ARRAY_DATA];
    bool worthwhile = shape_cells(&printing->now->result.shape) > MOST_INLINE_VALUES && unchanged &&
                      origin->path && *origin->python.text;
    char *file = worthwhile ? source_file_of(origin->path) : NULL;
    char *path = file ? realpath(file, NULL) : NULL;
    free(file);
    if (!path)
        return false;
    for (size_t i = 0; i < COUNT_OF(loaders); i++)
        if (strncmp(origin->python.text, loaders[i].call, strlen(loaders[i].call)) == 0)
            fputs(loaders[i].definition, stream);
    fputs("\nNaN, Infinity = float(\"nan\"), float(\"inf\")\npath = ", stream);
    json_write_string(stream, path);
    fprintf(stream, "\ndata = torch.as_tensor(%s, dtype=torch.float64)\n", origin->python.text);
    fprintf(stream, "data = data.flatten()[:%zu]\n", shape_cells(&printing->now->result.shape));
    free(path);
    return true;
}

static void write_data(FILE *stream, const Printing *printing)
{
    const Result *result = &printing->now->result;
    const Pass *pass = &result->pass;
    const Shape *shape = &result->shape;
    if (!write_loader(stream, printing)) {
        Values data = values_of_tensor(shape, pass->x);
        fputs("\nNaN, Infinity = float(\"nan\"), float(\"inf\")\n", stream);
        write_list(stream, "data", &data, shape_cells(shape), 1);
    }
    write_vector(stream, "gamma", pass->gamma, shape->features);
    write_vector(stream, "beta", pass->beta, shape->features);
    if (norms[pass->settings.norm].keeps_running) {
        write_vector(stream, "running_mean", pass->running_mean, shape->features);
        write_vector(stream, "running_var", pass->running_var, shape->features);
    }
    Dtype dtype = pass->settings.dtype;
    Dims dims = shape->dims.rank == 1 ? (Dims){2, {1, shape->features}} : shape->dims;
    fprintf(
        stream, "\nstored, working = torch.%s, torch.%s\n", dtypes[dtype].torch_name,
        dtypes[dtype_is_16_bit(dtype) && pass->settings.upcast ? DTYPE_FP32 : dtype].torch_name);
    fprintf(stream, "x = data.reshape(%s).to(stored).to(working)  # %s\n", python_shape(dims).text,
            layouts[shape->layout].name);
    fprintf(stream, "feature_axis = %d\n\n", shape_is_in_grid_order(shape) ? -1 : 1);
}

static void write_layer(FILE *stream, const Result *result)
{
    const Settings *settings = &result->pass.settings;
    fprintf(stream, "layer = %s\nlayer = layer.to(working)\n",
            pytorch_layer(settings, &result->shape).text);
    if (settings_use_gamma(settings))
        fputs("layer.weight.data.copy_(gamma)\n", stream);
    if (settings_use_beta(settings))
        fputs("layer.bias.data.copy_(beta)\n", stream);
    if (norms[settings->norm].keeps_running)
        fputs("layer.running_mean.copy_(running_mean)\nlayer.running_var.copy_(running_var)\n",
              stream);
    int axis = pytorch_wants_features_last(settings) ? -1 : 1;
    fprintf(stream, "shards = x.movedim(feature_axis, %d).tensor_split(%zu)\n", axis,
            result->pass.sharing.shards);
    fprintf(stream,
            "y = torch.cat([layer(shard.contiguous()) for shard in shards]).movedim(%d, "
            "feature_axis)\n",
            axis);
}

static void write_statistics(FILE *stream, const Pass *pass)
{
    static const char *const axes[] = {
        [DOWN_ROW] = "(3,)", [DOWN_SAMPLE] = "(1, 3)", [DOWN_BATCH] = "(0, 1, 3)"};
    if (pass->uses_running) {
        fputs("    mean, variance = running_mean.to(working)[:, None], running_var.to(working)[:, "
              "None]\n",
              stream);
        return;
    }
    fprintf(stream, "    count = real.expand_as(x).sum(%s, keepdim=True).clamp(min=1)\n",
            axes[pass->sharing.down]);
    fprintf(stream, "    degrees = (count - %d).clamp(min=1)\n\n",
            pass->centred && pass->settings.variance == VARIANCE_UNBIASED);
    fprintf(stream,
            "    def total(terms: torch.Tensor) -> torch.Tensor:\n        return terms.where(real, "
            "0).double().sum(%s, keepdim=True)\n\n",
            axes[pass->sharing.down]);
    fprintf(stream, "    mean = %s\n", pass->centred ? "(total(x) / count).to(working)" : "0");
    if (pass->settings.one_pass)
        fputs("    variance = ((total(x * x) / count).to(working) - mean * mean).clamp(min=0)\n    "
              "variance = (variance.double() * count / degrees).to(working)\n",
              stream);
    else
        fputs("    variance = (total((x - mean) ** 2) / degrees).to(working)\n", stream);
}

static void write_formula(FILE *stream, const Result *result)
{
    const Pass *pass = &result->pass;
    const Sharing *sharing = &pass->sharing;
    Number eps = number_exact(pass->settings.eps);
    fputs("\n# No PyTorch layer runs with these settings on this data, so here is the formula "
          "itself.\n"
          "def normalize(x: torch.Tensor, real: torch.Tensor) -> torch.Tensor:\n"
          "    \"\"\"x is samples × positions × blocks of features × features in a block.\"\"\"\n",
          stream);
    if (pass->normalizes) {
        write_statistics(stream, pass);
        fprintf(stream,
                pass->settings.eps_position == EPS_INSIDE ? "    divisor = (variance + %s).sqrt()\n"
                                                          : "    divisor = variance.sqrt() + %s\n",
                eps.text);
        fprintf(stream, "    x = %s * divisor.reciprocal().where(divisor != 0, 0)\n",
                pass->subtracts_mean ? "(x - mean)" : "x");
    }
    fputs("    return (x * gamma.view(x.shape[2:]) + beta.view(x.shape[2:])).where(real, "
          "0)\n\n\nlengths = torch.tensor(",
          stream);
    if (sharing->lengths)
        json_write_counts(stream, sharing->lengths, sharing->samples);
    else
        fprintf(stream, "[%zu] * %zu", sharing->positions, sharing->samples);
    fprintf(stream, ")\nreal = (torch.arange(%zu) < lengths[:, None])[:, :, None, None]\n",
            sharing->positions);
    fprintf(stream,
            "last = x.movedim(feature_axis, -1)\nblocks = last.reshape(%zu, %zu, %zu, -1)\n",
            sharing->samples, sharing->positions, sharing->blocks);
    fprintf(stream, "shards = zip(blocks.tensor_split(%zu), real.tensor_split(%zu))\n",
            sharing->shards, sharing->shards);
    fputs("y = torch.cat([normalize(*shard) for shard in shards]).view(last.shape).movedim(-1, "
          "feature_axis)\n",
          stream);
}

/* Rounding counts for more where the mean dwarfs the spread, and squared in one pass. */
static double tolerance_for(const Result *result)
{
    const Pass *pass = &result->pass;
    Dtype dtype = pass->settings.dtype;
    double conditioning = 1;
    double size = 1;
    for (size_t set = 0; set < result_sets(result); set++)
        conditioning = isfinite(pass->mean[set] * pass->scale[set])
                           ? fmax(conditioning, fabs(pass->mean[set]) * pass->scale[set])
                           : conditioning;
    for (size_t feature = 0; feature < result->shape.features; feature++)
        size = fmax(size, fabs(pass->gamma[feature]));
    double working =
        dtype_roundoff(dtype_is_16_bit(dtype) && pass->settings.upcast ? DTYPE_FP32 : dtype);
    return fmax(1e-10,
                size * (4 * dtype_roundoff(dtype) +
                        ROUNDINGS * working * pow(conditioning, 1 + pass->settings.one_pass)));
}

bool write_torch(FILE *stream, const void *context, Error *error)
{
    (void)error;
    const Printing *printing = context;
    const Result *result = &printing->now->result;
    const Pass *pass = &result->pass;
    fputs("\"\"\"Written by normlab: builds the same layer in PyTorch, and asserts the same "
          "numbers.\"\"\"\n\nimport torch\nfrom torch import nn\n",
          stream);
    write_data(stream, printing);
    bool single_cells = pass->normalizes && !pass->uses_running &&
                        sharing_set_size(&pass->sharing, pass->sharing.bands - 1) < 2;
    if (pytorch_has_layer(&pass->settings, pass->sharing.lengths != NULL) && !single_cells &&
        pass->settings.eps > 0)
        write_layer(stream, result);
    else
        write_formula(stream, result);

    size_t cells = shape_cells(&result->shape);
    size_t stride = cells > MOST_INLINE_VALUES ? cells / CELLS_ASSERTED | 1 : 1;
    Values output = values_of_tensor(&result->shape, result->output.at);
    Number tolerance = number_digits(tolerance_for(result), 1);
    fputc('\n', stream);
    write_list(stream, "expected", &output, (cells + stride - 1) / stride, stride);
    fprintf(stream, "got = y.detach().to(stored).double().flatten()[::%zu]\n", stride);
    fprintf(stream, "torch.testing.assert_close(got, expected, rtol=%s, atol=%s, equal_nan=True)\n",
            tolerance.text, tolerance.text);
    fputs("print(f\"PyTorch agrees with normlab on {len(expected)} values.\")\n", stream);
    return true;
}
