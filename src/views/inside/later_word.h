/* How far each row of a norm's output moves, in every racer, when one word is changed. */
#ifndef NORMLAB_VIEWS_INSIDE_LATER_WORD_H
#define NORMLAB_VIEWS_INSIDE_LATER_WORD_H

#include "draw/canvas.h"
#include "train/race.h"
#include "train/tap.h"

/* BatchNorm comes twice, once in each mode. */
enum { LATER_WORD_COLUMNS = RACE_LANES + 1 };

typedef struct {
    Tap before, after;
    size_t row;                                         /* of the word that was changed */
    double moved[LATER_WORD_COLUMNS][SENTENCE_LONGEST]; /* the most that a cell of the row did */
} LaterWord;

bool later_word_measure(LaterWord *test, const RaceOutcome *outcome, const Tap *tap, size_t row,
                        Error *error);
void later_word_draw(Canvas *canvas, Rect area, const LaterWord *test);

#endif
