#include "formats/records.h"

#include <ctype.h>

static bool is_index(Field field, size_t index)
{
    double value;
    return field_is_digits(field) && field_number(field, '.', &value) && value == (double)index;
}

static Record describe(Fields *fields, size_t margin)
{
    Record record = {.start = fields->at,
                     .first = {.start = fields->at},
                     .counts_up = true,
                     .all_count_up = true,
                     .consecutive = true};
    double last = 0;
    Field field;
    for (size_t i = 0; i < margin; i++)
        fields_next(fields, &field);
    for (size_t index = 0; fields_next(fields, &field); index++) {
        if (index == 0)
            record.first = field;
        if (field.length == 0)
            continue;
        bool number = field_is_number(field);
        record.width = index + 1;
        record.fractional |= number && !field_is_digits(field);
        record.all_count_up = record.all_count_up && is_index(field, index);
        record.counts_up = record.counts_up && (index == 0 || is_index(field, index - 1));
        double value = 0;
        record.consecutive &= field_is_digits(field) && field_number(field, '.', &value) &&
                              (index == 0 || value == last + 1);
        last = value;
        record.zero_led |= index > 0 && field.length > 1 && field.start[0] == '0' &&
                           isdigit((unsigned char)field.start[1]);
        record.numbers += index > 0 && number;
        bool word = index > 0 && !number && !field_is_missing(field);
        record.words += word;
        record.last_words = word && !field_resembles_number(field) ? record.last_words + 1 : 0;
    }
    return record;
}

void records_sample(const char *text, char delimiter, Sample *sample)
{
    sample->margin = SIZE_MAX;
    Fields fields = {.at = text, .delimiter = delimiter};
    size_t seen = 0;
    for (; seen < SAMPLE_RECORDS && fields_next_record(&fields); seen++) {
        size_t empty = 0;
        for (Field field; fields_next(&fields, &field) && field.length == 0;)
            empty++;
        sample->margin = MIN(sample->margin, empty);
    }
    if (seen < 2)
        sample->margin = 0;
    fields = (Fields){.at = text, .delimiter = delimiter};
    for (sample->count = 0; sample->count < seen && fields_next_record(&fields); sample->count++)
        sample->records[sample->count] = describe(&fields, sample->margin);
}

Body records_body(const Sample *sample, size_t first)
{
    Body body = {.indexed = first < sample->count,
                 .numeric_names = true,
                 .whole = true,
                 .one_name = first + 1 < sample->count};
    size_t names = 0;
    for (size_t i = first; i < sample->count; i++) {
        const Record *record = &sample->records[i];
        body.last_words =
            i == first ? record->last_words : MIN(body.last_words, record->last_words);
        body.fractional |= record->fractional;
        body.zero_led |= record->zero_led;
        body.whole &= field_is_digits(record->first);
        body.one_name &= fields_equal(record->first, sample->records[first].first);
        body.numeric_names &= field_resembles_number(record->first);
        body.indexed = body.indexed && (is_index(record->first, i - first) ||
                                        is_index(record->first, i - first + 1));
        names += !field_is_number(record->first) && !field_is_missing(record->first);
    }
    body.named = 2 * names > sample->count - first;
    return body;
}
