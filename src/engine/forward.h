/* The forward pass of every norm:
 *
 *     y = γ · (x − μ) / √(σ² + ε) + β
 *
 * where μ and σ² come from the cells that share statistics with x. It allocates nothing. */
#ifndef NORMLAB_ENGINE_FORWARD_H
#define NORMLAB_ENGINE_FORWARD_H

#include "engine/pass.h"

enum { FORWARD_MOST_TASKS = 4 };

/* Measures every set, then writes every row of y. */
void forward(Pass *pass, double *y);

/* The two halves, for callers that want only some of the output, or want it row by row. */
void forward_measure(Pass *pass);
/* The same for the sets of one band, whose rows can then be normalized while in the cache. */
void forward_measure_band(Pass *pass, size_t band);
void forward_row(const Pass *pass, size_t row, double *y_row);
double forward_cell(const Pass *pass, Cell cell);

/* √(σ² + ε), or σ + ε. */
double forward_divisor(const Settings *settings, double variance);
/* x̂: the cell before γ and β. */
double forward_normalized(const Pass *pass, Cell cell);
/* BatchNorm's running statistics after this pass. They may overwrite the ones that it used. */
void forward_update_running(const Pass *pass, double *mean, double *variance);
/* How many tasks a pass over this grid is worth cutting into. */
size_t forward_tasks(const Sharing *sharing);

#endif
