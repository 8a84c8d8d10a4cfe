/* The changes that can be made to a scene. The same ones come from a key, a flag, a lesson's step
 * and a task's solution. */
#ifndef NORMLAB_LESSON_CHANGE_H
#define NORMLAB_LESSON_CHANGE_H

#include "lesson/scene.h"

typedef enum {
    CHANGE_SETTING,
    CHANGE_RACE,
    CHANGE_VALUE,
    CHANGE_SCALE,
    CHANGE_SHIFT,
    CHANGE_FEED,
    /* Adding makes a copy, at the end. */
    CHANGE_ADD_SAMPLE,
    CHANGE_REMOVE_SAMPLE,
    CHANGE_ADD_FEATURE,
    CHANGE_REMOVE_FEATURE
} ChangeKind;

typedef struct {
    ChangeKind kind;
    const Option *option; /* of a setting, or of the race */
    ArrayId array;        /* of the three kinds that edit cells */
    Region region;        /* a per-feature array is one row */
    double value;         /* the new value, the factor, the shift, how many batches, or an index */
} Change;

typedef struct {
    const Change *at;
    size_t count;
} Changes;

bool scene_apply(Scene *scene, const Change *change, Error *error);
bool scene_apply_all(Scene *scene, Changes changes, Error *error);
bool change_edits_numbers(const Change *change);
/* The options that such changes set: the race's, or else the norm's. */
Options change_options(ChangeKind kind);
/* One of those as it is in effect, with no value left automatic. */
double scene_option(const Scene *scene, ChangeKind kind, const Option *option);

#endif
