/* The norms. All are one formula: they differ in which cells share statistics, and in whether the
 * mean is subtracted. A new norm is a name in this enum and a row in the table. */
#ifndef NORMLAB_ENGINE_NORM_H
#define NORMLAB_ENGINE_NORM_H

#include "base/common.h"

/* In the order of their keys, 1 to 6. */
typedef enum {
    NORM_NONE,
    NORM_BATCH,
    NORM_LAYER,
    NORM_GROUP,
    NORM_RMS,
    NORM_INSTANCE,
    NORM_COUNT
} Norm;

/* How far a set of cells reaches down the grid, and how far across. */
typedef enum { DOWN_ROW, DOWN_SAMPLE, DOWN_BATCH } ReachDown;
typedef enum { ACROSS_FEATURE, ACROSS_GROUP, ACROSS_ALL } ReachAcross;

typedef struct {
    const char *key;
    const char *title; /* also the name of PyTorch's class */
    const char *short_title;
    const char *initials;
    const char *effect; /* completes "LayerNorm …" */
    ReachDown down;
    ReachAcross across;
    bool normalizes;
    bool centred;       /* subtracts the mean, and has a β */
    bool keeps_running; /* has running statistics, which eval uses */
    double eps;
} NormInfo;

extern const NormInfo norms[NORM_COUNT];

/* Finds "LayerNorm", "layer_norm", "ln", "BatchNorm2d" and the like; -1 if there is none. */
int norm_find_alias(const char *typed);

#endif
