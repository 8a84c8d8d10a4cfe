/* Keeps the cue for `normlab notes` up to date, from the moment that there is a lecture: lecture
 * mode, or a step with notes. */
#ifndef NORMLAB_SESSION_PROMPTER_H
#define NORMLAB_SESSION_PROMPTER_H

#include "lesson/cue.h"
#include "session/session.h"

/* Starts zeroed. */
typedef struct {
    Cue cue;
    size_t arrivals; /* that the notes and the answer were filled in at */
    bool complete;   /* none of their values waits for a race */
    bool complained;
} Prompter;

/* Writes only what has changed, and fails only once. */
bool prompter_follow(Prompter *prompter, const Session *session, Error *error);
void prompter_close(Prompter *prompter);

#endif
