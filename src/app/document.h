/* The open scenario: replacing it, reloading it when its file changes, saving, and quitting. */
#ifndef NORMLAB_APP_DOCUMENT_H
#define NORMLAB_APP_DOCUMENT_H

#include "app/app.h"

#define DOCUMENT_LAST_STEP SIZE_MAX

/* Takes over the scenario. On failure it is freed, and the app is as it was. */
bool document_adopt(App *app, Scenario *scenario, const Opening *opening, Error *error);
/* Calls `leave` at once, or after asking if there are unsaved edits to a user's file. */
void document_leave(App *app, void (*leave)(App *app));
void document_open_built_in(App *app, const char *name, size_t step);
/* Opens what the scenario's own `next` names. */
void document_open_next(App *app);
bool document_reload_if_changed(App *app);

/* These two take over the path. Each asks first if something would be lost. */
void document_open_file(App *app, char *path);
void document_save(App *app, char *path);
void document_quit(App *app, int unused);

#endif
