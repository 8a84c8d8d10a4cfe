#include "views/dots.h"

#include "session/cursor.h"

#include <math.h>

void dots_collect(Dots *dots, const Sharing *sharing, Region region, Cell cursor, DotValue *value,
                  const void *context)
{
    size_t members = range_length(region.rows) * range_length(region.columns);
    size_t taken = MIN(members, NUMBER_LINE_MOST_DOTS);
    dots->count = 0;
    dots->sampled = taken < members;
    for (size_t i = 0; i < taken; i++) {
        Cell cell = cursor_member(region, i * members / taken);
        if (!sharing_is_masked(sharing, cell.row))
            dots->at[dots->count++] = value(context, cell);
    }
    bool holds_cursor =
        range_has(region.rows, cursor.row) && range_has(region.columns, cursor.column);
    dots->marked =
        holds_cursor && !sharing_is_masked(sharing, cursor.row) ? value(context, cursor) : NAN;
}
