/* What the user did, for undo. It stores changes, never copies of the tensor: any earlier state is
 * the last arrival at a step, with the changes since then made again. */
#ifndef NORMLAB_APP_HISTORY_H
#define NORMLAB_APP_HISTORY_H

#include "lesson/scene.h"
#include "lesson/views.h"

typedef struct {
    bool arrival;
    size_t step;      /* of an arrival */
    Look look_before; /* of an arrival */
    Change change;    /* of anything else */
} Event;

/* The first event is always an arrival. */
typedef struct {
    Event *events;
    size_t count; /* in effect */
    size_t total; /* with those that were undone */
    size_t capacity;
    size_t saved_count;
} History;

void history_add(History *history, Event event);
/* The index of the arrival that the present state builds on. */
size_t history_last_arrival(const History *history);
/* Whether numbers have been edited since that arrival, and not saved. */
bool history_has_unsaved_edits(const History *history);
void history_free(History *history);

#endif
