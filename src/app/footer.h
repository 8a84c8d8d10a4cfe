/* The last line: the keys that matter now, a message, or a prompt. */
#ifndef NORMLAB_APP_FOOTER_H
#define NORMLAB_APP_FOOTER_H

#include "app/app.h"
#include "draw/canvas.h"

/* A long message or prompt grows upwards from line `y`. */
void footer_draw(Canvas *canvas, int y, const App *app);
/* Whether there is more to show than keys. */
bool footer_is_urgent(const App *app);
/* A bar for a file that is being read. `fraction` is negative where the end is unknown. */
void footer_draw_loading(Canvas *canvas, double fraction);

#endif
