/* The keys that change what is seen, and not the scene: the cursor, the view and the display. */
#ifndef NORMLAB_APP_LOOKING_H
#define NORMLAB_APP_LOOKING_H

#include "app/app.h"

void looking_move(App *app, int arrow);
void looking_jump(App *app, int home_or_end);
/* A second click on a cell edits it. */
void looking_click(App *app, ArrayId array, Cell cell);
void looking_turn_panel(App *app, int unused);

void looking_toggle_lecture(App *app, int unused);
void looking_toggle_workbench(App *app, int unused);
void looking_next_theme(App *app, int unused);
void looking_toggle_motion(App *app, int unused);

#endif
