/* The only ways in which the scene changes: a change, an arrival at a step, undo and redo. One that
 * fails leaves the state as it was. */
#ifndef NORMLAB_APP_STATE_H
#define NORMLAB_APP_STATE_H

#include "app/app.h"

bool state_change(App *app, Change change, Error *error);
/* The same, with a failure shown in the status line. */
void state_try(App *app, Change change);
/* The same for several, so that only what they move between them is marked. */
void state_try_together(App *app, Changes changes);
bool state_arrive(App *app, size_t step, Error *error);
/* Records the arrival at a new scenario, whose state app->now holds already. */
void state_start(App *app, size_t step, Changes flags);
void state_undo(App *app, int unused);
void state_redo(App *app, int unused);
void state_reset(App *app, int unused);
/* The Gradient view needs a grad_output, whether or not the scenario has one. */
void state_provide_gradient(App *app);

/* Whether the latest action changed this cell of the output. */
bool state_cell_moved(const App *app, Cell cell);

#endif
