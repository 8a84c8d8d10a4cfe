/* The limits of a diagnosis, in plain words, added to `out` as lines that end in a line feed. */
#ifndef NORMLAB_DIAGNOSE_DOUBTS_H
#define NORMLAB_DIAGNOSE_DOUBTS_H

#include "diagnose/diagnose.h"

/* Whether another match does without a convention that the best one differs from PyTorch in. */
bool doubts_touch_differences(const Diagnosis *diagnosis);
/* What the data cannot tell, and what input would. */
void doubts_about_match(const Evidence *evidence, const Diagnosis *diagnosis, Buffer *out);
/* Where the nearest candidate fails. */
void doubts_about_failure(const Evidence *evidence, const Candidate *nearest, Buffer *out);

#endif
