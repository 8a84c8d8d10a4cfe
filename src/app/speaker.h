/* The speaker's own screen: the notes, the answer, what comes next and the time spent. */
#ifndef NORMLAB_APP_SPEAKER_H
#define NORMLAB_APP_SPEAKER_H

#include "draw/canvas.h"
#include "lesson/cue.h"

/* "12:05 of 50 min, 0:40 here", at `now` in seconds of the calendar. */
Phrase speaker_clock(const Cue *cue, double now);
/* Returns the page of the notes that it drew: the nearest that there is. A NULL cue waits. */
int speaker_draw(Canvas *canvas, const Cue *cue, double now, int page);

#endif
