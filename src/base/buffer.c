#include "base/buffer.h"

#include "base/memory.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static char *extend(Buffer *buffer, size_t count)
{
    if (!buffer->bytes || buffer->length + count >= buffer->capacity) {
        buffer->capacity = 2 * (buffer->length + count) + 64;
        buffer->bytes = memory_resize(buffer->bytes, buffer->capacity, 1);
    }
    char *room = buffer->bytes + buffer->length;
    buffer->length += count;
    room[count] = '\0';
    return room;
}

void buffer_add_bytes(Buffer *buffer, const char *bytes, size_t count)
{
    memcpy(extend(buffer, count), bytes, count);
}

void buffer_add(Buffer *buffer, const char *text)
{
    buffer_add_bytes(buffer, text, strlen(text));
}

void buffer_format(Buffer *buffer, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    int count = vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    if (count < 0)
        memory_exhausted();
    va_start(arguments, format);
    vsnprintf(extend(buffer, (size_t)count), (size_t)count + 1, format, arguments);
    va_end(arguments);
}

const char *buffer_text(const Buffer *buffer)
{
    return buffer->bytes ? buffer->bytes : "";
}

char *buffer_take(Buffer *buffer)
{
    extend(buffer, 0);
    char *text = buffer->bytes;
    *buffer = (Buffer){0};
    return text;
}

void buffer_free(Buffer *buffer)
{
    free(buffer->bytes);
    *buffer = (Buffer){0};
}
