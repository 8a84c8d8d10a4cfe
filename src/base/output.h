/* Writing a file whole or not at all. Bytes go to a temporary file beside the target, which takes
 * the target's place only once every byte has reached the disk. */
#ifndef NORMLAB_BASE_OUTPUT_H
#define NORMLAB_BASE_OUTPUT_H

#include "base/error.h"

#include <stdio.h>

typedef enum { OUTPUT_REPLACE, OUTPUT_NEVER_REPLACE } OutputMode;

/* Prints to `stream`. It need not check for write errors, but may stop early on ferror. */
typedef bool OutputWriter(FILE *stream, const void *context, Error *error);

/* A NULL path is standard output. Devices and pipes are written in place. */
bool output_write(const char *path, OutputMode mode, OutputWriter *writer, const void *context,
                  Error *error);
bool output_write_text(const char *path, OutputMode mode, const char *text, Error *error);
/* Reports whatever went wrong with earlier writes to the stream. */
bool output_flush(FILE *stream, Error *error);

#endif
