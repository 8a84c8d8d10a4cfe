#include "formats/dialect.h"

#include "base/text.h"
#include "formats/records.h"

#include <limits.h>
#include <string.h>

static bool holds(Field field, char character)
{
    return !field.quoted && memchr(field.start, character, field.length);
}

/* The right delimiter leaves many numbers, and few fields with other delimiters in them. */
static long score(const Sample *sample)
{
    long total = 0;
    for (const Record *record = sample->records; record < sample->records + sample->count;
         record++) {
        bool glued = holds(record->first, ';') || holds(record->first, '\t');
        if (record->numbers > 0)
            total += (long)record->numbers + field_is_number(record->first) -
                     2 * ((long)record->words + glued);
    }
    return total;
}

static char choose_delimiter(const char *text, Sample *sample)
{
    char best = ',';
    long best_score = LONG_MIN;
    for (const char *candidate = "\t;|, "; *candidate; candidate++) {
        records_sample(text, *candidate, sample);
        size_t split = 0;
        for (size_t i = 0; i < sample->count; i++)
            split += sample->records[i].width > 1;
        /* "1,5;2,5" splits at its commas too, but into worse fields. */
        if (split > 0 && 2 * split >= MIN(sample->count, 2) && score(sample) > best_score &&
            (2 * split >= sample->count || score(sample) > 0)) {
            best_score = score(sample);
            best = *candidate;
        }
    }
    return best;
}

static bool looks_like_data(const Record *record)
{
    if (record->width <= 1)
        return field_is_number(record->first);
    return record->numbers + field_is_number(record->first) > record->words;
}

static size_t commonest_width(const Sample *sample)
{
    size_t best = 0;
    size_t best_votes = 0;
    for (size_t i = 0; i < sample->count; i++) {
        size_t votes = 0;
        for (size_t j = i; j < sample->count && looks_like_data(&sample->records[i]); j++)
            votes += sample->records[j].width == sample->records[i].width;
        if (votes > best_votes ||
            (votes == best_votes && votes > 0 && sample->records[i].width > best)) {
            best = sample->records[i].width;
            best_votes = votes;
        }
    }
    return best;
}

/* Titles come first. "Run 3" is one, though it ends in a number. */
static size_t first_data_record(const Sample *sample, char delimiter)
{
    size_t width = commonest_width(sample);
    for (size_t i = 0; i < sample->count; i++) {
        const Record *record = &sample->records[i];
        bool short_title = record->width != width && !field_is_number(record->first) &&
                           record->numbers == 1 && (delimiter == ' ' || record->width + 1 < width);
        if (looks_like_data(record) && !short_title)
            return i;
    }
    return sample->count;
}

static bool heads_a_label_column(Field field)
{
    static const char *const words[] = {"",       "Unnamed: 0", "index", "id",
                                        "sample", "name",       "label", "row"};
    for (size_t i = 0; i < COUNT_OF(words); i++)
        if (names_alike(words[i], field_text(field).text))
            return true;
    return false;
}

/* Whether a record of numbers is really a header, as pandas' "0,1,2" is. */
static bool judge_numeric_header(const Sample *sample, size_t at, Dialect *dialect, bool *is_header,
                                 Error *error)
{
    const Record *record = &sample->records[at];
    Body below = records_body(sample, at + 1);
    *is_header = false;
    if (at + 1 == sample->count)
        return true;
    if (!field_is_number(record->first)) {
        bool labels_below =
            (below.named || below.indexed) && !fields_equal(record->first, record[1].first);
        *is_header = heads_a_label_column(record->first) ? record->counts_up || labels_below
                                                         : record->counts_up && below.indexed;
    } else if (record->all_count_up &&
               (below.fractional || sample->records[at + 1].width > record->width)) {
        *is_header = true;
        dialect->notice = phrase(
            "the first line, 0, 1, 2…, was taken for a header; if it is data, add --header off");
    } else if (record->all_count_up && record->width > 2) {
        return FAIL(error, "the line 0, 1, 2… could be pandas' header or a row of data; say which "
                           "with --header on or --header off");
    } else if (record->all_count_up) {
        dialect->notice =
            phrase("the first line was read as data; if it is pandas' header, add --header on");
    }
    return true;
}

/* The first of the guesses made that could drop numbers, or take something else for them. */
static Phrase doubt_structure(const Sample *sample, size_t first, Body body,
                              const ReadOptions *options, const Dialect *dialect)
{
    const Record *top = &sample->records[first];
    bool guessed_labels = options->labels == CHOICE_GUESS;
    for (const Record *record = sample->records; record < top && options->header == CHOICE_GUESS;
         record++)
        if (field_resembles_number(record->first) && !record->all_count_up)
            return phrase(
                "the line that starts with \"%s\" was taken for a title or a header, not for data",
                field_text(record->first).text);
    if (guessed_labels && dialect->labelled && body.named && body.numeric_names)
        return phrase("the first column, \"%s\" and so on, was taken for labels; if it is data, "
                      "save it as plain numbers",
                      field_text(top->first).text);
    if (guessed_labels && dialect->labelled && body.one_name && dialect->delimiter == ' ' &&
        !top->first.quoted)
        return phrase("every row is labelled \"%s\", and all that follows was read as data; put a "
                      "label with a space in it in quotes",
                      field_text(top->first).text);
    if (guessed_labels && first > 0 && top[-1].width + 1 == top->width && top->width > 2 &&
        body.whole && !body.indexed)
        return dialect->labelled ? phrase("the first column has no name, and was taken for an "
                                          "index; if it is data, add --labels off")
                                 : phrase("the first column has no name, but was read as data; if "
                                          "it is an index, add --labels on");
    if (guessed_labels && !dialect->labelled && body.indexed && body.fractional &&
        sample->count - first > 2 && dialect->width > 1)
        return phrase("the first column counts the rows, but was read as data; if it is an index, "
                      "add --labels on");
    if (options->header == CHOICE_GUESS && !dialect->header && top->consecutive &&
        top->first.length > 3 && top->width > 1 && body.fractional)
        return phrase("the first line counts up from %s, but was read as data; if it is a header, "
                      "add --header on",
                      field_text(top->first).text);
    if (dialect->delimiter == ',' && dialect->width == 2 && !dialect->header && !body.fractional &&
        (body.zero_led || first > 0))
        return phrase("the commas were read as separating two columns; if they mark decimals, "
                      "write points instead");
    if (dialect->text_columns > (size_t)!dialect->labelled)
        return phrase("text to the right of the numbers was left out");
    return dialect->notice;
}

static bool find_structure(const Sample *sample, const ReadOptions *options, Dialect *dialect,
                           Error *error)
{
    size_t first = first_data_record(sample, dialect->delimiter);
    if (first == sample->count)
        return FAIL(error, "no rows of numbers were found; expected a table, a scenario, .npy, "
                           "safetensors or a printed array");
    const Record *above = first > 0 ? &sample->records[first - 1] : NULL;
    if (above && field_is_number(above->first) &&
        text_starts_with(above->first.start + above->first.length, " *"))
        return FAIL(error,
                    "\"%s *\" is a factor that MATLAB took out of every value; save the matrix "
                    "with writematrix",
                    field_text(above->first).text);
    size_t width = sample->records[first].width;
    bool has_header = above && (above->width == width || (above->width + 1 == width && width > 2));
    bool numeric_header = options->header == CHOICE_YES && !has_header;
    if (!has_header && options->header == CHOICE_GUESS &&
        !judge_numeric_header(sample, first, dialect, &numeric_header, error))
        return false;
    if (numeric_header && first + 1 == sample->count)
        return FAIL(error, "has a header, but no rows of numbers below it");
    if (numeric_header)
        above = &sample->records[first++];
    has_header |= numeric_header;

    Body body = records_body(sample, first);
    dialect->data = sample->records[first].start;
    dialect->width = sample->records[first].width;
    dialect->header_names_label = has_header && above->width >= dialect->width;
    /* Of two header lines, the lower one usually holds units. */
    bool second_header = first > 1 && has_header && above[-1].width == above->width &&
                         above->width > 1 && !numeric_header && dialect->delimiter != ' ';
    if (second_header)
        above--;
    bool printed_by_pandas = has_header && body.whole && body.fractional && *above->start == ' ';
    bool announced =
        has_header && (dialect->header_names_label ? heads_a_label_column(above->first)
                                                   : body.indexed || printed_by_pandas);
    dialect->labelled = options->labels == CHOICE_GUESS
                            ? dialect->width > 1 && (body.named || announced)
                            : options->labels == CHOICE_YES;
    if (has_header && (dialect->header_names_label || dialect->labelled))
        dialect->header = above->start;
    /* A header wider than its rows, whose last cells are then empty, must not pass for a title. */
    if (above && dialect->delimiter != ' ' && above->width > dialect->width &&
        (numeric_header || dialect->width > 1))
        dialect->width = above->width;
    if (sample->count - first > 1)
        dialect->text_columns = body.last_words;
    dialect->notice = doubt_structure(sample, first, body, options, dialect);
    return true;
}

/* The first number that reads one way only decides for the file. "1,234" reads both ways. */
static bool find_decimal_mark(const char *text, Dialect *dialect, Error *error)
{
    Fields fields = {.at = dialect->data, .delimiter = dialect->delimiter};
    Field ambiguous = {0};
    bool only_points = true;
    bool any_points = false;
    while (fields_next_record(&fields)) {
        Field field;
        for (size_t index = 0; fields_next(&fields, &field); index++) {
            bool comma = memchr(field.start, ',', field.length) != NULL;
            if (!range_has(dialect_numbers(dialect), index) ||
                !(comma || memchr(field.start, '.', field.length)))
                continue;
            double value;
            bool with_point = field_number(field, '.', &value);
            bool with_comma = field_number(field, ',', &value);
            dialect->decimal_mark = with_comma ? ',' : '.';
            if (with_point != with_comma)
                return true;
            if (comma && with_comma && only_points)
                ambiguous = field;
            only_points = !ambiguous.start;
            any_points |= !comma && with_point;
        }
    }
    dialect->decimal_mark = only_points ? '.' : ',';
    if (only_points && any_points && dialect->delimiter == ';')
        dialect->notice = phrase("points were read as decimal marks; if 1.234 means a thousand and "
                                 "more, save the table without thousands separators");
    if (only_points || dialect->delimiter == ';')
        return true;
    return FAIL_IN_TEXT(error, text, ambiguous.start,
                        "in \"%s\" the comma could mark decimals or thousands; save the table with "
                        "decimal points and no thousands separator",
                        field_text(ambiguous).text);
}

bool dialect_detect(const char *text, const ReadOptions *options, Dialect *dialect, Error *error)
{
    *dialect = (Dialect){0};
    Sample sample;
    const char *start = text;
    /* Excel's own hint: a first line of "sep=;". */
    if (text_starts_with(text, "sep=") && text[4] && strchr("\t;|, ", text[4]) && text[5] == '\n') {
        dialect->delimiter = text[4];
        start += strlen("sep=;\n");
    } else {
        dialect->delimiter = choose_delimiter(text, &sample);
    }
    records_sample(start, dialect->delimiter, &sample);
    dialect->margin = sample.margin;
    return find_structure(&sample, options, dialect, error) &&
           find_decimal_mark(text, dialect, error);
}
