/* What the Grid view derives from a result. */
#ifndef NORMLAB_VIEWS_GRID_GRID_H
#define NORMLAB_VIEWS_GRID_GRID_H

#include "draw/heat.h"
#include "engine/moments.h"
#include "engine/notes.h"

typedef struct {
    Notes notes;
    HeatScale input_heat, output_heat;
    size_t set; /* the cursor's */
    Moments set_output;
} Grid;

#endif
