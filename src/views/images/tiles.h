/* A tile is one channel of one sample, drawn as a grey picture. */
#ifndef NORMLAB_VIEWS_IMAGES_TILES_H
#define NORMLAB_VIEWS_IMAGES_TILES_H

#include "draw/canvas.h"
#include "session/session.h"

/* The values that are drawn as black and as white. */
typedef struct {
    double black, white;
} Exposure;

typedef struct {
    const double *values; /* the whole tensor, in grid order */
    Exposure exposure;
    size_t sample, channel;
} Tile;

typedef struct {
    int width, height; /* in pixels; a line holds two rows of them */
} TileSize;

Exposure tiles_expose_input(const Result *result);
Exposure tiles_expose_output(const Result *result, Exposure input);

/* The largest that fits. It is enlarged only by whole numbers, which keeps its pixels even. */
TileSize tiles_fit(const Shape *shape, int columns, int lines);

static inline int tiles_lines(TileSize size)
{
    return (size.height + 1) / 2;
}

/* At the top of the place, and in its middle. */
void tiles_draw(Canvas *canvas, Rect place, TileSize size, const Session *session, Tile tile);
/* Points at the cursor's pixel, in a tile that was drawn there. */
void tiles_mark_pixel(Canvas *canvas, Rect place, TileSize size, const Session *session);

#endif
