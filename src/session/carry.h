/* What the user has chosen at a step, carried over to a new version of the file. Where the file
 * has changed the same thing, the file wins, since its author wants to see the change. */
#ifndef NORMLAB_SESSION_CARRY_H
#define NORMLAB_SESSION_CARRY_H

#include "session/session.h"

/* The options that the user has set, and that still fit the data. The caller frees the list. */
Changes carry_options(const Session *session, const Scenario *fresh);
Look carry_look(const Session *session, const Scenario *fresh);

#endif
