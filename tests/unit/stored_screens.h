/* Screens as text that a person can read in a diff: the characters, and below them a letter for
 * the role of the ink and of the paper of each. They are kept in tests/screens/. */
#ifndef NORMLAB_UNIT_STORED_SCREENS_H
#define NORMLAB_UNIT_STORED_SCREENS_H

#include "base/buffer.h"
#include "draw/canvas.h"

void stored_screens_add(Buffer *text, const char *title, const Canvas *canvas);
/* Compares the text with its file, and prints the first difference. With NORMLAB_STORE_SCREENS
 * set, it writes the file instead. Frees the text. */
bool stored_screens_match(const char *name, Buffer *text);

#endif
