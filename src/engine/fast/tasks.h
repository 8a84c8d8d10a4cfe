/* Cutting a grid into tasks for threads. The cut depends on the shape alone, so no result depends
 * on the number of threads. */
#ifndef NORMLAB_ENGINE_FAST_TASKS_H
#define NORMLAB_ENGINE_FAST_TASKS_H

#include "engine/sharing.h"

enum { MOST_TASKS = 4, CELLS_PER_TASK = 1 << 16 };

/* How many tasks are worth starting. A power of two divides evenly among the usual cores. */
static inline size_t tasks_for(const Sharing *sharing)
{
    size_t tasks = 1;
    while (tasks < MOST_TASKS && 2 * tasks * CELLS_PER_TASK <= sharing->rows * sharing->features)
        tasks *= 2;
    return tasks;
}

#endif
