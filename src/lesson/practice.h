/* Practice puzzles. Each is an ordinary scenario, made from a template in
 * scenarios/pages/practice.txt and a few made-up whole numbers. */
#ifndef NORMLAB_LESSON_PRACTICE_H
#define NORMLAB_LESSON_PRACTICE_H

#include "lesson/scenario.h"

typedef enum { PUZZLE_NORM, PUZZLE_MOVES, PUZZLE_CELL, PUZZLE_BUG, PUZZLE_KINDS } PuzzleKind;

/* Puzzles count from 1. Each block of four has one of every kind. */
PuzzleKind practice_kind(uint64_t seed, size_t number);
/* The same seed and number always give the same puzzle. NULL on failure. */
Scenario *practice_puzzle(uint64_t seed, size_t number, ViewList views, Error *error);

#endif
