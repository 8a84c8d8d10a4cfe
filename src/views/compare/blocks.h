/* A grid drawn as blocks of colour: the cells of a set are joined, and sets have gaps between. */
#ifndef NORMLAB_VIEWS_COMPARE_BLOCKS_H
#define NORMLAB_VIEWS_COMPARE_BLOCKS_H

#include "draw/canvas.h"
#include "session/session.h"

/* `count` rows or columns, picked evenly from a range so that the cursor's is among them. */
typedef struct {
    Range from;
    size_t cursor;
    int count;
    int pitch; /* from one to the next on screen; above 1, its last character is the gap */
} Picks;

typedef struct {
    Picks rows, columns;
    bool numbers; /* each cell shows its output, not a dot */
} Blocks;

/* As many of the range as fit in `room`, with a pitch between the two that are given. */
Picks picks_make(Range from, size_t cursor, int room, int least_pitch, int most_pitch);
int picks_extent(Picks picks);
size_t picks_at(Picks picks, int index);

/* The width that the names of the rows need, with a space after them. */
int blocks_label_width(const Canvas *canvas, const Session *session, Picks rows);
void blocks_label_rows(Canvas *canvas, Rect area, const Session *session, Picks rows);
void blocks_draw(Canvas *canvas, Rect area, const Blocks *blocks, const Pass *pass);
/* What one set is: "column", "row", "group"… */
const char *blocks_noun(const Sharing *sharing);

#endif
