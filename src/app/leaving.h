/* Leaving the open scenario, for another or for good. Each asks first if edits would be lost. */
#ifndef NORMLAB_APP_LEAVING_H
#define NORMLAB_APP_LEAVING_H

#include "app/app.h"

void leaving_then(App *app, void (*leave)(App *app));
void leaving_for_built_in(App *app, const char *name, size_t step, Way way);
/* Takes over the path. */
void leaving_for_file(App *app, char *path, Way way);
void leaving_for_place(App *app, const Place *place);
/* For a list whose items link to built-ins. */
void leaving_for_link(App *app, const char *name);
void leaving_quit(App *app, int unused);
/* Keeps a path, which it takes over, until the user has confirmed. */
void leaving_hold(App *app, Pending pending);

#endif
