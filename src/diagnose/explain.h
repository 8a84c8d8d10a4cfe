/* A diagnosis in plain words. Every list is added to `out` as lines that end in a line feed. */
#ifndef NORMLAB_DIAGNOSE_EXPLAIN_H
#define NORMLAB_DIAGNOSE_EXPLAIN_H

#include "diagnose/diagnose.h"

/* BatchNorm in eval, or with γ and β fitted: one scale and shift a feature, which says no more. */
bool explain_is_any_affine_map(const Candidate *candidate);
/* "LayerNorm over 6 features" */
Phrase explain_what(const Candidate *candidate);
/* How it differs from PyTorch's default layer, and the mistakes that would look like this. */
void explain_differences(const Evidence *evidence, const Candidate *candidate, Buffer *out);
/* The frameworks whose defaults these are, or "". */
Phrase explain_frameworks(const Evidence *evidence, const Candidate *candidate);
/* What the data cannot tell, and what input would. */
void explain_doubts(const Evidence *evidence, const Diagnosis *diagnosis, Buffer *out);
/* Where the nearest candidate fails. */
void explain_failure(const Evidence *evidence, const Candidate *nearest, Buffer *out);
/* The Python line that reproduces the output. */
void explain_python(const Candidate *candidate, Buffer *out);

#endif
