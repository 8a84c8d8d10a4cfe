/* A diagram of one block of each racer's network. */
#ifndef NORMLAB_VIEWS_TRAIN_DIAGRAMS_H
#define NORMLAB_VIEWS_TRAIN_DIAGRAMS_H

#include "draw/canvas.h"
#include "views/train/lanes.h"

void diagrams_draw(Canvas *canvas, Rect area, const Race *race, Lanes lanes);

#endif
