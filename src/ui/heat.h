/* Showing a value's sign and size: by colour, and for terminals without it, by a symbol. */
#ifndef NORMLAB_UI_HEAT_H
#define NORMLAB_UI_HEAT_H

#include "app/analysis.h"
#include "ui/canvas.h"

Style heat_style(HeatScale scale, double value, bool lit);
/* One ASCII character. */
const char *heat_symbol(HeatScale scale, double value);
/* A strip of all the colours, with the values at its ends. */
void heat_legend(Pen *pen, HeatScale scale);

#endif
