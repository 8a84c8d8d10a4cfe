/* A diagnosis in plain words. Every list is added to `out` as lines that end in a line feed. */
#ifndef NORMLAB_DIAGNOSE_EXPLAIN_H
#define NORMLAB_DIAGNOSE_EXPLAIN_H

#include "diagnose/diagnose.h"

/* Whether this ε would do as well as the candidate's own. */
bool explain_eps_fits(const Candidate *candidate, double eps);
bool explain_is_all_zeros(const Evidence *evidence);
/* "LayerNorm over 6 features" */
Phrase explain_what(const Evidence *evidence, const Candidate *candidate);
/* A line for each of its findings. */
void explain_findings(const Evidence *evidence, const Candidate *candidate, Buffer *out);
/* The frameworks whose defaults these are, or "". */
Phrase explain_frameworks(const Evidence *evidence, const Candidate *candidate);
/* "[1][5]" */
Phrase explain_place(Dims dims, size_t index);

#endif
