#include "lesson/slide_layout.h"

#include "base/ascii.h"
#include "base/text.h"

#include <stdlib.h>
#include <string.h>

/* Code stands behind a bar, as a bullet's words stand behind its dot. */
enum { MARKER_WIDTH = 2 };
/* What a lecture at 60×18 has for a slide with its title. */
enum { LEAST_WIDTH = 56, LEAST_HEIGHT = 16 };

typedef struct {
    SlideLayout layout;
    SlideRoom room;
    size_t capacity;
    int y, screen, stop;
} Typesetter;

/* The block's spans as one text, and the kind of each byte. */
static SlideLine flatten(Typesetter *setter, const Block *block)
{
    Buffer text = {0};
    Buffer kinds = {0};
    for (const SlideSpan *span = block->spans; span < block->spans + block->span_count; span++) {
        (setter->room.ascii ? ascii_spell : buffer_add)(&text, span->text);
        while (kinds.length < text.length)
            buffer_add_bytes(&kinds, &(char){(char)span->kind}, 1);
    }
    Pool *memory = &setter->layout.memory;
    return (SlideLine){block, pool_adopt(memory, buffer_take(&text)),
                       pool_adopt(memory, buffer_take(&kinds))};
}

static const char *marker_of(const Block *block)
{
    if (block->kind != BLOCK_BULLET || *block->number)
        return block->number;
    return block->nested ? "–" : "•";
}

static void turn_screen(Typesetter *setter)
{
    SlideLayout *layout = &setter->layout;
    setter->screen++;
    setter->stop = layout->lines[layout->count - 1].stop + 1;
    setter->y = 0;
}

static void add_line(Typesetter *setter, SlideLine line, size_t length)
{
    SlideLayout *layout = &setter->layout;
    if (setter->y >= setter->room.height && layout->count > 0)
        turn_screen(setter);
    if (layout->count == setter->capacity) {
        setter->capacity = MAX(2 * setter->capacity, 32);
        layout->lines = memory_resize(layout->lines, setter->capacity, sizeof line);
    }
    line.text = memcpy(pool_small(&layout->memory, length + 1, 1), line.text, length);
    line.y = setter->y++;
    line.screen = setter->screen;
    line.stop = setter->stop;
    layout->lines[layout->count++] = line;
    layout->width = MAX(layout->width, line.x + text_width(line.text));
    layout->height++;
}

static void add_block(Typesetter *setter, const Block *block, int indent, bool gap)
{
    SlideLine rest = flatten(setter, block);
    rest.marker = marker_of(block);
    rest.x = indent + (*rest.marker ? text_width(rest.marker) + 1 : 0) +
             (block->kind == BLOCK_CODE ? MARKER_WIDTH : 0);
    int width = setter->room.width - rest.x;
    int lines = text_count_lines(rest.text, width);
    setter->y += gap;
    setter->layout.height += gap;
    /* A block that can stay whole on the next screen does. */
    if (setter->y + lines > setter->room.height && lines <= setter->room.height &&
        setter->layout.count > 0)
        turn_screen(setter);
    do {
        const char *next = rest.text;
        size_t length = text_next_line(&next, width);
        bool is_exact = block->kind == BLOCK_CODE || block->kind == BLOCK_FORMULA;
        setter->layout.breaks_code |= is_exact && *next && next[-1] != '\n';
        add_line(setter, rest, length);
        rest.kinds += next - rest.text;
        rest.text = next;
        rest.marker = "";
    } while (*rest.text);
}

static SlideLayout typeset(const Slide *slide, SlideRoom room, bool airy)
{
    Typesetter setter = {.room = room};
    bool revealing = false;
    int hanging = 0;
    for (const Block *block = slide->blocks; block < slide->blocks + slide->count; block++) {
        setter.stop += revealing && !block->nested;
        revealing |= block->kind == BLOCK_BULLET;
        if (!block->nested)
            hanging = text_width(marker_of(block)) + 1;
        bool runs_on = block == slide->blocks || block->nested ||
                       (block->kind == BLOCK_PARAGRAPH && block[-1].kind == BLOCK_PARAGRAPH);
        add_block(&setter, block, block->nested ? hanging : 0,
                  block->after_gap || (airy && !runs_on));
    }
    return setter.layout;
}

SlideLayout slide_lay_out(const Slide *slide, SlideRoom room)
{
    SlideLayout layout = typeset(slide, room, true);
    if (layout.height <= room.height)
        return layout;
    slide_layout_free(&layout);
    return typeset(slide, room, false);
}

void slide_layout_free(SlideLayout *layout)
{
    free(layout->lines);
    pool_free(&layout->memory);
    *layout = (SlideLayout){0};
}

bool slide_fits(const char *title, const char *text, int answer_lines, Error *why_not)
{
    int title_lines = text_count_lines(title, LEAST_WIDTH);
    if (title_lines > SLIDE_MOST_TITLE_LINES)
        return FAIL(why_not, "its title takes %d lines, where %d fit", title_lines,
                    SLIDE_MOST_TITLE_LINES);
    int height = LEAST_HEIGHT - (title_lines ? title_lines + SLIDE_TITLE_GAP : 0) -
                 (answer_lines ? answer_lines + 1 : 0);
    Slide slide = slide_parse(text);
    SlideLayout layout = slide_lay_out(&slide, (SlideRoom){LEAST_WIDTH, height});
    bool fits = true;
    if (layout.height > height)
        fits = FAIL(why_not, "it takes %d lines, where %d fit, so it will be shown in pages",
                    layout.height, MAX(height, 0));
    else if (layout.breaks_code)
        fits = FAIL(why_not, "a line of code or a formula is too wide, so it will be broken");
    slide_layout_free(&layout);
    slide_free(&slide);
    return fits;
}
