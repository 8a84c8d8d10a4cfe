/* The little markup of a slide, read once its live values are filled in. Every line is a block:
 *
 *     - a bullet      1. a numbered one      (indented: it belongs to the bullet above)
 *     $$ y = x / σ $$                        a formula, in symbols
 *     ```                                    begins and ends a block of code
 *
 * and within a line, *emphasis* and `code`. Whatever is not markup stays as it was typed. */
#ifndef NORMLAB_LESSON_SLIDE_H
#define NORMLAB_LESSON_SLIDE_H

#include "base/memory.h"

typedef enum { SPAN_PLAIN, SPAN_EMPHASIS, SPAN_CODE } SpanKind;

typedef struct {
    SpanKind kind;
    const char *text;
} SlideSpan;

typedef enum { BLOCK_PARAGRAPH, BLOCK_BULLET, BLOCK_CODE, BLOCK_FORMULA } BlockKind;

typedef struct {
    BlockKind kind;
    const char *number; /* of a bullet, such as "2."; else "" */
    bool nested;        /* it belongs to the bullet above */
    bool after_gap;     /* an empty line stands before it */
    /* Code and formulas have one plain span. Only that of code holds line feeds. */
    const SlideSpan *spans;
    size_t span_count;
} Block;

typedef struct {
    Block *blocks;
    size_t count;
    Pool memory;
} Slide;

Slide slide_parse(const char *text);
/* For text that is not a slide, and so has no markup but its bullets. */
Slide slide_parse_lists(const char *text);
void slide_free(Slide *slide);

#endif
