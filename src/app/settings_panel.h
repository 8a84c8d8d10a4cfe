/* The list of all settings: the norm's, or in the Train view the race's. */
#ifndef NORMLAB_APP_SETTINGS_PANEL_H
#define NORMLAB_APP_SETTINGS_PANEL_H

#include "app/app.h"

void settings_panel_open(App *app, int selected);

#endif
