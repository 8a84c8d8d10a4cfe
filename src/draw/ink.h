/* What a character is for. A theme turns that into colours. */
#ifndef NORMLAB_DRAW_INK_H
#define NORMLAB_DRAW_INK_H

#include "base/common.h"

enum { HEAT_LEVELS = 3, HEAT_STEPS = 2 * HEAT_LEVELS + 1, SERIES_INKS = 4 };

typedef enum {
    INK_PLAIN,
    INK_DIM,
    INK_ACCENT,
    INK_GOOD,
    INK_WARN,
    INK_MEAN,   /* μ, wherever it appears */
    INK_SPREAD, /* σ, likewise */
    INK_SELECTED,
    INK_NON_FINITE,
    INK_SERIES,                          /* the first of SERIES_INKS */
    INK_HEAT = INK_SERIES + SERIES_INKS, /* the first of HEAT_STEPS, from most negative */
    INK_LIT = INK_HEAT + HEAT_STEPS,     /* the same, in the cursor's set */
    INK_COUNT = INK_LIT + HEAT_STEPS,
} Ink;

typedef struct {
    Ink ink;
    bool bold, underline;
} Style;

#define STYLE(name) ((Style){.ink = INK_##name})
#define BOLD(name) ((Style){.ink = INK_##name, .bold = true})

#endif
