/* The top of the screen: the title with the views' tabs, and the bar of norms. */
#ifndef NORMLAB_UI_HEADER_H
#define NORMLAB_UI_HEADER_H

#include "app/app.h"
#include "ui/canvas.h"

void header_draw_title(Canvas *canvas, Rect line, const App *app);
void header_draw_norms(Canvas *canvas, Rect line, const App *app);
/* A tab or a button. The chosen one is in brackets, and its neighbour shares its padding. */
void header_draw_choice(Pen *pen, const char *text, bool chosen, Target target);

#endif
