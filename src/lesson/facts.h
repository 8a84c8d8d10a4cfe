/* The numbers that a lesson can refer to: those of the present state, and those of any step. */
#ifndef NORMLAB_LESSON_FACTS_H
#define NORMLAB_LESSON_FACTS_H

#include "engine/result.h"
#include "lesson/scenario.h"
#include "train/race.h"

typedef struct {
    Scene scene;
    Result result;
    RaceOutcome outcome;
    bool has_outcome;
} Snapshot;

/* Builds and computes a step's own state, with `more` changes on top. */
bool snapshot_take(Snapshot *snapshot, const Scenario *scenario, size_t step, Changes more,
                   Error *error);
/* Whether the outcome is that of the race that the scene now describes. */
bool snapshot_knows_outcome(const Snapshot *snapshot);
/* Runs the race, unless its outcome is known. */
bool snapshot_run_race(Snapshot *snapshot, Error *error);
void snapshot_free(Snapshot *snapshot);

/* The steps' own states, each computed when it is first asked for. Starts zeroed but for the
 * scenario. */
typedef struct {
    const Scenario *scenario;
    Snapshot **steps;
} Facts;

Snapshot *facts_at(Facts *facts, size_t step, Error *error);
void facts_free(Facts *facts);

/* What an expression is evaluated against. Without `now`, only its syntax is checked. */
typedef struct {
    Facts *facts;
    size_t step;
    Snapshot *now;
} Context;

#endif
