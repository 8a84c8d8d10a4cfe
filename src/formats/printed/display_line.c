#include "formats/printed/display_line.h"

#include "base/number.h"
#include "base/text.h"
#include "formats/printed/scan.h"

#include <ctype.h>
#include <math.h>
#include <string.h>

/* Past the word, where commas and brackets are part of one. */
static const char *skip_token(const char *at)
{
    while (*at && *at != '\n' && scan_blanks(at) == at)
        at++;
    return at;
}

static Line count_values(const char *start)
{
    Line line = {.start = start, .values = start, .end = scan_line_end(start)};
    for (const char *at = scan_blanks(start); at < line.end; at = scan_blanks(skip_token(at))) {
        double value;
        *(scan_value(at, &value) == skip_token(at) ? &line.numbers : &line.words) += 1;
        if (scan_is_gap(at) || text_starts_with(at, "getOption(\"max.print\")"))
            line.gap = at;
    }
    return line;
}

static bool as_factor(Line *line)
{
    const char *start = scan_blanks(line->start);
    if (text_starts_with(start, "10^")) { /* MATLAB's live scripts */
        const char *end = number_scan(start + strlen("10^"), &line->factor);
        line->factor = pow(10, line->factor);
        return end && text_starts_with(end, " ×");
    }
    const char *end = number_scan(start, &line->factor);
    return end && line->numbers == 1 && line->words == 1 && *scan_blanks(end) == '*';
}

/* libtorch puts nothing between the heading and what follows: "Columns 1 to 100.001 *". The last
 * column is the number that suits the width of the rows. */
static void split_glued_heading(Line *line, const char *digits)
{
    size_t last = 0;
    for (const char *at = digits; isdigit((unsigned char)*at) && last < SHAPE_MAX_VALUES;) {
        last = 10 * last + (size_t)(*at++ - '0');
        Line rest = count_values(at);
        if (as_factor(&rest))
            rest = count_values(scan_next_line(at));
        if (rest.numbers > 0 && rest.words == 0 && last + 1 == line->index + rest.numbers) {
            line->last_column = last;
            line->end = at;
            return;
        }
    }
}

static bool as_columns(Line *line)
{
    const char *at = line->start;
    if (text_starts_with(at, "[,") && scan_count(at + strlen("[,"), &line->index)) {
        line->last_column = line->index + line->words - 1;
        return true;
    }
    if (!text_starts_with(at, "Column ") && !text_starts_with(at, "Columns "))
        return false;
    at = scan_count(scan_blanks(skip_token(at)), &line->index);
    if (!at)
        return false;
    line->last_column = line->index;
    if (at + (*at == ':') == line->end || scan_blanks(at) == line->end)
        return true;
    at = scan_blanks(at);
    bool libtorch = text_starts_with(at, "to ");
    if (!libtorch && !text_starts_with(at, "through ") && !text_starts_with(at, "and "))
        return false;
    at = scan_blanks(skip_token(at));
    bool counted = scan_count(at, &line->last_column);
    if (libtorch)
        split_glued_heading(line, at);
    return counted || line->end < scan_line_end(at);
}

static bool as_page(Line *line)
{
    const char *at = line->start;
    while (scan_is_name(*at) || *at == '.')
        at++;
    bool bracketed = scan_is(*at, "([");
    at = bracketed ? at + 1 : line->start;
    size_t open_axes = 0;
    for (bool more = true; more && line->page.rank < SHAPE_MAX_RANK; at += more) {
        at = scan_blanks(at);
        const char *end = scan_count(at, &line->page.size[line->page.rank]);
        line->page_leads |= end && open_axes == 0;
        line->page.rank += end != NULL;
        open_axes += !end;
        at = scan_blanks(end ? end : at + (bracketed && scan_is(*at, ":.")));
        more = *at == ',';
    }
    if (open_axes != 2 || line->page.rank == 0)
        return false;
    return bracketed ? scan_is(*at, ")]") && *scan_blanks(at + 1) == '='
                     : at == line->end && !line->page_leads;
}

static bool as_shape(const Line *line)
{
    size_t size;
    const char *end = scan_count(line->start, &size);
    if (end)
        return (text_starts_with(end, "×") || text_starts_with(end, "-element ")) &&
               (memchr(end, '{', (size_t)(line->end - end)) ||
                text_starts_with(skip_token(end), " single "));
    const char *brace = memchr(line->start, '{', (size_t)(line->end - line->start));
    return *line->start == '[' && brace && brace - line->start > 4 &&
           text_starts_with(brace - strlen("Type"), "Type{");
}

/* R starts a row with "[2,]", and a line of a vector with "[9]". */
static bool as_indexed(Line *line)
{
    size_t index;
    const char *end = *line->start == '[' ? scan_count(line->start + 1, &index) : NULL;
    bool row = end && text_starts_with(end, ",] ");
    if (!row && !(end && text_starts_with(end, "] ")))
        return false;
    Line rest = count_values(skip_token(end));
    if (!row && (rest.numbers == 0 || rest.numbers < rest.words ||
                 memchr(end, '[', (size_t)(line->end - end))))
        return false;
    rest.start = line->start;
    rest.index = index;
    rest.kind = row ? LINE_ROW : LINE_VECTOR;
    *line = rest;
    return true;
}

Line display_line(const char *start)
{
    Line line = count_values(scan_blanks(start));
    if (line.start >= line.end)
        line.kind = LINE_BLANK;
    else if (text_starts_with(line.start, "attr(,"))
        line.kind = LINE_ATTRIBUTE;
    else if (as_factor(&line))
        line.kind = LINE_FACTOR;
    else if (as_columns(&line))
        line.kind = LINE_COLUMNS;
    else if (as_page(&line))
        line.kind = LINE_PAGE;
    else if (as_shape(&line))
        line.kind = LINE_SHAPE;
    else if (!as_indexed(&line))
        line.kind = line.numbers > 0 && line.words == 0 ? LINE_ROW : LINE_TEXT;
    return line;
}
