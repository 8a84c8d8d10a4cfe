/* A look at a table's first records, from which its dialect is guessed. */
#ifndef NORMLAB_FORMATS_RECORDS_H
#define NORMLAB_FORMATS_RECORDS_H

#include "formats/fields.h"

enum { SAMPLE_RECORDS = 64 };

/* What one record looks like. */
typedef struct {
    const char *start;
    Field first;
    size_t width;          /* without trailing empty fields */
    size_t numbers, words; /* among the fields after the first */
    size_t last_words;     /* how many fields of plain text end it */
    bool fractional;       /* some number is not written as a plain integer */
    bool counts_up;        /* the fields after the first are 0, 1, 2… */
    bool all_count_up;     /* all the fields are */
    bool consecutive;      /* the fields are whole numbers, each 1 more than the last */
    bool zero_led;         /* a field after the first starts as 05 does */
} Record;

typedef struct {
    Record records[SAMPLE_RECORDS];
    size_t count, margin;
} Sample;

/* What the records from `first` on have in common. */
typedef struct {
    size_t last_words;                  /* as many as every record has */
    bool fractional, zero_led;          /* true of some record */
    bool named, indexed, numeric_names; /* true of the first column */
    bool whole, one_name;               /* it holds only integers; only one text */
} Body;

void records_sample(const char *text, char delimiter, Sample *sample);
Body records_body(const Sample *sample, size_t first);

#endif
