/* What is said under the grid, in falling order of importance. */
#ifndef NORMLAB_VIEWS_GRID_REMARKS_H
#define NORMLAB_VIEWS_GRID_REMARKS_H

#include "session/session.h"
#include "views/grid/grid.h"

enum { MOST_REMARKS = MOST_NOTES + 6 };

typedef enum { REMARK_VITAL, REMARK_URGENT, REMARK_BACKGROUND } Importance;

typedef struct {
    Phrase text;
    Style style;
    Importance importance;
} Remark;

typedef struct {
    Remark at[MOST_REMARKS];
    size_t count;
} Remarks;

/* Where there is a choice of wording, it takes the one that fits `width`. */
Remarks remarks_gather(const Grid *grid, const Session *session, int width);

#endif
