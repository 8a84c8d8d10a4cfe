/* The cursor's cell, worked out with its real numbers. */
#ifndef NORMLAB_UI_FORMULA_H
#define NORMLAB_UI_FORMULA_H

#include "app/app.h"
#include "ui/canvas.h"

/* With a second line, each number is named below it. */
void formula_draw(Canvas *canvas, Rect area, const App *app);

#endif
