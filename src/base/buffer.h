/* Strings under construction: a Buffer grows without limit, a Phrase lives on the stack. */
#ifndef NORMLAB_BASE_BUFFER_H
#define NORMLAB_BASE_BUFFER_H

#include "base/common.h"

typedef struct {
    char *bytes;
    size_t length, capacity;
} Buffer;

void buffer_add_bytes(Buffer *buffer, const char *bytes, size_t count);
void buffer_add(Buffer *buffer, const char *text);
PRINTF_LIKE(2) void buffer_format(Buffer *buffer, const char *format, ...);
/* Never NULL; valid until the buffer next changes. */
const char *buffer_text(const Buffer *buffer);
/* Hands the text to the caller, who frees it, and leaves the buffer empty. */
char *buffer_take(Buffer *buffer);
void buffer_free(Buffer *buffer);

/* Returned by value, so `phrase(…).text` can be an argument. Overlong text is cut. */
typedef struct {
    char text[384];
} Phrase;

PRINTF_LIKE(1) Phrase phrase(const char *format, ...);
PRINTF_LIKE(2) void phrase_add(Phrase *to, const char *format, ...);
/* What goes before item `index` of `count` in "a, b or c". */
const char *list_separator(size_t index, size_t count);

#endif
