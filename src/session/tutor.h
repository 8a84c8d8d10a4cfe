/* What the lesson panel says about a step: its text, its prediction and its task. */
#ifndef NORMLAB_SESSION_TUTOR_H
#define NORMLAB_SESSION_TUTOR_H

#include "session/session.h"

/* Rewrites the panel's text for the present state, and watches for the task. */
void tutor_update(Session *session);
void tutor_restart(Tutor *tutor);
/* Only the screen knows how many pages the text takes. */
enum { TUTOR_LAST_PAGE = 1 << 30 };
void tutor_set_page_count(Tutor *tutor, int count);
bool tutor_waits_for_race(const Session *session);

/* The question is on screen, and takes the keys that answer it. */
bool tutor_is_listening(const Session *session);
void tutor_reveal(Tutor *tutor);
void tutor_choose(Session *session, size_t choice);
bool tutor_guess(Session *session, double guess, Error *error);

bool tutor_has_hint(const Session *session);
void tutor_give_hint(Session *session);
/* The step's `more` waits until there is no question that it could answer, and no hint to give. */
bool tutor_has_more(const Session *session);
/* Fills a text in from the step's own state with `changes` on top, whatever the user has changed.
 */
bool tutor_fill_own(const Session *session, const char *text, Changes changes, Buffer *out,
                    Error *error);

#endif
