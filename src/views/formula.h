/* The cursor's cell, worked out with its real numbers. */
#ifndef NORMLAB_VIEWS_FORMULA_H
#define NORMLAB_VIEWS_FORMULA_H

#include "draw/canvas.h"
#include "session/session.h"

/* With a second line, each number is named below it. */
void formula_draw(Canvas *canvas, Rect area, const Session *session);

#endif
