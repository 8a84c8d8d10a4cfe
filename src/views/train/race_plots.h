/* The plots of a training race. */
#ifndef NORMLAB_VIEWS_TRAIN_RACE_PLOTS_H
#define NORMLAB_VIEWS_TRAIN_RACE_PLOTS_H

#include "draw/canvas.h"
#include "views/train/lanes.h"

typedef enum {
    RACE_PLOT_LOSS, /* the loss that the race is judged by */
    RACE_PLOT_TRAINING,
    RACE_PLOT_GRADIENTS,
    RACE_PLOT_FIRST_GRADIENTS,
    RACE_PLOT_ACTIVATIONS,
    RACE_PLOT_FIRST_ACTIVATIONS,
    RACE_PLOT_COUNT
} RacePlot;

void race_plots_draw(Canvas *canvas, Rect area, const Race *race, RacePlot plot, Lanes lanes);
/* Which racers diverged, or else the first that is far above the baseline. "" if none. */
Phrase race_plots_trouble(const Race *race, RacePlot plot, Lanes lanes);

#endif
