/* A view draws the app's state into an area. It changes nothing, and asks the engine for every
 * number. lesson/views.h lists the views; each has a file view_<name>.c. */
#ifndef NORMLAB_UI_VIEW_H
#define NORMLAB_UI_VIEW_H

#include "app/app.h"
#include "ui/canvas.h"

typedef struct {
    void (*draw)(Canvas *canvas, Rect area, const App *app);
    bool can_cover; /* can hide its results during a prediction; otherwise the grid stands in */
} View;

#define VIEW_DECLARATION(id, name, ...) extern const View view_##name;
VIEW_LIST(VIEW_DECLARATION)

#endif
