#include "session/history.h"

#include <stdlib.h>
#include <string.h>

Edition *edition_make(Scenario *scenario)
{
    Edition *edition = memory_small(1, sizeof *edition);
    *edition = (Edition){scenario, playback_start(scenario), .holders = 1};
    return edition;
}

void edition_release(Edition *edition)
{
    if (!edition || --edition->holders > 0)
        return;
    playback_free(edition->playback);
    scenario_free(edition->scenario);
    free(edition);
}

void history_remove(History *history, Range entries)
{
    size_t removed = range_length(entries);
    if (removed == 0)
        return;
    for (size_t i = entries.begin; i < entries.end; i++) {
        edition_release(history->entries[i].edition);
        free((void *)history->entries[i].changes.at);
    }
    memmove(history->entries + entries.begin, history->entries + entries.end,
            (history->total - entries.end) * sizeof(Entry));
    history->total -= removed;
    history->count -= history->count >= entries.end ? removed : 0;
    if (history->saved_count > entries.begin)
        history->saved_count = 0;
}

void history_add(History *history, Entry entry)
{
    if (entry.edition)
        entry.edition->holders++;
    Change *copy = memory_small(entry.changes.count, sizeof *copy);
    for (size_t i = 0; i < entry.changes.count; i++)
        copy[i] = entry.changes.at[i];
    entry.changes.at = copy;
    history_remove(history, (Range){history->count, history->total});
    if (history->count == history->capacity) {
        history->capacity = MAX(2 * history->capacity, 64);
        history->entries = memory_resize(history->entries, history->capacity, sizeof(Entry));
    }
    history->entries[history->count++] = entry;
    history->total = history->count;
}

void history_extend(History *history, Changes changes)
{
    Changes *last = &history->entries[history->count - 1].changes;
    Change *all = memory_resize((void *)last->at, last->count + changes.count, sizeof *all);
    memcpy(all + last->count, changes.at, changes.count * sizeof *all);
    *last = (Changes){all, last->count + changes.count};
}

size_t history_arrival(const History *history, size_t count)
{
    size_t index = count - 1;
    while (!history->entries[index].edition)
        index--;
    return index;
}

bool history_is_untouched(const History *history)
{
    return history->entries[history->count - 1].changes.count == 0;
}

size_t history_count_to_last_edit(const History *history)
{
    for (size_t count = history->count; count > 0; count--) {
        Changes changes = history->entries[count - 1].changes;
        for (size_t i = 0; i < changes.count; i++)
            if (change_edits_numbers(&changes.at[i]))
                return count;
    }
    return 0;
}

bool history_has_unsaved_edits(const History *history)
{
    size_t safe = history_arrival(history, history->count);
    if (history->saved_count <= history->count)
        safe = MAX(safe, history->saved_count);
    return history_count_to_last_edit(history) > safe;
}

void history_free(History *history)
{
    history_remove(history, (Range){0, history->total});
    free(history->entries);
    *history = (History){0};
}
