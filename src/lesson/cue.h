/* What a running lecture tells `normlab notes`, through a file in the state folder. Of two lectures
 * at once, the file speaks for the one that moved last. */
#ifndef NORMLAB_LESSON_CUE_H
#define NORMLAB_LESSON_CUE_H

#include "base/buffer.h"
#include "base/error.h"

typedef enum {
    CUE_LECTURE,
    CUE_PLACE, /* "3 of 30" */
    CUE_TITLE,
    CUE_NOTES,
    CUE_ANSWER,
    CUE_PRESS, /* what the next press does, if it stays in the step */
    CUE_NEXT,
    CUE_TEXTS
} CueText;

typedef struct {
    Buffer texts[CUE_TEXTS];
    double began, step_began; /* in seconds of the calendar */
    double minutes;           /* that the lecture should take, or 0 */
} Cue;

bool cue_publish(const Cue *cue, Error *error);
/* Removes the file, if it is still this process's. */
void cue_withdraw(void);
/* False, with an empty cue, unless a lecture is running. */
bool cue_fetch(Cue *cue);
void cue_free(Cue *cue);

#endif
