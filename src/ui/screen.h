/* The whole screen: the header, a view, the lesson panel, the footer and any dialog. */
#ifndef NORMLAB_UI_SCREEN_H
#define NORMLAB_UI_SCREEN_H

#include "app/app.h"
#include "ui/canvas.h"

enum { SCREEN_MIN_WIDTH = 56, SCREEN_MIN_HEIGHT = 16 };

/* Tells the app how many pages its text takes at this size, then draws. */
void screen_draw(Canvas *canvas, App *app);
/* The same without the keys, for a slide. The caption is never paged, so it may need more lines
 * than the canvas has: screen_slide_height tells. */
void screen_draw_slide(Canvas *canvas, const App *app);
int screen_slide_height(const Canvas *canvas, const App *app);

#endif
