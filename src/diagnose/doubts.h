/* The limits of a diagnosis, in plain words, added to `out` as lines that end in a line feed. */
#ifndef NORMLAB_DIAGNOSE_DOUBTS_H
#define NORMLAB_DIAGNOSE_DOUBTS_H

#include "diagnose/diagnose.h"

/* Whether the best match has d − 1 or ε outside the root, yet another match does not need it. */
bool doubts_about_conventions(const Diagnosis *diagnosis);
/* What the data cannot tell, and what input would. */
void doubts_about_match(const Evidence *evidence, const Diagnosis *diagnosis, Buffer *out);
/* Where the nearest candidate fails. */
void doubts_about_failure(const Evidence *evidence, const Candidate *nearest, Buffer *out);

#endif
