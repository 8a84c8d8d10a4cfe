/* Working out how a table was saved: its delimiter, its decimal mark, where the numbers start, and
 * whether it has a header and a label column. */
#ifndef NORMLAB_FORMATS_DIALECT_H
#define NORMLAB_FORMATS_DIALECT_H

#include "formats/array.h"
#include "formats/fields.h"

typedef struct {
    char delimiter;
    char decimal_mark;
    const char *header; /* NULL if there is none */
    const char *data;
    size_t margin;       /* empty columns on the left */
    size_t width;        /* fields in a record after the margin, the label included */
    size_t text_columns; /* how many of those, at the right, hold text */
    bool labelled;
    bool header_names_label; /* the header has a field above the label column */
    Phrase notice;
} Dialect;

/* Which fields of a record hold the values. */
static inline Range dialect_numbers(const Dialect *dialect)
{
    return (Range){dialect->margin + dialect->labelled,
                   dialect->margin + dialect->width - dialect->text_columns};
}

bool dialect_detect(const char *text, const ReadOptions *options, Dialect *dialect, Error *error);

#endif
