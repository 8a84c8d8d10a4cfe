/* Errors are values. A function that can fail returns false and leaves a message for its caller,
 * who may say where it happened. Messages are always safe to show in a terminal. */
#ifndef NORMLAB_BASE_ERROR_H
#define NORMLAB_BASE_ERROR_H

#include "base/common.h"

typedef struct {
    char message[1024];
    size_t line, column; /* in a file that is not named yet; 0 if there is no such place */
} Error;

PRINTF_LIKE(2) void error_set(Error *error, const char *format, ...);
/* Puts "place: " in front of the message. */
PRINTF_LIKE(2) void error_locate(Error *error, const char *format, ...);
PRINTF_LIKE(2) void error_append(Error *error, const char *format, ...);
/* Remembers the line and column of `spot` within `text`. Returns false. */
bool error_mark(Error *error, const char *text, const char *spot);
/* Puts "name: " or "name:line:column: " in front of the message. Returns false. */
bool error_in_file(Error *error, const char *name);

#define FAIL(error, ...) (error_set(error, __VA_ARGS__), false)
#define FAIL_IN_TEXT(error, text, spot, ...)                                                       \
    (error_set(error, __VA_ARGS__), error_mark(error, text, spot), false)
#define FAIL_AT(error, ...) (error_locate(error, __VA_ARGS__), false)

#endif
