/* Playing the normalization in stages: mark the set, subtract μ, divide by σ, apply γ and β. */
#ifndef NORMLAB_APP_STAGES_H
#define NORMLAB_APP_STAGES_H

#include "app/app.h"

void stages_play(App *app, int unused);
void stages_step(App *app, int direction);
bool stages_are_moving(const App *app);
bool stages_tick(App *app, double seconds);
/* Where the dots are now, in stages. */
double stages_position(const App *app);

#endif
