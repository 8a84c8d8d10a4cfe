/* The rules of the sentence race's language, by example. */
#ifndef NORMLAB_VIEWS_TRAIN_LANGUAGE_H
#define NORMLAB_VIEWS_TRAIN_LANGUAGE_H

#include "draw/canvas.h"

void language_draw_rules(Canvas *canvas, Rect area);

#endif
