/* Going on and going back within a scenario, as a clicker does. */
#ifndef NORMLAB_SESSION_STEPS_H
#define NORMLAB_SESSION_STEPS_H

#include "session/session.h"

/* Coming from before a step, its prediction is asked. */
bool steps_go_to(Session *session, size_t step, bool ask, Error *error);
/* Returns to the step's own state. */
bool steps_reset(Session *session, Error *error);

typedef enum { TURN_DONE, TURN_FAILED, TURN_AT_END } Turn;

/* The next page, reveal, result, solution or step. */
Turn steps_next(Session *session, Error *error);
Turn steps_back(Session *session, Error *error);

#endif
