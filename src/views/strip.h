/* A table with a label on the left and one number for each feature, scrolled to the cursor. */
#ifndef NORMLAB_VIEWS_STRIP_H
#define NORMLAB_VIEWS_STRIP_H

#include "draw/canvas.h"
#include "session/session.h"

typedef struct {
    Canvas *canvas;
    const Session *session;
    int label_width, cell_width;
    Range columns;
} Strip;

/* `reserved` columns stay free on the right. */
Strip strip_make(Canvas *canvas, const Session *session, int width, int label_width, int reserved);
void strip_header(const Strip *strip, Rect line, const char *title);
/* Draws the label and returns the rest of the line. */
Rect strip_label(const Strip *strip, Rect line, Style style, const char *label);
/* Takes one cell off the left of the line. `scale` is as for number_fit. */
void strip_number(const Strip *strip, Rect *line, Style style, double value, double scale);

#endif
