/* Practice puzzles: here are an input and an output; which norm was it? Each is an ordinary
 * scenario, made from scenarios/pages/practice.txt. */
#ifndef NORMLAB_LESSON_PRACTICE_H
#define NORMLAB_LESSON_PRACTICE_H

#include "lesson/scenario.h"

/* The same seed and number always give the same puzzle. NULL on failure. */
Scenario *practice_puzzle(uint64_t seed, size_t number, ViewList views, Error *error);

#endif
