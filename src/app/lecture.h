/* How the app presents itself: lecture mode, the theme and motion. */
#ifndef NORMLAB_APP_LECTURE_H
#define NORMLAB_APP_LECTURE_H

#include "app/app.h"

void lecture_toggle(App *app, int unused);
void lecture_next_theme(App *app, int unused);
void lecture_toggle_motion(App *app, int unused);

#endif
