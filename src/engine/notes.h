/* Warnings about a result: what looks like a fault, and why it is not one. */
#ifndef NORMLAB_ENGINE_NOTES_H
#define NORMLAB_ENGINE_NOTES_H

#include "engine/result.h"

enum { MOST_NOTES = 4 };

typedef struct {
    Phrase note[MOST_NOTES];
    size_t count;
} Notes;

Notes notes_about(const Result *result);
/* Every set is a single cell, which is its own mean. */
bool notes_collapsed(const Pass *pass);

#endif
