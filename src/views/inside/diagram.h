/* The transformer from its words to its guess, with one norm chosen. */
#ifndef NORMLAB_VIEWS_INSIDE_DIAGRAM_H
#define NORMLAB_VIEWS_INSIDE_DIAGRAM_H

#include "draw/canvas.h"
#include "train/tap.h"

/* Shows as many blocks as fit, around the chosen norm. */
void diagram_draw(Canvas *canvas, Rect area, size_t blocks, const Tap *tap, const Tapped *tapped);

#endif
