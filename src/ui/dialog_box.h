/* The box of a list, a question or a message. A prompt is drawn by the footer. */
#ifndef NORMLAB_UI_DIALOG_BOX_H
#define NORMLAB_UI_DIALOG_BOX_H

#include "app/app.h"
#include "ui/canvas.h"

void dialog_box_draw(Canvas *canvas, const App *app);

#endif
