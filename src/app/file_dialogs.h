/* Asking which scenario to open, and where to save one. */
#ifndef NORMLAB_APP_FILE_DIALOGS_H
#define NORMLAB_APP_FILE_DIALOGS_H

#include "app/app.h"

void file_dialogs_open(App *app, int unused);
void file_dialogs_save(App *app, int unused);

#endif
