#include "lesson/slide.h"

#include "base/text.h"

#include <ctype.h>
#include <string.h>

#define FENCE "```"
#define FORMULA_MARK "$$"

enum { MOST_DIGITS = 3 };

static char *keep(Slide *slide, const char *text, size_t length)
{
    return memcpy(pool_small(&slide->memory, length + 1, 1), text, length);
}

static bool is_word_byte(char byte)
{
    return isalnum((unsigned char)byte) || (unsigned char)byte >= 0x80;
}

/* Where the mark that opens at `at` is closed, or NULL. A star in a product, as in a*b or a * b,
 * opens nothing. */
static const char *closing_mark(const char *line, const char *at, size_t width)
{
    if (*at == '`')
        return at[1] == '`' ? NULL : strchr(at + 1, '`');
    const char *end = strchr(at + width, '*');
    bool opens = (at == line || !is_word_byte(at[-1])) && at[width] != ' ';
    bool closes =
        end && end[-1] != ' ' && strspn(end, "*") == width && !isalnum((unsigned char)end[width]);
    return opens && closes ? end : NULL;
}

static void add_span(Slide *slide, SlideSpan *spans, size_t *count, SlideSpan span, const char *end)
{
    if (end > span.text)
        spans[(*count)++] =
            (SlideSpan){span.kind, keep(slide, span.text, (size_t)(end - span.text))};
}

static void read_spans(Slide *slide, Block *block, const char *line)
{
    size_t most = 1;
    for (const char *at = strpbrk(line, "*`"); at; at = strpbrk(at + 1, "*`"))
        most++;
    SlideSpan *spans = pool_small(&slide->memory, most, sizeof *spans);
    const char *plain = line;
    for (const char *at = strpbrk(line, "*`"); at; at = strpbrk(at, "*`")) {
        size_t width = *at == '*' ? strspn(at, "*") : 1;
        const char *end = closing_mark(line, at, width);
        if (end) {
            add_span(slide, spans, &block->span_count, (SlideSpan){SPAN_PLAIN, plain}, at);
            add_span(slide, spans, &block->span_count,
                     (SlideSpan){*at == '*' ? SPAN_EMPHASIS : SPAN_CODE, at + width}, end);
            at = end;
            plain = end + width;
        }
        at += width;
    }
    add_span(slide, spans, &block->span_count, (SlideSpan){SPAN_PLAIN, plain}, strchr(plain, '\0'));
    block->spans = spans;
}

static void give_one_span(Slide *slide, Block *block, const char *text, size_t length)
{
    SlideSpan *span = pool_small(&slide->memory, 1, sizeof *span);
    span->text = keep(slide, text, length);
    block->spans = span;
    block->span_count = 1;
}

static const char *after_line(const char *line)
{
    const char *end = line + strcspn(line, "\n");
    return end + (*end == '\n');
}

/* Returns what follows the closing fence. */
static const char *read_code(Slide *slide, Block *block, const char *code)
{
    const char *end = code;
    while (*end && !text_starts_with(end + strspn(end, " "), FENCE))
        end = after_line(end);
    block->kind = BLOCK_CODE;
    give_one_span(slide, block, code, (size_t)(end - code) - (end > code && end[-1] == '\n'));
    return after_line(end);
}

static bool read_formula(Slide *slide, Block *block, const char *line)
{
    size_t mark = strlen(FORMULA_MARK);
    size_t length = strlen(line);
    if (length <= 2 * mark || !text_starts_with(line, FORMULA_MARK) ||
        strcmp(line + length - mark, FORMULA_MARK) != 0)
        return false;
    const char *start = line + mark + strspn(line + mark, " ");
    const char *end = line + length - mark;
    while (end > start && end[-1] == ' ')
        end--;
    block->kind = BLOCK_FORMULA;
    give_one_span(slide, block, start, (size_t)(end - start));
    return true;
}

static void read_words(Slide *slide, Block *block, const char *line, bool marked_up)
{
    size_t digits = strspn(line, "0123456789");
    bool numbered = digits > 0 && digits <= MOST_DIGITS && text_starts_with(line + digits, ". ");
    if (numbered)
        block->number = keep(slide, line, digits + 1);
    if (numbered || text_starts_with(line, "- ") || text_starts_with(line, "* ")) {
        block->kind = BLOCK_BULLET;
        line = strchr(line, ' ');
    }
    line += strspn(line, " ");
    if (marked_up)
        read_spans(slide, block, line);
    else
        give_one_span(slide, block, line, strlen(line));
}

static Slide parse(const char *text, bool marked_up)
{
    Slide slide = {0};
    size_t lines = 0;
    for (const char *line = text; *line; line = after_line(line))
        lines++;
    slide.blocks = pool_small(&slide.memory, lines, sizeof(Block));
    bool after_gap = false;
    bool in_list = false;
    while (*text) {
        size_t indent = strspn(text, " ");
        size_t length = strcspn(text + indent, "\n");
        while (length > 0 && text[indent + length - 1] == ' ')
            length--;
        const char *line = keep(&slide, text + indent, length);
        text = after_line(text);
        if (!*line) {
            after_gap = slide.count > 0;
            continue;
        }
        Block *block = &slide.blocks[slide.count++];
        *block = (Block){.number = "", .nested = in_list && indent > 0, .after_gap = after_gap};
        if (marked_up && text_starts_with(line, FENCE) && !strchr(line + strlen(FENCE), '`'))
            text = read_code(&slide, block, text);
        else if (!marked_up || !read_formula(&slide, block, line))
            read_words(&slide, block, line, marked_up);
        in_list = block->nested || block->kind == BLOCK_BULLET;
        after_gap = false;
    }
    return slide;
}

Slide slide_parse(const char *text)
{
    return parse(text, true);
}

Slide slide_parse_lists(const char *text)
{
    return parse(text, false);
}

void slide_free(Slide *slide)
{
    pool_free(&slide->memory);
    *slide = (Slide){0};
}
