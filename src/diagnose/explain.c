#include "diagnose/explain.h"

#include "base/number.h"
#include "diagnose/fit.h"
#include "engine/moments.h"

#include <float.h>
#include <math.h>

#define WHOLE_TENSOR_TOLERANCE 0.01
#define HUGE_EPS_FACTOR 1e3

typedef enum { ANY_CENTRED, ONLY_LAYER, ONLY_RMS, ONLY_BATCH, CENTRED_BUT_BATCH } Family;

/* Defaults, as each project's source gives them. */
static const struct {
    const char *name;
    Family family;
    double eps;
    bool one_pass, std_plus_eps, one_plus_gamma; /* std_plus_eps: d − 1, and ε outside the root */
} frameworks[] = {
    {"PyTorch", ANY_CENTRED, .eps = 1e-5},
    {"ONNX", ANY_CENTRED, .eps = 1e-5},
    {"PyTorch", ONLY_RMS, .eps = FLT_EPSILON},
    {"Keras 3", ANY_CENTRED, .eps = 1e-3},
    {"Keras 3", ONLY_RMS, .eps = 1e-6},
    {"Flax", CENTRED_BUT_BATCH, 1e-6, .one_pass = true},
    {"Flax", ONLY_BATCH, 1e-5, .one_pass = true},
    {"Hugging Face BERT", ONLY_LAYER, .eps = 1e-12},
    {"Hugging Face Llama", ONLY_RMS, .eps = 1e-6},
    {"Hugging Face T5", ONLY_RMS, .eps = 1e-6},
    {"Llama 2", ONLY_RMS, .eps = 1e-5},
    {"Hugging Face Gemma", ONLY_RMS, 1e-6, .one_plus_gamma = true},
    {"The Annotated Transformer", ONLY_LAYER, 1e-6, .std_plus_eps = true},
};

static double mean_of(const double *values, size_t count)
{
    return moments_of_run(values, count).mean;
}

bool explain_is_any_affine_map(const Candidate *candidate)
{
    const Settings *s = &candidate->settings;
    return settings_use_running(s) || (s->norm == NORM_BATCH && s->devices == 1 &&
                                       candidate->affine.source == AFFINE_FIT_BOTH);
}

bool explain_eps_fits(const Candidate *candidate, double eps)
{
    return eps == candidate->settings.eps ||
           (eps >= candidate->eps_low && eps <= candidate->eps_high);
}

bool explain_never_divides(const Candidate *candidate)
{
    double eps = candidate->settings.eps;
    double spread = fmax(candidate->largest_variance, sqrt(candidate->largest_variance));
    return affine_fits_gamma(candidate->affine) && !fit_eps_is_usual(eps) &&
           eps > HUGE_EPS_FACTOR * spread;
}

Phrase explain_frameworks(const Evidence *evidence, const Candidate *candidate)
{
    const Settings *s = &candidate->settings;
    bool centred = norms[s->norm].centred;
    const bool in_family[] = {centred, s->norm == NORM_LAYER, s->norm == NORM_RMS,
                              s->norm == NORM_BATCH, centred && s->norm != NORM_BATCH};
    bool plus_one = candidate->affine.gamma_offset == 1;
    Phrase names = {{0}};
    if (!s->subtract_mean || !s->upcast || explain_is_any_affine_map(candidate) ||
        candidate->collapsed || isinf(candidate->eps_high) ||
        (candidate->affine.gamma_offset && !plus_one))
        return names;
    for (size_t i = 0; i < COUNT_OF(frameworks); i++) {
        bool conventions = (s->variance == VARIANCE_UNBIASED) == frameworks[i].std_plus_eps &&
                           (s->eps_position == EPS_OUTSIDE) == frameworks[i].std_plus_eps;
        bool summing = s->one_pass ? frameworks[i].one_pass
                                   : !(frameworks[i].one_pass && candidate->cancelling_share > 0);
        bool gamma = evidence->gamma ? plus_one == frameworks[i].one_plus_gamma : true;
        if (in_family[frameworks[i].family] && conventions && summing && gamma &&
            explain_eps_fits(candidate, frameworks[i].eps))
            phrase_add(&names, "%s%s", *names.text ? ", " : "", frameworks[i].name);
    }
    return names;
}

Phrase explain_what(const Candidate *candidate)
{
    const Settings *s = &candidate->settings;
    const NormInfo *norm = &norms[s->norm];
    const Shape *shape = &candidate->shape;
    Phrase what = phrase("%s", norm->normalizes ? norm->title : "the input itself");
    if (candidate->all_zeros && norm->normalizes)
        return phrase("all zeros");
    if (explain_is_any_affine_map(candidate))
        return phrase("one scale and one shift for each of %zu features, as BatchNorm gives",
                      shape->features);
    if (norm->across == ACROSS_GROUP)
        phrase_add(&what, " with %d groups", s->groups);
    else if (s->layer_over == OVER_SAMPLE)
        phrase_add(&what, " over each whole sample (%zu positions × %zu features)",
                   shape->positions, shape->features);
    else if (norm->across == ACROSS_ALL)
        phrase_add(&what, " over %zu features", shape->features);
    else if (norm->normalizes)
        phrase_add(&what, " of %zu features", shape->features);
    if (s->devices > 1)
        phrase_add(&what, " in %d shards", s->devices);
    if (shape->dims.rank > 2 && norm->normalizes)
        phrase_add(&what, ", reading the axes as %s", layouts[shape->layout].name);
    if (explain_never_divides(candidate))
        phrase_add(&what, ", but without the division");
    return what;
}

static void explain_formula(const Evidence *evidence, const Candidate *candidate, Buffer *out)
{
    const Settings *s = &candidate->settings;
    double rms_default = evidence->output_precision.dtype == DTYPE_FP64 ? DBL_EPSILON : FLT_EPSILON;
    double usual_eps = norms[s->norm].centred ? 1e-5 : rms_default;
    if (s->variance == VARIANCE_UNBIASED)
        buffer_add(out, "The variance is unbiased: it divides by d − 1, as torch.std() and "
                        "torch.var() do. The layers divide by d; pass correction=0.\n");
    if (s->eps_position == EPS_OUTSIDE)
        buffer_add(out, "ε is outside the root: σ + ε, where PyTorch has √(σ² + ε).\n");
    bool may_be_absent = candidate->eps_low == 0 && candidate->eps_high > 0;
    if (explain_never_divides(candidate))
        buffer_add(out, "Nothing is divided by σ: each set keeps its own spread. Below, an "
                        "enormous ε and a γ that makes up for it only imitate that.\n");
    else if (!explain_eps_fits(candidate, usual_eps))
        buffer_format(out, "ε is %s%s, where PyTorch's default is %s.\n",
                      may_be_absent ? "missing, or at most " : "",
                      may_be_absent ? number_digits(candidate->eps_high, 2).text
                                    : number_digits(s->eps, 6).text,
                      number_digits(usual_eps, 3).text);
    if (!s->subtract_mean)
        buffer_add(out, "The mean is not subtracted: uncentred x is divided by the centred std. "
                        "That is neither LayerNorm nor RMSNorm.\n");
    if (s->one_pass)
        buffer_format(out,
                      "The variance is computed in one pass, as E[x²] − E[x]², which cancels in %s "
                      "on this data. Subtract the mean first.\n",
                      dtypes[dtype_is_16_bit(s->dtype) ? DTYPE_FP32 : s->dtype].name);
    if (!s->upcast)
        buffer_format(out, "The statistics are computed in %s%s. Upcast to fp32 first.\n",
                      dtypes[s->dtype].name,
                      candidate->overflows ? ", where the square of anything above 255 "
                                             "overflows, and its set comes out as zeros"
                                           : "");
}

static void explain_axes(const Evidence *evidence, const Candidate *candidate, Buffer *out)
{
    const Settings *s = &candidate->settings;
    const Shape *shape = &candidate->shape;
    bool tokens = shape->layout == LAYOUT_NLC;
    if (s->layer_over == OVER_SAMPLE && tokens)
        buffer_add(out, "Positions share their statistics, so one token changes another. For a "
                        "transformer that is the wrong axis: normalize the last one only.\n");
    else if ((s->norm == NORM_BATCH && shape->positions == 1) ||
             (s->norm == NORM_INSTANCE && tokens))
        buffer_format(out,
                      "The statistics run along axis %d. If you meant LayerNorm, that is the wrong "
                      "axis: use the last one.\n",
                      tokens);
    if (s->devices > 1)
        buffer_format(out,
                      "The batch is cut into %d shards, each normalized alone, as on %d devices "
                      "without SyncBatchNorm.\n",
                      s->devices, s->devices);
    if (evidence->lengths && !s->mask &&
        (norms[s->norm].down != DOWN_ROW || s->layer_over == OVER_SAMPLE))
        buffer_add(out, "Padding is counted in the statistics; it is not masked.\n");
    if (s->mask)
        buffer_add(out, "Padding is masked: it joins no statistics, and comes out as 0.\n");
    if (candidate->collapsed)
        buffer_add(out, "Each set is a single value, so the output has collapsed to β.\n");
}

static void explain_affine(const Evidence *evidence, const Candidate *candidate, Buffer *out)
{
    int offset = candidate->affine.gamma_offset;
    bool stored_around_zero =
        evidence->gamma && fabs(mean_of(evidence->gamma, evidence->parameter_count)) < 0.5;
    if (candidate->affine.source == AFFINE_NONE && (evidence->gamma || evidence->beta))
        buffer_add(out, "The γ and β that you gave are not applied.\n");
    if (evidence->gamma && affine_fits_gamma(candidate->affine))
        buffer_add(out, "The γ that you gave does not produce this output; a fitted one does.\n");
    else if (evidence->beta && affine_is_fitted(candidate->affine))
        buffer_add(out, "The β that you gave is not enough to produce this output.\n");
    if (candidate->affine.source == AFFINE_NONE || affine_fits_gamma(candidate->affine))
        return;
    if (offset == 1)
        buffer_format(out, "It multiplies by 1 + γ.%s\n",
                      stored_around_zero
                          ? ""
                          : " Your γ is already near 1, so the 1 has probably been added twice.");
    else if (offset != 0)
        buffer_add(out, offset == 2 ? "It multiplies by 2 + γ: the 1 of 1 + γ is added twice.\n"
                                    : "It multiplies by γ − 1: the 1 of 1 + γ is missing.\n");
    else if (stored_around_zero)
        buffer_add(out, "It multiplies by γ itself, yet γ is near 0. Weights like these are "
                        "usually meant for 1 + γ, as in Gemma.\n");
    if (evidence->beta && !settings_use_beta(&candidate->settings))
        buffer_add(out, "The β that you gave is not applied.\n");
}

/* Whether the output is (x − μ) / σ, with the μ and σ of the whole tensor. */
static bool normalizes_whole_tensor(const Evidence *evidence, const Candidate *candidate)
{
    size_t cells = dims_count(evidence->dims);
    Moments x = moments_of_run(evidence->input, cells);
    double std = moments_std(x);
    double unbiased = sqrt(x.deviations / (double)MAX(cells - 1, 1));
    bool biased_fits = true;
    bool unbiased_fits = true;
    for (size_t i = 0; i < cells; i++) {
        double centred = evidence->input[i] - x.mean;
        double tolerance = WHOLE_TENSOR_TOLERANCE * (1 + fabs(evidence->output[i]));
        biased_fits = biased_fits && fabs(centred / std - evidence->output[i]) < tolerance;
        unbiased_fits = unbiased_fits && fabs(centred / unbiased - evidence->output[i]) < tolerance;
    }
    return candidate->shape.features > 1 && (biased_fits || unbiased_fits);
}

void explain_differences(const Evidence *evidence, const Candidate *candidate, Buffer *out)
{
    if (!norms[candidate->settings.norm].normalizes)
        return;
    if (!explain_is_any_affine_map(candidate)) {
        explain_formula(evidence, candidate, out);
        if (!candidate->all_zeros ||
            (candidate->collapsed && candidate->settings.norm == NORM_BATCH))
            explain_axes(evidence, candidate, out);
    } else if (normalizes_whole_tensor(evidence, candidate)) {
        buffer_add(out, "Every cell is normalized by the mean and the std of the whole tensor, as "
                        "x.mean() and x.std() give when the axis is forgotten. For LayerNorm, pass "
                        "dim=-1 and keepdim=True.\n");
    }
    explain_affine(evidence, candidate, out);
}
