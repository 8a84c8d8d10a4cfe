/* What the panels of the Images view are given. */
#ifndef NORMLAB_VIEWS_IMAGES_PANELS_H
#define NORMLAB_VIEWS_IMAGES_PANELS_H

#include "views/images/tiles.h"

typedef struct {
    Exposure input, output;
    Doubles moves;   /* for each sample, the most that the latest action moved one of its outputs */
    size_t compared; /* how many samples have that */
} Images;

/* Samples run across, unless this says that the `channels` panel has the channels there. */
static inline bool channels_run_across(const Shape *shape)
{
    return shape->features > shape->samples;
}

void pictures_draw(const Images *images, const Session *session, Canvas *canvas, Rect area);
void channels_draw(const Images *images, const Session *session, Canvas *canvas, Rect area);

#endif
