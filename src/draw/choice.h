/* A tab or a button, in a row of them. */
#ifndef NORMLAB_DRAW_CHOICE_H
#define NORMLAB_DRAW_CHOICE_H

#include "draw/canvas.h"

/* Takes two columns more than the text. Without colour, the chosen one is in brackets. */
void choice_draw(Pen *pen, const char *text, bool chosen, Target target);

#endif
