/* Finding the normalization that turns one tensor into another. docs/tensors.md has the method. */
#ifndef NORMLAB_DIAGNOSE_DIAGNOSE_H
#define NORMLAB_DIAGNOSE_DIAGNOSE_H

#include "base/memory.h"
#include "diagnose/precision.h"
#include "engine/experiment.h"

enum { DIAGNOSE_MOST_MATCHES = 12 };

/* What the user gave. */
typedef struct {
    Dims dims;
    const double *input, *output; /* in the order of their files */
    Precision input_precision, output_precision, gamma_precision, beta_precision;
    Layout layout;         /* LAYOUT_AUTO: try each that fits */
    const size_t *lengths; /* these three may be NULL */
    const double *gamma, *beta;
    size_t longest;         /* of the lengths */
    size_t parameter_count; /* of γ or β; 0 if neither is given */
} Evidence;

/* Where γ and β come from. The later ones fit more to the output. */
typedef enum {
    AFFINE_NONE,
    AFFINE_GIVEN,
    AFFINE_FIT_BETA,
    AFFINE_FIT_GAMMA,
    AFFINE_FIT_BOTH
} AffineSource;

typedef struct {
    AffineSource source;
    int gamma_offset; /* what was added to the given γ */
} Affine;

/* One guess at the layer, and how well it does. */
typedef struct {
    Shape shape;
    Settings settings;
    Affine affine;
    int complexity;           /* a cost for each way in which it differs from the default layer */
    double eps_low, eps_high; /* the values of ε that fit as well */
    double smallest_variance, largest_variance;
    double cancelling_share; /* the share of the sets in which a one-pass variance would cancel */
    bool collapsed, overflows;
    bool all_zeros; /* of the output that was given */

    /* From running it over the whole tensor: */
    double *gamma, *beta; /* as applied */
    double max_error;
    double error_ratio, rms_ratio; /* error / tolerance: the largest, and the RMS */
    size_t cells_off, padding_off;
    size_t worst; /* index in the file's order */
    double worst_expected;
} Candidate;

typedef struct {
    Candidate matches[DIAGNOSE_MOST_MATCHES]; /* simplest first */
    size_t count;
    Candidate nearest; /* where there is no match */
    Pool memory;
} Diagnosis;

/* Whether the layout goes with the tensor, and with the γ, β and lengths given. */
bool diagnose_layout_suits(const Evidence *evidence, Layout layout, Shape *shape);
/* Starts from a zeroed diagnosis. Free it whether or not this succeeds. */
bool diagnose(const Evidence *evidence, Diagnosis *diagnosis, Error *error);
void diagnosis_free(Diagnosis *diagnosis);

static inline bool affine_is_fitted(Affine affine)
{
    return affine.source >= AFFINE_FIT_BETA;
}

static inline bool affine_fits_gamma(Affine affine)
{
    return affine.source >= AFFINE_FIT_GAMMA;
}

#endif
