/* The event loop: draw, wait, act. It sleeps whenever nothing moves. */
#ifndef NORMLAB_UI_LOOP_H
#define NORMLAB_UI_LOOP_H

#include "app/app.h"

/* Returns when the user quits, or the terminal goes away. */
bool loop_run(App *app, bool unicode, Error *error);

#endif
