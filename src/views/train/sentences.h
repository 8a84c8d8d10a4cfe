/* The panels of the sentence race. */
#ifndef NORMLAB_VIEWS_TRAIN_SENTENCES_H
#define NORMLAB_VIEWS_TRAIN_SENTENCES_H

#include "draw/canvas.h"
#include "views/train/lanes.h"

/* The latest sentence of each racer. Takes its lines off the bottom of the area. */
void sentences_draw_latest(Canvas *canvas, Rect *area, const Race *race, Lanes lanes);
/* Each racer's loss in training and word by word, against the floor. */
void sentences_draw_losses(Canvas *canvas, Rect area, const Race *race, Lanes lanes);
/* How many of each racer's sentences are right, and the first few: in eval, or in both modes. */
void sentences_draw_writing(Canvas *canvas, Rect area, const Race *race, Lanes lanes,
                            bool both_modes);

#endif
