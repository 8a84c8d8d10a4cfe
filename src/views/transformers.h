/* What the views of the sentence race share, so that a racer and a sentence look the same in all.
 */
#ifndef NORMLAB_VIEWS_TRANSFORMERS_H
#define NORMLAB_VIEWS_TRANSFORMERS_H

#include "draw/canvas.h"
#include "train/tap.h"

const char *transformers_name(size_t lane);
/* The series whose colour a norm has in the other races too. */
int transformers_series(size_t lane);
/* ✓ or ✗, and then the words, with the wrong ones marked. Where they do not fit, the first wrong
 * one stays in sight. */
void transformers_draw_sentence(Canvas *canvas, Rect line, const Sentence *sentence);

#endif
