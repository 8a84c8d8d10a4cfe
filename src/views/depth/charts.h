/* The Depth view's pictures: a chart for each stack, side by side on one scale. */
#ifndef NORMLAB_VIEWS_DEPTH_CHARTS_H
#define NORMLAB_VIEWS_DEPTH_CHARTS_H

#include "draw/canvas.h"
#include "train/depth.h"

typedef struct {
    Canvas *canvas;
    const Depth *depth;
    Rect scale;              /* to the left of the charts */
    Rect areas[STACK_COUNT]; /* the last line of each is for its axis */
    StackId count;
    int layer;    /* the chosen one, from 0 */
    bool covered; /* by a question: only the axes show, and they give nothing away */
} Charts;

/* A bar for each layer: the size of the signal, or of the gradient. */
void charts_draw_layers(const Charts *charts, bool of_gradient);
/* The signal's values at the chosen layer. */
void charts_draw_histograms(const Charts *charts);
/* Trouble once the size is more than ten times off 1. */
Style charts_style(double size);

#endif
