/* Fitting ε, and γ and β where the candidate leaves them free, on a trial's sample. */
#ifndef NORMLAB_DIAGNOSE_FIT_H
#define NORMLAB_DIAGNOSE_FIT_H

#include "diagnose/trial.h"

typedef struct {
    double rms_error;   /* infinite where there are too few cells to fit γ and β from */
    double error_ratio; /* the largest error / tolerance; the candidate fits if this is at most 1 */
    double rms_ratio;   /* the RMS of error / tolerance */
    bool exact;         /* rounded as the output was, it gives every digit */
} Fit;

/* The trial has been measured with the candidate's sets, and the biased variance. Sets the
 * candidate's ε to the simplest value that fits, and the range of those that do. */
Fit fit_candidate(const Trial *trial, Candidate *candidate);
/* Whether errors that are within the tolerance are still too large to be chance. */
bool fit_clearly_worse(Fit fit, double best_ratio, size_t cells);
/* Whether some framework has this ε for a default, or it is 0. */
bool fit_eps_is_usual(double eps);

#endif
