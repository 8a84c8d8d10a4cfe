/* Leading the learner through a step: its text, its prediction and its task. */
#ifndef NORMLAB_APP_TUTOR_H
#define NORMLAB_APP_TUTOR_H

#include "app/app.h"

/* Rewrites the panel's text for the present state, and watches for the task. */
void tutor_update(App *app);
void tutor_restart(Tutor *tutor);
void tutor_free(Tutor *tutor);
/* Only the screen knows how many pages the text takes. */
void tutor_set_page_count(App *app, int count);
/* Goes to a step. Coming from before it, its prediction is asked. */
void tutor_go_to(App *app, size_t step, bool ask);

void tutor_next(App *app, int unused);
void tutor_back(App *app, int unused);
void tutor_answer(App *app, int unused);
void tutor_hint(App *app, int unused);

bool tutor_has_hint(const App *app);
/* Whether the step refers to the outcome of its race. */
bool tutor_needs_race(const App *app);

#endif
