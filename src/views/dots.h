/* The cells of a set, gathered for a number line. */
#ifndef NORMLAB_VIEWS_DOTS_H
#define NORMLAB_VIEWS_DOTS_H

#include "draw/number_line.h"
#include "engine/sharing.h"

typedef double DotValue(const void *context, Cell cell);

/* Skips masked cells. */
void dots_collect(Dots *dots, const Sharing *sharing, Region region, Cell cursor, DotValue *value,
                  const void *context);

#endif
