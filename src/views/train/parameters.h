/* γ and β of one racer's last norm, as bars that leave 1 and 0 while it trains. */
#ifndef NORMLAB_VIEWS_TRAIN_PARAMETERS_H
#define NORMLAB_VIEWS_TRAIN_PARAMETERS_H

#include "draw/canvas.h"
#include "views/train/lanes.h"

/* Of the first of the lanes that has a norm. */
void parameters_draw(Canvas *canvas, Rect area, const Race *race, Lanes lanes);

#endif
