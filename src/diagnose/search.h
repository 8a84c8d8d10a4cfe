/* The search for the candidate that explains the output with the fewest assumptions. */
#ifndef NORMLAB_DIAGNOSE_SEARCH_H
#define NORMLAB_DIAGNOSE_SEARCH_H

#include "base/memory.h"
#include "diagnose/candidate.h"

enum { MOST_EXPLANATIONS = 12 };

typedef struct {
    Candidate best[MOST_EXPLANATIONS]; /* that explain the output, the likeliest first */
    size_t count;
    Candidate nearest; /* of the engine's default norms */
} Explanations;

/* `memory` owns what was fitted. The nearest is yet to be run: see search_run_nearest. */
bool search_explanations(const Evidence *evidence, Explanations *found, Pool *memory, Error *error);
bool search_run_nearest(const Evidence *evidence, Candidate *nearest, Pool *memory, Error *error);

#endif
