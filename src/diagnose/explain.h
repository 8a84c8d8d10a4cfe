/* A diagnosis in plain words. Every list is added to `out` as lines that end in a line feed. */
#ifndef NORMLAB_DIAGNOSE_EXPLAIN_H
#define NORMLAB_DIAGNOSE_EXPLAIN_H

#include "diagnose/diagnose.h"

/* BatchNorm in eval, or with γ and β fitted. Any scale and shift of each feature matches these. */
bool explain_is_any_affine_map(const Candidate *candidate);
/* Whether ε is so far above every variance that all sets are divided by the same constant, which
 * the fitted γ undoes. Then the layer does not really divide by σ. */
bool explain_never_divides(const Candidate *candidate);
/* Whether this ε would do as well as the candidate's own. */
bool explain_eps_fits(const Candidate *candidate, double eps);
/* "LayerNorm over 6 features" */
Phrase explain_what(const Candidate *candidate);
/* How it differs from PyTorch's default layer, and the mistakes that would look like this. */
void explain_differences(const Evidence *evidence, const Candidate *candidate, Buffer *out);
/* The frameworks whose defaults these are, or "". */
Phrase explain_frameworks(const Evidence *evidence, const Candidate *candidate);

#endif
