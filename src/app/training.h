/* The race in the Train view. It trains in short slices between keys, so keys answer at once, and
 * it is paced, because at full speed it would be over before anyone had seen it. */
#ifndef NORMLAB_APP_TRAINING_H
#define NORMLAB_APP_TRAINING_H

#include "app/app.h"

/* Starts the race that the scene describes, if one is wanted and it is not the one on screen. */
void training_follow_scene(App *app);
bool training_is_running(const App *app);
bool training_tick(App *app);

void training_toggle(App *app, int unused);
void training_single_step(App *app, int unused);
void training_restart(App *app, int unused);
void training_next_kind(App *app, int unused);
void training_resize(App *app, int direction);

#endif
