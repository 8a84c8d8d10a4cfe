#include "app/history.h"

#include <stdlib.h>

void history_add(History *history, Event event)
{
    if (history->count == history->capacity) {
        history->capacity = MAX(2 * history->capacity, 64);
        history->events = memory_resize(history->events, history->capacity, sizeof(Event));
    }
    if (history->saved_count > history->count)
        history->saved_count = 0;
    history->events[history->count++] = event;
    history->total = history->count;
}

size_t history_last_arrival(const History *history)
{
    size_t index = history->count - 1;
    while (!history->events[index].arrival)
        index--;
    return index;
}

bool history_has_unsaved_edits(const History *history)
{
    size_t first = history_last_arrival(history) + 1;
    if (history->saved_count <= history->count)
        first = MAX(first, history->saved_count);
    for (size_t i = first; i < history->count; i++)
        if (change_edits_numbers(&history->events[i].change))
            return true;
    return false;
}

void history_free(History *history)
{
    free(history->events);
    *history = (History){0};
}
