/* Fitting ε, and γ and β where the candidate leaves them free, on a trial's sample. */
#ifndef NORMLAB_DIAGNOSE_FIT_H
#define NORMLAB_DIAGNOSE_FIT_H

#include "diagnose/trial.h"

typedef struct {
    double misfit; /* the RMS error; infinite where the candidate has more freedom than data */
    double excess; /* the largest error, as a share of the tolerance */
    double score;  /* the RMS of those shares */
    bool exact;    /* rounded as the output was, it gives every digit */
} Fit;

/* The trial has been measured with the candidate's sets, and the biased variance. Sets the
 * candidate's ε to the plainest value that fits, and the range of those that do. */
Fit fit_candidate(const Trial *trial, Candidate *candidate);
/* Whether errors that are within the tolerance are still too large to be chance. */
bool fit_clearly_worse(Fit fit, double best_score, size_t cells);
/* Whether some framework has this ε for a default, or it is 0. */
bool fit_eps_is_usual(double eps);

#endif
