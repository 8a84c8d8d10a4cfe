/* A string under construction, which grows without limit. For a short one, use a Phrase. */
#ifndef NORMLAB_BASE_BUFFER_H
#define NORMLAB_BASE_BUFFER_H

#include "base/phrase.h"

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

#endif
