/* The state that a screen shows: an experiment, its labels and its result. The same changes to it
 * come from a key, a flag, a lesson's step and a task's solution.
 *
 * A scene borrows its arrays, and copies one only when it is first changed. */
#ifndef NORMLAB_LESSON_SCENE_H
#define NORMLAB_LESSON_SCENE_H

#include "engine/result.h"
#include "formats/array.h"
#include "train/race_settings.h"

typedef enum {
    ARRAY_DATA,
    ARRAY_GRAD_OUTPUT,
    ARRAY_GAMMA,
    ARRAY_BETA,
    ARRAY_RUNNING_MEAN,
    ARRAY_RUNNING_VAR,
    ARRAY_COUNT
} ArrayId;

typedef struct {
    const char *key;
    size_t offset; /* of its pointer in Experiment */
    bool per_feature;
    double initial;
} ArrayInfo;

extern const ArrayInfo scene_arrays[ARRAY_COUNT];

typedef struct {
    Labels samples, features;
    Labels positions; /* one for each position, or one for each row of the grid */
} Naming;

/* The data that a step brings, and what describes it. Parts that are not given are NULL or empty.
 */
typedef struct {
    Shape shape;
    const double *arrays[ARRAY_COUNT];
    const size_t *lengths;
    Naming naming;
} Dataset;

typedef enum {
    CHANGE_SETTING,
    CHANGE_RACE,
    CHANGE_VALUE,
    CHANGE_SCALE,
    CHANGE_SHIFT,
    CHANGE_FEED
} ChangeKind;

typedef struct {
    ChangeKind kind;
    const Option *option; /* of a setting, or of the race */
    ArrayId array;        /* of the three kinds that edit cells */
    Region region;        /* a per-feature array is one row */
    double value;         /* the new value, the factor, the shift, or how many batches */
} Change;

typedef struct {
    const Change *at;
    size_t count;
} Changes;

typedef struct Playback Playback;

typedef struct {
    Experiment experiment;
    Naming naming;
    RaceSettings race;
    size_t batches_fed;
    size_t step;        /* that it builds on */
    Playback *playback; /* that it came from, and that knows the steps before */

    Doubles own[ARRAY_COUNT];
    Result result; /* as of the last scene_compute */
} Scene;

/* Empties a zeroed or used scene, keeping its buffers. */
void scene_reset(Scene *scene);
void scene_free(Scene *scene);
/* New data drops everything that described the old. */
void scene_take(Scene *scene, const Dataset *dataset);
bool scene_apply(Scene *scene, const Change *change, Error *error);
bool scene_apply_all(Scene *scene, Changes changes, Error *error);
bool scene_compute(Scene *scene, Error *error);
/* Gives `to` the state of `from`, but not its result. It is void once `from` changes. */
void scene_borrow(Scene *to, const Scene *from);
/* The same, and it lasts. */
bool scene_copy(Scene *to, const Scene *from, Error *error);
/* What stands in for a grad_output that was never given. */
void scene_make_up_gradient(double *values, size_t count);

/* NULL where the array was never given. */
const double *scene_array(const Scene *scene, ArrayId array);
/* The array's default where it was never given. */
double scene_value(const Scene *scene, ArrayId array, Cell cell);
bool change_edits_numbers(const Change *change);
/* The options that such changes set: the race's, or else the norm's. */
Options change_options(ChangeKind kind);
/* One of those as it is in effect, with no value left automatic. */
double scene_option(const Scene *scene, ChangeKind kind, const Option *option);

#endif
