/* Reading an array from a file of any format. Formats are told by their contents. A new one is a
 * file with two functions, and a row in the table. */
#ifndef NORMLAB_FORMATS_FORMATS_H
#define NORMLAB_FORMATS_FORMATS_H

#include "formats/array.h"

/* True for a JSON object, which is a scenario and not an array. */
bool formats_is_scenario(const Source *source);
/* Starts from a zeroed array, and leaves it so on failure. The error does not name the file. */
bool formats_read(Source *source, const ReadOptions *options, Array *array, Error *error);
/* The same from a path, which the error names. */
bool formats_read_path(const char *path, const ReadOptions *options, Array *array, Error *error);

#endif
