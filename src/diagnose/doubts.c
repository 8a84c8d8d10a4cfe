#include "diagnose/doubts.h"

#include "base/number.h"
#include "diagnose/explain.h"

#include <math.h>

static bool same_sets(const Candidate *a, const Candidate *b)
{
    const Settings *s = &a->settings;
    const Settings *t = &b->settings;
    return a->shape.layout == b->shape.layout && s->norm == t->norm && s->groups == t->groups &&
           s->layer_over == t->layer_over && s->devices == t->devices && s->mode == t->mode;
}

static void doubt_eps(const Candidate *best, Buffer *out)
{
    if (isinf(best->eps_high)) {
        buffer_add(out,
                   affine_fits_gamma(best->affine)
                       ? "ε: a fitted γ absorbs it. The layer's own γ, as --gamma, would tell.\n"
                       : "ε: it has no effect on this output.\n");
    } else if (best->eps_high > 2 * best->eps_low) {
        double factor = pow(10, floor(log10(sqrt(1e-5 / best->smallest_variance))));
        buffer_format(out,
                      "ε: anything from %s to %s fits, because ε is far below the variance (%s at "
                      "the least). An input %s would tell.\n",
                      number_digits(best->eps_low, 2).text, number_digits(best->eps_high, 2).text,
                      number_digits(best->smallest_variance, 2).text,
                      factor > 0 && factor < 1
                          ? phrase("multiplied by %s", number_digits(factor, 1).text).text
                          : "with more digits, or with rows of different scales,");
    }
}

bool doubts_about_conventions(const Diagnosis *diagnosis)
{
    const Settings *best = &diagnosis->matches[0].settings;
    for (size_t i = 1; i < diagnosis->count; i++) {
        const Settings *other = &diagnosis->matches[i].settings;
        if ((best->variance == VARIANCE_UNBIASED && other->variance != best->variance) ||
            (best->eps_position == EPS_OUTSIDE && other->eps_position != best->eps_position))
            return true;
    }
    return false;
}

void doubts_about_match(const Evidence *evidence, const Diagnosis *diagnosis, Buffer *out)
{
    const Candidate *best = &diagnosis->matches[0];
    const Settings *s = &best->settings;
    if (!norms[s->norm].normalizes)
        return;
    if (best->all_zeros) {
        buffer_add(out, "Which norm it is, or that this is the cause: a γ of 0, sets of a single "
                        "value and squares that overflow fp16 all give zeros. An input with values "
                        "near 1, in several samples, would tell.\n");
        return;
    }
    if (explain_never_divides(best))
        return;
    if (explain_is_any_affine_map(best)) {
        buffer_add(out, "Train or eval: any per-feature affine map looks like this, and BatchNorm "
                        "in eval is one. Run the same samples in another batch: only in training "
                        "does their output change.\n");
        buffer_format(out,
                      "ε%s and the variance estimator: fitted γ and β absorb them. In training, "
                      "the layer's own, as --gamma and --beta, would tell.\n",
                      evidence->lengths ? ", the padding's part" : "");
        return;
    }
    doubt_eps(best, out);
    bool variance = false;
    bool fits_with_same_eps = false;
    bool position = false;
    const Candidate *alternative = best;
    for (const Candidate *other = best + 1; other < best + diagnosis->count; other++) {
        bool other_variance = same_sets(best, other) && other->settings.variance != s->variance;
        variance |= other_variance;
        fits_with_same_eps |= other_variance && explain_eps_fits(other, s->eps);
        position |= same_sets(best, other) && other->settings.eps_position != s->eps_position;
        if (!same_sets(best, other) && alternative == best &&
            other->complexity <= best->complexity + 2)
            alternative = other;
    }
    if (affine_fits_gamma(best->affine) && norms[s->norm].centred && variance)
        buffer_add(out, "The variance estimator: dividing by d − 1 only rescales the output, and a "
                        "fitted γ absorbs that. The layer's own γ, as --gamma, would tell.\n");
    else if (fits_with_same_eps)
        buffer_add(out, "The variance estimator: d and d − 1 give the same output, to the files' "
                        "precision. Fewer features, or more digits, would tell.\n");
    else if (variance)
        buffer_add(out,
                   "The variance estimator: the sets have about the same variance, so dividing by "
                   "d − 1 and a larger ε look alike. Rows of very different scales would tell.\n");
    if (position)
        buffer_add(out, "The place of ε: inside and outside the root both fit. Rows of very "
                        "different scales, some with a variance near ε, would tell.\n");
    if (alternative != best)
        buffer_format(out, "These numbers are also %s.\n", explain_what(alternative).text);
}

void doubts_about_failure(const Evidence *evidence, const Candidate *nearest, Buffer *out)
{
    Phrase place = {{0}};
    size_t rest = nearest->worst;
    for (int axis = evidence->dims.rank - 1; axis >= 0; axis--) {
        place = phrase("[%zu]%s", rest % evidence->dims.size[axis], place.text);
        rest /= evidence->dims.size[axis];
    }
    if (nearest->cancelling_share > 0 &&
        (double)nearest->cells_off <=
            1.01 * nearest->cancelling_share * (double)dims_count(evidence->dims))
        buffer_add(out, "The mean dwarfs the spread here, so a one-pass variance, E[x²] − E[x]², "
                        "would cancel. What is left then depends on the order of the additions. If "
                        "you use one, subtract the mean first.\n");
    buffer_format(out, "It fails in %s of %s cells.\n", number_grouped(nearest->cells_off).text,
                  number_grouped(dims_count(evidence->dims)).text);
    buffer_format(out, "The worst is %s: it gives %s, and yours is %s.\n", place.text,
                  number_digits(nearest->worst_expected, 7).text,
                  number_digits(evidence->output[nearest->worst], 7).text);
    if (nearest->cells_off > 0 && nearest->padding_off == nearest->cells_off)
        buffer_add(out, "Only padding differs: every real position matches.\n");

    if (!evidence->gamma && dims_count(evidence->dims) < 4 * nearest->shape.features)
        buffer_add(
            out,
            "There are few rows to fit γ and β from: pass --gamma and --beta, or use more rows.\n");
}
