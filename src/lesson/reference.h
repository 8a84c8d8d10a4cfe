/* Looking up a name in an expression: output[0][2]@3, settings.eps, final_loss.pre. */
#ifndef NORMLAB_LESSON_REFERENCE_H
#define NORMLAB_LESSON_REFERENCE_H

#include "lesson/facts.h"

/* A flat list of numbers, which it owns. A single number is a list of one. */
typedef struct {
    double *at;
    size_t count;
    const Option *option; /* where it is a setting, which text shows by name */
} Value;

bool value_make(Value *value, size_t count, Error *error);
void value_free(Value *value);

#define REFERENCE_ALL SIZE_MAX /* the index [:] */

typedef struct {
    Phrase name, member;
    size_t index[SHAPE_MAX_RANK];
    int index_count;
    bool has_step;
    size_t step;
} Reference;

bool reference_look_up(const Reference *reference, const Context *context, Value *value,
                       Error *error);
/* Whether the text may refer to the outcome of a race. */
bool reference_mentions_race(const char *text);

#endif
