/* The top of the screen: the title with the views' tabs, and the bar of norms. */
#ifndef NORMLAB_APP_HEADER_H
#define NORMLAB_APP_HEADER_H

#include "app/app.h"
#include "draw/canvas.h"

void header_draw_title(Canvas *canvas, Rect line, const App *app);
void header_draw_norms(Canvas *canvas, Rect line, const App *app);

#endif
