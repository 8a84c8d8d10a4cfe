#include "formats/table_notices.h"

#include "base/text.h"

#include <ctype.h>
#include <string.h>

/* A label such as #3 or ##ing makes a comment of its row. */
static bool is_row_like_comment(const char *line, const Dialect *dialect)
{
    if (*line != '#' || isdigit((unsigned char)line[1]))
        return *line == '#';
    Fields fields = {.at = line, .delimiter = dialect->delimiter, .in_record = true};
    Range columns = dialect_numbers(dialect);
    size_t numbers = 0;
    Field field;
    for (size_t index = 0; fields_next(&fields, &field); index++)
        numbers += range_has(columns, index) && field_is_number(field);
    return dialect->labelled && numbers == range_length(columns) &&
           !field_is_missing((Field){line, strcspn(line, ",;|\t \n")});
}

/* A spreadsheet saves a blank line so, and pandas a row of NaN. */
static bool is_row_of_empty_cells(const char *line, const Dialect *dialect)
{
    size_t blank = strspn(line, (const char[]){'"', dialect->delimiter, '\0'});
    return dialect->delimiter != ' ' && blank > 0 && (line[blank] == '\n' || !line[blank]);
}

static Phrase notice_skipped_lines(const char *text, const Dialect *dialect)
{
    size_t number = 1;
    size_t empty = 0;
    for (const char *line = text; *line; number++) {
        if (is_row_like_comment(line, dialect))
            return phrase("line %zu and any like it were skipped as comments; if they are rows, "
                          "put their labels in quotes",
                          number);
        if (!is_row_of_empty_cells(line, dialect)) {
            if (empty && !strchr("\n#", *line))
                return phrase("line %zu has only empty cells, and was skipped; if it is a row, "
                              "write nan in them (pandas: na_rep=\"nan\")",
                              empty);
        } else if (!empty && line > (dialect->header ? dialect->header : dialect->data)) {
            empty = number;
        }
        line += strcspn(line, "\n");
        line += *line == '\n';
    }
    return (Phrase){{0}};
}

static Phrase notice_labels(const Array *array)
{
    static const char *const summaries[] = {"total", "totals", "sum", "mean", "average", "std"};
    Labels rows = array->row_labels;
    for (size_t i = 0; rows.count && i < COUNT_OF(summaries); i++)
        if (names_alike(rows.names[rows.count - 1], summaries[i]))
            return phrase(
                "the last row, \"%s\", was read as a sample; delete it if it sums up the others",
                summaries[i]);
    for (size_t i = 0; i < array->column_labels.count; i++)
        if (text_starts_with(array->column_labels.names[i], "Unnamed: 0"))
            return phrase("the column \"Unnamed: 0\" was read as a feature; delete it if it is an "
                          "old index of pandas");
    return (Phrase){{0}};
}

Phrase table_notice(const char *text, const Dialect *dialect, const Array *array)
{
    Phrase notice = notice_skipped_lines(text, dialect);
    if (!*notice.text)
        notice = notice_labels(array);
    return *notice.text ? notice : dialect->notice;
}
