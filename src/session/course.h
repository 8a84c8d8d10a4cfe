/* The course around the open lesson: its order, the progress made in it, and practice. */
#ifndef NORMLAB_SESSION_COURSE_H
#define NORMLAB_SESSION_COURSE_H

#include "session/session.h"

void course_start(Session *session);
void course_free(Course *course);
/* NULL unless it is a lesson of the course. */
const CatalogEntry *course_find(const Course *course, const char *name);
/* The open lesson, or the one `offset` places from it. NULL if there is none. */
const CatalogEntry *course_lesson(const Session *session, int offset);
/* The title of what follows this scenario, or "". */
Phrase course_next_title(const Session *session);

/* Remembers the step, and completes the lesson at its last. Not while presenting. */
void course_note_position(Session *session);
/* Fails only once, so that the user hears of it only once. */
bool course_save(Course *course, Error *error);
bool course_open_puzzle(Session *session, Practice practice, Error *error);

#endif
