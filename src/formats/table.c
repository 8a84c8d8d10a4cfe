#include "formats/table.h"

#include "base/text.h"
#include "formats/dialect.h"
#include "formats/table_notices.h"

#include <stdlib.h>
#include <string.h>

enum { REPORT_EVERY_VALUES = 1 << 16 };

const SizeLimit table_limit = {(uint64_t)2 << 30, "2 GiB of CSV"};

typedef struct {
    const Source *source;
    const char *text;
    size_t size;
    Dialect dialect;
    Array *array;
    Buffer row_labels;
    Error *error;
} Table;

#define REJECT(table, spot, ...) FAIL_IN_TEXT((table)->error, (table)->text, spot, __VA_ARGS__)

bool table_recognize(const Source *source, const char *preview)
{
    (void)source;
    return preview != NULL;
}

static bool reject_cell(const Table *table, Field field)
{
    Phrase text = field_text(field);
    if (field.unclosed)
        return REJECT(table, field.start, "this quote is never closed");
    if (field.length == 0)
        return REJECT(
            table, field.start,
            "an empty cell; fill it in, or write nan for a missing value (pandas: na_rep=\"nan\")");
    if (field_is_missing(field))
        return REJECT(table, field.start, "\"%s\" is not a number; write nan for a missing value",
                      text.text);
    if (strcmp(text.text, "...") == 0 || strcmp(text.text, "..") == 0)
        return REJECT(
            table, field.start,
            "values were left out here (...); save the whole table with to_csv or np.save");
    if (field_is_number(field))
        return REJECT(table, field.start,
                      "\"%s\" does not use '%c' for decimals, as the cells before it do; use one "
                      "mark throughout",
                      text.text, table->dialect.decimal_mark);
    if (field_resembles_number(field) || text_starts_with(text.text, "tensor("))
        return REJECT(table, field.start,
                      "\"%s\" is not a plain number; save bare values, without units or brackets, "
                      "and below 1e308",
                      text.text);
    if (table->dialect.labelled)
        return REJECT(table, field.start,
                      "\"%s\" is not a number; correct it, or if its whole column is text, move "
                      "that to the right of the numbers",
                      text.text);
    if (table->array->count == 0 && !table->dialect.header)
        return REJECT(table, field.start,
                      "\"%s\" is not a number; if this line is a title or a header, add --header "
                      "on, and if this column holds labels, --labels on",
                      text.text);
    return REJECT(table, field.start,
                  "\"%s\" is not a number; text may stand only in the header, in a first column of "
                  "labels (--labels on) and in whole columns at the right",
                  text.text);
}

static bool read_cell(Table *table, Field field)
{
    double value;
    if (!field_number(field, table->dialect.decimal_mark, &value))
        return reject_cell(table, field);
    if (!array_append(table->array, value, table->error))
        return false;
    if (table->array->count % REPORT_EVERY_VALUES != 0)
        return true;
    double parsed = (double)(field.start - table->text) / (double)table->size;
    return source_report(table->source, table->source->share + (1 - table->source->share) * parsed,
                         table->error);
}

static bool read_record(Table *table, Fields *fields)
{
    const Dialect *dialect = &table->dialect;
    const char *start = fields->at;
    size_t end = dialect->margin + dialect->width;
    Range numbers = dialect_numbers(dialect);
    size_t index = 0;
    size_t filled = 0;
    bool outside = false;
    for (Field field; fields_next(fields, &field); index++) {
        filled += field.length > 0 || range_has((Range){dialect->margin, end}, index);
        if (index < dialect->margin || index >= end)
            outside |= field.length > 0;
        else if (index == (dialect->labelled ? dialect->margin : numbers.end))
            field_add_label(field, &table->row_labels);
        else if (index < numbers.end && !read_cell(table, field))
            return false;
    }
    if (index < end || outside)
        return REJECT(table, start,
                      "this row has %zu cell%s, but the table starts with %zu; give every row the "
                      "same number",
                      filled, plural(filled), dialect->width);
    return true;
}

/* Takes over a buffer of NUL-terminated names. */
static Labels adopt_labels(Array *array, Buffer *buffer, size_t count)
{
    const char **names = pool_small(&array->label_memory, count, sizeof *names);
    const char *name = pool_adopt(&array->label_memory, buffer_take(buffer));
    for (size_t i = 0; i < count; i++, name += strlen(name) + 1)
        names[i] = name;
    return (Labels){names, count};
}

static void read_header(const Table *table, size_t columns)
{
    const Dialect *dialect = &table->dialect;
    Fields fields = {.at = dialect->header, .delimiter = dialect->delimiter, .in_record = true};
    size_t skipped = dialect->margin + (dialect->labelled && dialect->header_names_label);
    Buffer names = {0};
    for (size_t index = 0; index < skipped + columns; index++) {
        Field field = {.start = ""};
        fields_next(&fields, &field);
        if (index >= skipped)
            field_add_label(field, &names);
    }
    table->array->column_labels = adopt_labels(table->array, &names, columns);
}

static bool read_table(Table *table)
{
    Array *array = table->array;
    Fields fields = {.at = table->dialect.data, .delimiter = table->dialect.delimiter};
    size_t rows = 0;
    for (; fields_next_record(&fields); rows++)
        if (!read_record(table, &fields))
            return false;
    array->dims = (Dims){2, {rows, range_length(dialect_numbers(&table->dialect))}};
    if (!dims_check(array->dims, table->error))
        return false;
    if (table->dialect.labelled || table->dialect.text_columns)
        array->row_labels = adopt_labels(array, &table->row_labels, rows);
    if (table->dialect.header)
        read_header(table, array->dims.size[1]);
    array->notice = table_notice(table->text, &table->dialect, array);
    return true;
}

bool table_read(Source *source, const ReadOptions *options, Array *array, Error *error)
{
    char *text = source_read_text(source, table_limit, error);
    if (!text)
        return false;
    Table table = {
        .source = source, .text = text, .size = strlen(text), .array = array, .error = error};
    bool read = dialect_detect(text, options, &table.dialect, error) && read_table(&table);
    buffer_free(&table.row_labels);
    free(text);
    return read;
}
