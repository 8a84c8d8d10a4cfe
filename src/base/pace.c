#include "base/pace.h"

void pace_begin(Pace *pace, size_t cells)
{
    if (!pace)
        return;
    pace->thread = pthread_self();
    pace->expected = cells;
    pace->done = 0;
    pace->stopped = false;
}

bool pace_insist(Pace *pace, bool insists)
{
    if (!pace)
        return false;
    bool before = pace->insists;
    pace->insists = insists;
    return before;
}

bool pace_count(Pace *pace, size_t cells)
{
    if (!pace)
        return true;
    size_t done = atomic_fetch_add(&pace->done, cells);
    if (!pace->stopped && pthread_equal(pace->thread, pthread_self())) {
        double fraction = done < pace->expected ? (double)done / (double)pace->expected : -1;
        pace->stopped = !pace->watcher.report(pace->watcher.context, fraction) && !pace->insists;
    }
    return !pace->stopped;
}
