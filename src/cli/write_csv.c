#include "base/number.h"
#include "cli/writers.h"
#include "lesson/labels.h"

#include <string.h>

/* A leading apostrophe keeps a spreadsheet from running the label as a formula. */
static void write_label(FILE *stream, const char *label)
{
    const char *first = label + strspn(label, " ");
    bool guarded = *first && strchr("=+-@#", *first);
    bool quoted = guarded || strpbrk(label, "\",;| ");
    fprintf(stream, "%s%s", quoted ? "\"" : "", guarded ? "'" : "");
    for (; *label; label++)
        fprintf(stream, *label == '"' ? "\"%c" : "%c", *label);
    fputs(quoted ? "\"" : "", stream);
}

bool write_csv(FILE *stream, const void *context, Error *error)
{
    (void)error;
    const Scene *now = ((const Printing *)context)->now;
    size_t features = now->result.shape.features;
    fputs("sample", stream);
    for (size_t column = 0; column < features; column++) {
        fputc(',', stream);
        write_label(stream, label_feature(now, column).text);
    }
    for (size_t row = 0; row < shape_rows(&now->result.shape) && !ferror(stream); row++) {
        fputc('\n', stream);
        write_label(stream, label_row(now, row).text);
        for (size_t column = 0; column < features; column++)
            fprintf(stream, ",%s",
                    number_exact(now->result.output.at[row * features + column]).text);
    }
    fputc('\n', stream);
    return true;
}
