/* Which statistics of the output a norm really holds fixed, and why others are not. */
#ifndef NORMLAB_ENGINE_PINNED_H
#define NORMLAB_ENGINE_PINNED_H

#include "engine/moments.h"
#include "engine/pass.h"

typedef struct {
    bool mean, std, rms;
} Pinned;

/* Of the output's statistics over some cells that are one set, or several whole ones. */
Pinned pinned_statistics(const Pass *pass, double mean, double std, double rms);
/* Why this set's output is not pinned, or "" where it is. */
Phrase pinned_obstacle(const Pass *pass, size_t set, Moments output);
/* Whether γ is other than 1, or β other than 0, in any of these columns. */
bool pinned_has_affine(const Pass *pass, Range columns);

#endif
