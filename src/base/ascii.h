/* Spelling text in ASCII, for terminals that do not speak UTF-8. */
#ifndef NORMLAB_BASE_ASCII_H
#define NORMLAB_BASE_ASCII_H

#include "base/buffer.h"

/* Greek letters become their names, symbols their nearest likeness, and the unknown '?'. */
void ascii_spell(Buffer *out, const char *text);

#endif
