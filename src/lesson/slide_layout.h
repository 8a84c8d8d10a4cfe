/* Where a slide's lines go in an area, and which press reveals each. The view draws by it, and
 * `check` asks it whether a slide fits. */
#ifndef NORMLAB_LESSON_SLIDE_LAYOUT_H
#define NORMLAB_LESSON_SLIDE_LAYOUT_H

#include "lesson/slide.h"

/* A rule and an empty line stand below the title. */
enum { SLIDE_MOST_TITLE_LINES = 2, SLIDE_TITLE_GAP = 2 };

typedef struct {
    const Block *block;
    const char *text;
    const char *kinds;  /* a SpanKind for each byte of the text */
    const char *marker; /* stands before a bullet's first line; else "" */
    int x, y;           /* of the text, within its screen */
    int screen;         /* what does not fit the first goes on the next */
    int stop;           /* how many presses reveal it */
} SlideLine;

typedef struct {
    SlideLine *lines;
    size_t count;
    int width, height; /* that the lines need, were it all one screen */
    bool breaks_code;  /* a line of code or a formula is too wide to stay whole */
    Pool memory;
} SlideLayout;

typedef struct {
    int width, height;
    bool ascii;
} SlideRoom;

/* Blocks stand a line apart where there is room. The slide must outlive the layout. */
SlideLayout slide_lay_out(const Slide *slide, SlideRoom room);
void slide_layout_free(SlideLayout *layout);
/* Whether it is one whole screen of a lecture at 60×18, above this many lines of answers. */
bool slide_fits(const char *title, const char *text, int answer_lines, Error *why_not);

#endif
