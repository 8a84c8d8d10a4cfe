/* Playing a scenario's steps, to give the scene at any of them.
 *
 * It stays at the step last visited, so going through a lesson plays each step once. Of the steps
 * that it passes it keeps only the values that later steps quote with @, and only until the last
 * step that quotes them. */
#ifndef NORMLAB_LESSON_PLAYBACK_H
#define NORMLAB_LESSON_PLAYBACK_H

#include "lesson/scenario.h"
#include "train/race.h"

/* The scenario must outlive it. */
Playback *playback_start(const Scenario *scenario);
void playback_free(Playback *playback);
const Scenario *playback_scenario(const Playback *playback);

/* Makes `scene` the step's own, with `more` changes on top, and computes it. It borrows from the
 * playback, so it is void once another step has been visited, or the attempt has failed. */
bool playback_visit(Playback *playback, size_t step, Changes more, Scene *scene, Error *error);
/* The same without the result, for a caller that has more to change. */
bool playback_lend(Playback *playback, size_t step, Scene *scene, Error *error);

/* The value of a reference that stands in the scene's step. It may have to run a race. */
bool playback_look_up(const Scene *scene, const Reference *reference, Value *value, Error *error);

/* Sees each value that is looked up, which is empty if that failed, and may change it. */
typedef void PlaybackFilter(void *context, const Reference *reference, Value *value);
/* NULL for none. */
void playback_filter(Playback *playback, PlaybackFilter *filter, void *context);

/* From now on a reference to a race that has not been run fails, and the caller runs it. */
void playback_never_race(Playback *playback);
/* The race that such a reference wanted, until its outcome is added or it is forgotten. Or NULL. */
const RaceSettings *playback_awaited(const Playback *playback);
void playback_forget_awaited(Playback *playback);

/* NULL until a race with these settings has been run to its end. */
const RaceOutcome *playback_outcome(const Playback *playback, RaceSettings race);
void playback_add_outcome(Playback *playback, const Race *finished);
/* Runs the race unless its outcome is known. NULL on failure. */
const RaceOutcome *playback_run_race(Playback *playback, RaceSettings settings, Error *error);
/* The same for data that come from a race. Where the caller runs the races, it may give NULL and
 * still succeed: what is played then is stale as soon as that outcome has been added. */
bool playback_need_race(Playback *playback, RaceSettings settings, const RaceOutcome **outcome,
                        Error *error);
/* Forgets all that was played, if it is stale. Any scene that it has lent is then void. */
bool playback_forget_if_stale(Playback *playback);
/* For what its scenes point at. */
Pool *playback_memory(Playback *playback);

#endif
