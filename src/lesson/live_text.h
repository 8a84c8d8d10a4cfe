/* Lesson text with live values: {row_std[1]}, {a / b:0} with no decimals, {x:3g} with three
 * significant digits. {{ and }} are plain braces. */
#ifndef NORMLAB_LESSON_LIVE_TEXT_H
#define NORMLAB_LESSON_LIVE_TEXT_H

#include "lesson/facts.h"

/* Adds the filled text to `out`, which may be NULL. */
bool live_text_fill(const char *text, const Context *context, Buffer *out, Error *error);

#endif
