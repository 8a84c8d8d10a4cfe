/* The whole screen: the header, a view, the lesson panel, the footer and any dialog. */
#ifndef NORMLAB_APP_FRAME_H
#define NORMLAB_APP_FRAME_H

#include "app/app.h"
#include "draw/canvas.h"

enum { FRAME_MIN_WIDTH = 56, FRAME_MIN_HEIGHT = 16 };

/* Tells the app how many pages its text takes at this size. It comes before drawing. */
void frame_fit(App *app, const Canvas *canvas);
void frame_draw(Canvas *canvas, const App *app);
/* The same without the keys, for a slide. The caption is never paged, so it may need more lines
 * than the canvas has: frame_slide_height tells. */
void frame_draw_slide(Canvas *canvas, const App *app);
int frame_slide_height(const Canvas *canvas, const App *app);

#endif
