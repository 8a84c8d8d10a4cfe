/* Finding one's way between lessons: contents, progress, what comes next, and practice. */
#ifndef NORMLAB_APP_COURSE_H
#define NORMLAB_APP_COURSE_H

#include "app/app.h"

void course_start(App *app);
void course_free(Course *course);
void course_offer_resume(App *app);
/* Remembers the step, and ticks the lesson at its last. Nothing is recorded while presenting. */
void course_note_position(App *app);
void course_save(App *app);

/* The title of what follows this scenario, or "". */
Phrase course_next_title(const App *app);
void course_go_on(App *app);
void course_go_back(App *app);

void course_show_contents(App *app, int unused);
void course_resume(App *app, int unused);
void course_practise(App *app, int unused);
void course_start_practice(App *app, uint64_t seed);

#endif
