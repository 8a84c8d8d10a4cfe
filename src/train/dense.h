/* The parts of a network that are not norms. Matrices are row-major, and every width is a multiple
 * of DENSE_TILE. */
#ifndef NORMLAB_TRAIN_DENSE_H
#define NORMLAB_TRAIN_DENSE_H

#include "base/common.h"

#define ADAM_BETA1 0.9
#define ADAM_BETA2 0.999
#define ADAM_EPS 1e-8

enum { DENSE_TILE = 8, DENSE_MAX_WIDTH = 32 };

/* y = x·w, for `rows` rows of x, and w of `inputs` × `outputs`. */
typedef struct {
    size_t rows, inputs, outputs;
} Product;

typedef struct {
    double *value, *gradient, *mean, *square; /* the last two are Adam's running averages */
    size_t count;
} Parameters;

void dense_forward(Product product, const double *x, const double *w, double *y);
/* dw = xᵀ·dy */
void dense_weight_gradient(Product product, const double *x, const double *dy, double *dw);
/* dx = dy·wᵀ */
void dense_input_gradient(Product product, const double *dy, const double *w, double *dx);
void dense_add(double *sum, const double *addend, size_t count);
void dense_relu(double *x, size_t count);
/* Zeroes the gradient where the ReLU's output was 0. */
void dense_relu_gradient(const double *y, double *gradient, size_t count);
/* One step of Adam with PyTorch's defaults. `step` counts from 1. */
void dense_adam(const Parameters *parameters, double rate, int step);

#endif
