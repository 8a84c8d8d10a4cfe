/* Text as people save it: UTF-8 with or without a BOM, UTF-16, UTF-32 or Windows-1252, with any
 * line ends. */
#ifndef NORMLAB_FORMATS_ENCODING_H
#define NORMLAB_FORMATS_ENCODING_H

#include "base/error.h"

/* Turns `size` bytes from malloc, followed by a NUL, into a UTF-8 string with line feeds. */
bool encoding_normalize(char **bytes, size_t size, Error *error);
/* Copies the ASCII of a file's first bytes, whatever the encoding, into `size` + 1 bytes. That is
 * enough to tell its format. False if the bytes are not text at all. */
bool encoding_preview(const char *bytes, size_t size, char *ascii);

#endif
