#include "engine/pytorch.h"

#include "base/number.h"

#include <string.h>

#define PYTORCH_EPS 1e-5
#define PYTORCH_MOMENTUM 0.1

bool pytorch_wants_features_last(const Settings *settings)
{
    return norms[settings->norm].down == DOWN_ROW;
}

static Phrase leading_arguments(const Settings *settings, const Shape *shape)
{
    const NormInfo *norm = &norms[settings->norm];
    if (norm->across == ACROSS_GROUP)
        return phrase("(%d, %zu", settings->groups, shape->features);
    if (norm->across == ACROSS_FEATURE)
        return phrase("%dd(%zu", shape->dims.rank == 4 ? 2 : 1, shape->features);
    if (settings->layer_over == OVER_FEATURES || shape->dims.rank < 3)
        return phrase("(%zu", shape->features);
    Phrase arguments = phrase("([");
    int first = shape_is_in_grid_order(shape) ? 1 : 2;
    for (int axis = first; axis < first + shape->dims.rank - 2; axis++)
        phrase_add(&arguments, "%zu, ", shape->dims.size[axis]);
    phrase_add(&arguments, "%zu]", shape->features);
    return arguments;
}

Phrase pytorch_layer(const Settings *settings, const Shape *shape)
{
    const NormInfo *norm = &norms[settings->norm];
    if (!norm->normalizes)
        return phrase("nn.Identity()");
    Phrase line = phrase("nn.%s%s", norm->title, leading_arguments(settings, shape).text);
    /* RMSNorm's default ε depends on the dtype, so it is always spelled out. */
    if (settings->eps != PYTORCH_EPS || !norm->centred)
        phrase_add(&line, ", eps=%s", number_exact(settings->eps).text);
    if (norm->keeps_running && settings->momentum != PYTORCH_MOMENTUM)
        phrase_add(&line, ", momentum=%s", number_exact(settings->momentum).text);
    if (settings->affine == (settings->norm == NORM_INSTANCE))
        phrase_add(&line, ", %saffine=%s",
                   pytorch_wants_features_last(settings) ? "elementwise_" : "",
                   settings->affine ? "True" : "False");
    bool drops_beta = settings->affine && norm->centred && !settings->bias;
    if (drops_beta && settings->norm == NORM_LAYER)
        phrase_add(&line, ", bias=False");
    phrase_add(&line, ")%s", settings_use_running(settings) ? ".eval()" : "");
    if (drops_beta && settings->norm != NORM_LAYER)
        phrase_add(&line, "  # bias held at 0");
    return line;
}

bool pytorch_has_layer(const Settings *settings, bool masks_padding)
{
    const NormInfo *norm = &norms[settings->norm];
    if (masks_padding || !norm->normalizes)
        return !masks_padding;
    bool centred_as_usual =
        settings->subtract_mean && settings->variance == VARIANCE_BIASED && !settings->one_pass;
    return settings->eps_position == EPS_INSIDE && (centred_as_usual || !norm->centred) &&
           (settings->upcast || !dtype_is_16_bit(settings->dtype));
}

/* The axes that a set spans, as a Python tuple. */
static Phrase set_axes(const Settings *settings, const Shape *shape)
{
    const NormInfo *norm = &norms[settings->norm];
    int rank = shape->dims.rank;
    int feature_axis = shape_is_in_grid_order(shape) ? rank - 1 : 1;
    bool spans_positions = norm->down != DOWN_ROW || settings->layer_over == OVER_SAMPLE;
    Phrase axes = {{0}};
    int count = 0;
    for (int axis = 0; axis < rank; axis++) {
        bool spanned = axis == 0 ? norm->down == DOWN_BATCH : spans_positions;
        if (axis == feature_axis ? norm->across != ACROSS_FEATURE : spanned)
            phrase_add(&axes, "%s%d", count++ ? ", " : "", axis);
    }
    return count == 1 ? axes : phrase("(%s)", axes.text);
}

static Phrase formula(const Settings *settings, const char *x, const char *axes)
{
    Phrase mean = phrase("%s.mean(%s, keepdim=True)", x, axes);
    Phrase squares = phrase("%s.square().mean(%s, keepdim=True)", x, axes);
    Phrase variance = phrase("%s.var(%s, keepdim=True, correction=%d)", x, axes,
                             settings->variance == VARIANCE_UNBIASED);
    if (!norms[settings->norm].centred)
        variance = squares;
    else if (settings->one_pass && settings->variance == VARIANCE_BIASED)
        variance = phrase("(%s - %s.square()).clamp(min=0)", squares.text, mean.text);
    else if (!settings->upcast && settings->variance == VARIANCE_BIASED) /* var() would upcast */
        variance = phrase("(%s - %s).square().mean(%s, keepdim=True)", x, mean.text, axes);
    Phrase line =
        settings_subtract_mean(settings) ? phrase("(%s - %s)", x, mean.text) : phrase("%s", x);
    Number eps = number_exact(settings->eps);
    if (settings->eps_position == EPS_INSIDE)
        phrase_add(&line, " / (%s + %s).sqrt()", variance.text, eps.text);
    else
        phrase_add(&line, " / (%s.sqrt() + %s)", variance.text, eps.text);
    return line;
}

Phrase pytorch_expression(const Settings *settings, const Shape *shape)
{
    const NormInfo *norm = &norms[settings->norm];
    if (!norm->normalizes)
        return phrase("x");
    Phrase axes = set_axes(settings, shape);
    /* With no axes named, PyTorch would take the statistics of the whole tensor. */
    if (strcmp(axes.text, "()") == 0)
        return phrase("(%s)[..., 0]", formula(settings, "x[..., None]", "-1").text);
    if (norm->across != ACROSS_GROUP)
        return formula(settings, "x", axes.text);
    Phrase grouped = formula(settings, "g", shape_is_in_grid_order(shape) ? "(1, 3)" : "(2, 3)");
    size_t width = shape->features / (size_t)settings->groups;
    Phrase split = shape_is_in_grid_order(shape) ? phrase("-1, %d, %zu", settings->groups, width)
                                                 : phrase("%d, %zu, -1", settings->groups, width);
    return phrase("(lambda g: %s)(x.reshape(%zu, %s)).reshape(x.shape)", grouped.text,
                  shape->samples, split.text);
}
