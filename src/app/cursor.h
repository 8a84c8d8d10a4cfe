/* Moving the cursor, and choosing the view. */
#ifndef NORMLAB_APP_CURSOR_H
#define NORMLAB_APP_CURSOR_H

#include "app/app.h"

enum { TOWARDS_LEFT, TOWARDS_RIGHT, TOWARDS_TOP, TOWARDS_BOTTOM };
enum { JUMP_FIRST, JUMP_LAST, JUMP_LARGEST, JUMP_NON_FINITE };

void cursor_keep_inside(App *app);
void cursor_move(App *app, int direction);
void cursor_jump(App *app, int place);
void cursor_ask(App *app, int unused);
/* A second click on a cell edits it. */
void cursor_click(App *app, ArrayId array, Cell cell);

void cursor_show_view(App *app, int view);
void cursor_turn_view(App *app, int direction);
void cursor_turn_panel(App *app, int unused);

/* The cells of a region, counted row by row. */
Cell cursor_member(Region region, size_t index);
size_t cursor_member_index(Region region, Cell cell);

#endif
