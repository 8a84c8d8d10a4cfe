/* A canvas as the inside of an SVG element. Braille, blocks and box lines become shapes, since
 * fonts leave gaps between them; everything else stays text. */
#ifndef NORMLAB_CLI_HANDOUT_DRAWING_H
#define NORMLAB_CLI_HANDOUT_DRAWING_H

#include "draw/canvas.h"
#include "draw/theme.h"

#include <stdio.h>

enum { DRAWING_CELL_WIDTH = 12, DRAWING_CELL_HEIGHT = 24, DRAWING_FONT_SIZE = 20 };

/* Each ink is a colour, and so is plain text on each paper. */
enum { DRAWING_COLOURS = 2 * INK_COUNT };

/* As 0xRRGGBB. */
unsigned drawing_colour(ThemeId theme, int colour);
unsigned drawing_background(ThemeId theme);

/* Without a theme, colour N is the class cN, which the page's style has to define. */
void drawing_write(FILE *stream, const Canvas *canvas, const ThemeId *theme);
/* For HTML and XML alike, in an element or an attribute. */
void drawing_write_text(FILE *stream, const char *text, size_t length);

#endif
