/* The plots of a training race. */
#ifndef NORMLAB_VIEWS_TRAIN_RACE_PLOTS_H
#define NORMLAB_VIEWS_TRAIN_RACE_PLOTS_H

#include "draw/canvas.h"
#include "train/race.h"

/* The letter that stands for a racer in plots and legends. */
Phrase race_plots_mark(const Race *race, size_t lane);
void race_plots_loss(Canvas *canvas, Rect area, const Race *race);
/* Activation and gradient size by layer, now or before training. */
void race_plots_layers(Canvas *canvas, Rect area, const Race *race, bool initial);

#endif
