/* Checking a hand-written backward pass. With g = γ·∂L/∂y, the right one is
 *
 *     ∂L/∂x = (g − mean(g) − x̂·mean(g·x̂)) / σ
 *
 * where RMSNorm has no mean(g). */
#ifndef NORMLAB_DIAGNOSE_GRADIENT_H
#define NORMLAB_DIAGNOSE_GRADIENT_H

#include "diagnose/candidate.h"

typedef struct {
    const char *words;
    Findings findings;
    double mean_part, along_part; /* what each term is multiplied by; 1 where it is right */
    bool sums, lacks_gamma, lacks_division;
} Backward;

typedef struct {
    bool checked;
    Candidate layer;
    const Backward *found; /* NULL: it is wrong in no known way */
    double max_error;      /* against the right gradient */
    size_t worst;
    double worst_expected;
} GradientCheck;

/* Against the gradient of a layer that explains the output. */
bool gradient_check(const Evidence *evidence, const Candidate *layer, GradientCheck *check,
                    Error *error);
/* Where there is no output, against each of the default layers. */
bool gradient_search(const Evidence *evidence, GradientCheck *check, Error *error);

#endif
