#include "diagnose/diagnose.h"

#include "diagnose/fit.h"
#include "engine/notes.h"

#include <math.h>
#include <string.h>

/* A one-pass variance is tried where its relative error could reach this. */
#define NOTICEABLE_VARIANCE_ERROR 1e-4
/* In choosing the nearest miss, the error is multiplied by this for each point of complexity. */
#define COMPLEXITY_PENALTY 1.15

enum { SHORTLIST = 24, MOST_SHARDS_ALL_TRIED = 64, MOST_SHARDS = 1024 };
/* Points of complexity. Most conventions cost 1; an odd ε can imitate them, so it costs more. */
enum {
    COST_ODD_EPS = 4,
    COST_COLLAPSE = 6,
    COST_FIT_BETA = 8,
    COST_FIT_GAMMA = 10,
    COST_FIT_BOTH = 12
};

typedef struct {
    const Evidence *evidence;
    Trial trial;
    Candidate shortlist[SHORTLIST]; /* those that fit the sample, simplest first */
    Fit fits[SHORTLIST];
    size_t count;
    Candidate nearest;
    double nearest_error;
    Error *error;
} Search;

static int complexity_of(const Evidence *evidence, const Candidate *candidate)
{
    const Settings *s = &candidate->settings;
    bool given = evidence->gamma || evidence->beta;
    const int affine_costs[] = {[AFFINE_NONE] = given,
                                [AFFINE_GIVEN] = (candidate->affine.gamma_offset != 0) + !s->bias,
                                [AFFINE_FIT_BETA] =
                                    COST_FIT_BETA + (candidate->affine.gamma_offset != 0),
                                [AFFINE_FIT_GAMMA] = COST_FIT_GAMMA,
                                [AFFINE_FIT_BOTH] = COST_FIT_BOTH};
    bool other_layout = evidence->layout == LAYOUT_AUTO &&
                        candidate->shape.layout != layout_default(evidence->dims.rank);
    int eps_cost = fit_eps_is_usual(s->eps) ? s->eps != norms[s->norm].eps : COST_ODD_EPS;
    return affine_costs[candidate->affine.source] + other_layout + eps_cost +
           (s->variance == VARIANCE_UNBIASED) + (s->eps_position == EPS_OUTSIDE) +
           2 * !s->subtract_mean + 2 * s->one_pass + 2 * !s->upcast + (s->devices > 1) +
           (s->layer_over == OVER_SAMPLE) + (s->mode == MODE_EVAL) +
           (evidence->lengths && !s->mask) + COST_COLLAPSE * candidate->collapsed;
}

static void consider(Search *search, Candidate candidate)
{
    Fit fit = fit_candidate(&search->trial, &candidate);
    candidate.complexity = complexity_of(search->evidence, &candidate);
    double rms_error = fit.rms_error * pow(COMPLEXITY_PENALTY, candidate.complexity);
    if (rms_error < search->nearest_error || search->nearest.shape.samples == 0) {
        search->nearest = candidate;
        search->nearest_error = isnan(rms_error) ? INFINITY : rms_error;
    }
    size_t place = search->count;
    while (place > 0 && search->shortlist[place - 1].complexity > candidate.complexity)
        place--;
    /* A huge ε turns any input into zeros, so that is no explanation of them. */
    bool zeroed_by_eps = candidate.all_zeros && !fit_eps_is_usual(candidate.settings.eps);
    if (!(fit.error_ratio <= 1) || zeroed_by_eps || place == SHORTLIST)
        return;
    search->count = MIN(search->count + 1, SHORTLIST);
    for (size_t i = search->count - 1; i > place; i--) {
        search->shortlist[i] = search->shortlist[i - 1];
        search->fits[i] = search->fits[i - 1];
    }
    search->shortlist[place] = candidate;
    search->fits[place] = fit;
}

static void try_affines(Search *search, Candidate candidate)
{
    static const int offsets[] = {0, 1, 2, -1};
    const Evidence *evidence = search->evidence;
    const NormInfo *norm = &norms[candidate.settings.norm];
    if (!settings_use_running(&candidate.settings))
        consider(search, candidate);
    if (!norm->normalizes)
        return;
    bool given = (evidence->gamma || evidence->beta) && !settings_use_running(&candidate.settings);
    for (size_t i = 0; given && i < (evidence->gamma ? COUNT_OF(offsets) : 1); i++) {
        candidate.affine = (Affine){AFFINE_GIVEN, offsets[i]};
        consider(search, candidate);
        if (evidence->gamma && evidence->beta && norm->centred) {
            Candidate without_beta = candidate;
            without_beta.settings.bias = false;
            consider(search, without_beta);
        }
        if (evidence->gamma && norm->centred) {
            candidate.affine.source = AFFINE_FIT_BETA;
            consider(search, candidate);
        }
    }
    for (AffineSource source = AFFINE_FIT_GAMMA;
         source <= (norm->centred ? AFFINE_FIT_BOTH : AFFINE_FIT_GAMMA); source++) {
        candidate.affine = (Affine){.source = source};
        consider(search, candidate);
    }
}

/* Notes the range of the variances, and where one pass would cancel. True if fp16 may overflow. */
static bool record_variances(const Pass *pass, Candidate *candidate, Dtype arithmetic)
{
    bool may_overflow = false;
    candidate->collapsed = notes_collapsed(pass);
    candidate->smallest_variance = INFINITY;
    for (size_t set = 0; pass->normalizes && set < sharing_sets(&pass->sharing); set++) {
        double variance = pass->variance[set];
        if (!(variance > 0))
            continue;
        candidate->smallest_variance = fmin(candidate->smallest_variance, variance);
        candidate->largest_variance = fmax(candidate->largest_variance, variance);
        if (pass->mean[set] * pass->mean[set] * dtype_roundoff(arithmetic) >
            NOTICEABLE_VARIANCE_ERROR * variance)
            candidate->cancelling_share += 1 / (double)sharing_sets(&pass->sharing);
        may_overflow |=
            variance * (double)sharing_set_size(&pass->sharing, set / pass->sharing.blocks) >
            dtypes[DTYPE_FP16].largest;
    }
    return may_overflow;
}

static void try_conventions(Search *search, Candidate candidate)
{
    const NormInfo *norm = &norms[candidate.settings.norm];
    bool plain =
        !norm->normalizes || candidate.collapsed || settings_use_running(&candidate.settings);
    for (int variant = 0; variant < (plain ? 1 : 8); variant++) {
        candidate.settings.eps_position = variant & 1 ? EPS_OUTSIDE : EPS_INSIDE;
        candidate.settings.variance = variant & 2 ? VARIANCE_UNBIASED : VARIANCE_BIASED;
        candidate.settings.subtract_mean = !(variant & 4);
        if (norm->centred || variant < 2)
            try_affines(search, candidate);
    }
}

static bool try_in_low_precision(Search *search, Candidate candidate, Dtype dtype, bool one_pass)
{
    candidate.settings.dtype = dtype;
    candidate.settings.one_pass = one_pass;
    candidate.settings.upcast = one_pass;
    if (!trial_measure(&search->trial, candidate.settings, search->error))
        return false;
    const Pass *pass = &search->trial.pass;
    for (size_t set = 0; set < sharing_sets(&pass->sharing); set++)
        candidate.overflows |= isinf(pass->variance[set]) != 0;
    try_conventions(search, candidate);
    return true;
}

static bool is_all_zeros(const double *values, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (values[i] != 0)
            return false;
    return true;
}

static bool has_zero_or_nan(const Trial *trial)
{
    for (size_t i = 0; i < shape_cells(&trial->shape); i++)
        if (trial->y[i] == 0 || isnan(trial->y[i]))
            return true;
    return false;
}

/* Everything that can be varied once it is settled which cells share statistics. */
static bool try_sets(Search *search, Settings settings)
{
    Candidate candidate = {.shape = search->trial.shape,
                           .settings = settings,
                           .all_zeros =
                               is_all_zeros(search->trial.y, shape_cells(&search->trial.shape))};
    Dtype stored = search->evidence->output_precision.dtype;
    if (!trial_measure(&search->trial, settings, search->error))
        return false;
    bool may_overflow = record_variances(&search->trial.pass, &candidate,
                                         dtype_is_16_bit(stored) ? DTYPE_FP32 : stored);
    try_conventions(search, candidate);
    if (settings.devices > 1 || settings.mode == MODE_EVAL || !norms[settings.norm].normalizes)
        return true;
    bool try_fp16 = stored == DTYPE_FP16 || (may_overflow && has_zero_or_nan(&search->trial));
    return (candidate.cancelling_share == 0 ||
            try_in_low_precision(search, candidate, stored, true)) &&
           (!try_fp16 || try_in_low_precision(search, candidate, DTYPE_FP16, false)) &&
           (stored != DTYPE_BF16 || try_in_low_precision(search, candidate, DTYPE_BF16, false));
}

static bool try_norm(Search *search, Settings settings)
{
    const Shape *shape = &search->trial.shape;
    const NormInfo *norm = &norms[settings.norm];
    bool tried = true;
    /* One group is LayerNorm over the sample, and C groups are InstanceNorm. */
    if (norm->across == ACROSS_GROUP) {
        for (settings.groups = 2; tried && (size_t)settings.groups <= shape->features / 2;
             settings.groups++)
            tried = shape->features % (size_t)settings.groups != 0 || try_sets(search, settings);
        return tried;
    }
    tried = try_sets(search, settings);
    if (norm->normalizes && norm->down == DOWN_ROW && shape->positions > 1) {
        settings.layer_over = OVER_SAMPLE;
        tried = tried && try_sets(search, settings);
    }
    if (norm->keeps_running) {
        for (int shards = 2; tried && (size_t)shards < MIN(shape->samples, MOST_SHARDS + 1);
             shards += shards < MOST_SHARDS_ALL_TRIED ? 1 : shards) {
            Settings split = settings;
            split.devices = shards;
            tried = try_sets(search, split);
        }
        settings.mode = MODE_EVAL;
        settings.eps = 0;
        tried = tried && try_sets(search, settings);
    }
    return tried;
}

static bool use_layout(Search *search, Shape shape)
{
    if (search->trial.evidence && search->trial.shape.layout == shape.layout)
        return true;
    return trial_start(&search->trial, search->evidence, shape, search->error);
}

bool diagnose_layout_suits(const Evidence *evidence, Layout layout, Shape *shape)
{
    Error ignored;
    return (evidence->layout == LAYOUT_AUTO || evidence->layout == layout) &&
           shape_make(evidence->dims, layout, shape, &ignored) &&
           (!evidence->parameter_count || evidence->parameter_count == shape->features) &&
           evidence->longest <= shape->positions;
}

static bool try_everything(Search *search)
{
    bool any = false;
    for (Layout layout = 0; layout < LAYOUT_COUNT; layout++) {
        Shape shape;
        if (!diagnose_layout_suits(search->evidence, layout, &shape))
            continue;
        any = true;
        for (int choice = 0; choice < NORM_COUNT * (search->evidence->lengths ? 2 : 1); choice++) {
            Settings settings = settings_default();
            settings.norm = (Norm)(choice % NORM_COUNT);
            settings.mask = choice >= NORM_COUNT;
            if (!settings_resolve(&settings, &shape, search->error) || !use_layout(search, shape) ||
                !try_norm(search, settings))
                return false;
        }
    }
    return any || FAIL(search->error,
                       "--lengths: %zu is more than the positions of %s, in any layout that fits",
                       search->evidence->longest, dims_describe(search->evidence->dims).text);
}

/* A fitted γ of 0 matches any constant output, whatever the norm, so it is not reported. */
static bool has_zero_fitted_gamma(const Candidate *candidate)
{
    for (size_t column = 0; column < candidate->shape.features; column++)
        if (fabs(candidate->gamma[column]) > 1e-12 * fabs(candidate->beta[column]))
            return false;
    return affine_fits_gamma(candidate->affine);
}

static bool has_clearly_better_rival(const Search *search, size_t index)
{
    size_t cells = MIN(dims_count(search->evidence->dims), (size_t)SAMPLE_ROWS * SAMPLE_COLUMNS);
    for (size_t i = 0; i < search->count; i++)
        if (search->shortlist[i].affine.source <=
                MAX(search->shortlist[index].affine.source, AFFINE_GIVEN) &&
            fit_clearly_worse(search->fits[index], search->fits[i].rms_ratio, cells))
            return true;
    return false;
}

static bool verify(Search *search, Candidate *candidate, Pool *memory)
{
    return use_layout(search, candidate->shape) &&
           trial_verify(&search->trial, candidate, memory, search->error);
}

static bool verify_shortlist(Search *search, Diagnosis *diagnosis)
{
    for (size_t i = 0; i < search->count && diagnosis->count < DIAGNOSE_MOST_MATCHES; i++) {
        Candidate *candidate = &search->shortlist[i];
        /* Once there is a match, skip candidates that fit more of γ and β than it does. */
        bool needless_fit =
            diagnosis->count > 0 &&
            candidate->affine.source > MAX(diagnosis->matches[0].affine.source, AFFINE_GIVEN);
        if (needless_fit || has_clearly_better_rival(search, i))
            continue;
        if (!verify(search, candidate, &diagnosis->memory))
            return false;
        if (candidate->error_ratio <= 1 && !has_zero_fitted_gamma(candidate))
            diagnosis->matches[diagnosis->count++] = *candidate;
    }
    diagnosis->nearest = search->nearest;
    return diagnosis->count > 0 || verify(search, &diagnosis->nearest, &diagnosis->memory);
}

bool diagnose(const Evidence *evidence, Diagnosis *diagnosis, Error *error)
{
    Search search = {.evidence = evidence, .nearest_error = INFINITY, .error = error};
    bool done = try_everything(&search) && verify_shortlist(&search, diagnosis);
    trial_free(&search.trial);
    return done;
}

void diagnosis_free(Diagnosis *diagnosis)
{
    pool_free(&diagnosis->memory);
}
