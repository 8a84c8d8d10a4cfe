/* The backward pass of every norm. With g = γ·∂L/∂y and the usual conventions,
 *
 *     ∂L/∂x = (g − mean(g) − x̂·mean(g·x̂)) / √(σ² + ε)
 *
 * The first part removed flows through μ, and the second through σ. */
#ifndef NORMLAB_ENGINE_BACKWARD_H
#define NORMLAB_ENGINE_BACKWARD_H

#include "engine/pass.h"

typedef struct {
    double *dgamma, *dbeta; /* per feature */
    double *level, *slope;  /* per set: what is removed is level + slope·(x − μ) */
    Doubles storage;
} Gradients;

/* One cell's share of the formula. */
typedef struct {
    double incoming;   /* g */
    double mean_part;  /* removed because μ depends on x */
    double along_part; /* removed because σ depends on x */
    double left;
    double dx;
} GradientParts;

bool gradients_prepare(Gradients *gradients, const Pass *pass, Error *error);
void gradients_free(Gradients *gradients);

/* Follows forward_measure, and allocates nothing. dx may be dy. */
void backward(const Pass *pass, const double *dy, double *dx, const Gradients *gradients);
/* Follows backward. */
GradientParts backward_parts(const Pass *pass, const Gradients *gradients, const double *dy,
                             Cell cell);
/* ∂y[output]/∂x[input] */
double backward_jacobian(const Pass *pass, Cell output, Cell input);

#endif
