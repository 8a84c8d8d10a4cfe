/* Where a backward pass leaves everything but ∂L/∂x. */
#ifndef NORMLAB_ENGINE_GRADIENTS_H
#define NORMLAB_ENGINE_GRADIENTS_H

#include "engine/pass.h"

typedef struct {
    double *dgamma, *dbeta; /* per feature */
    double *mean_part;      /* per set */
    double *along_slope;    /* per set: a cell's part along x̂ is this times (x − μ) */
    Doubles storage;
} Gradients;

/* Starts from zeroed Gradients, or reuses their buffer. */
bool gradients_prepare(Gradients *gradients, const Pass *pass, Error *error);
void gradients_free(Gradients *gradients);

#endif
