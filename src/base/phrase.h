/* Short strings that live on the stack, and so need no allocation. */
#ifndef NORMLAB_BASE_PHRASE_H
#define NORMLAB_BASE_PHRASE_H

#include "base/common.h"

/* Returned by value, so `phrase(…).text` can be an argument. Overlong text is cut, with an
 * ellipsis, so what must stay whole goes in a Buffer. */
typedef struct {
    char text[384];
} Phrase;

PRINTF_LIKE(1) Phrase phrase(const char *format, ...);
PRINTF_LIKE(2) void phrase_add(Phrase *to, const char *format, ...);
/* What goes before item `index` of `count` in "a, b or c". */
const char *list_separator(size_t index, size_t count);

#endif
