#include "base/error.h"

#include "base/text.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

__attribute__((format(printf, 3, 0))) static void write_from(Error *error, size_t offset,
                                                             const char *format, va_list arguments)
{
    vsnprintf(error->message + offset, sizeof error->message - offset, format, arguments);
    text_make_safe(error->message + offset);
}

void error_set(Error *error, const char *format, ...)
{
    error->line = 0;
    va_list arguments;
    va_start(arguments, format);
    write_from(error, 0, format, arguments);
    va_end(arguments);
}

void error_append(Error *error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    write_from(error, strlen(error->message), format, arguments);
    va_end(arguments);
}

void error_locate(Error *error, const char *format, ...)
{
    Error cause = *error;
    va_list arguments;
    va_start(arguments, format);
    write_from(error, 0, format, arguments);
    va_end(arguments);
    error_append(error, ": %s", cause.message);
}

bool error_mark(Error *error, const char *text, const char *spot)
{
    error->line = 1;
    error->column = 1;
    for (; text < spot; text++) {
        error->line += *text == '\n';
        bool continues_character = (*text & 0xC0) == 0x80;
        error->column = *text == '\n' ? 1 : error->column + !continues_character;
    }
    return false;
}

bool error_in_file(Error *error, const char *name)
{
    /* However long the path, the cause must still fit behind it. */
    size_t length = strlen(name);
    size_t skipped = length - MIN(length, sizeof error->message / 3);
    Phrase shown = phrase("%s%s", skipped ? "…" : "", name + skipped);
    if (error->line)
        error_locate(error, "%s:%zu:%zu", shown.text, error->line, error->column);
    else
        error_locate(error, "%s", shown.text);
    error->line = 0;
    return false;
}
