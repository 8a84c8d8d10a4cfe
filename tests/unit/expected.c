#include "expected.h"

#include "support.h"

#include <math.h>
#include <stdlib.h>

cJSON *expected_read(const char *path)
{
    Source source;
    char *text = NULL;
    cJSON *json = NULL;
    assert_ok(source_open(&source, path, (Watcher){0}, &error));
    assert_ok(text = source_read_text(&source, json_limit, &error));
    assert_ok(json = json_parse(text, &error));
    source_close(&source);
    free(text);
    return json;
}

void expected_wave(double *values, size_t count, double phase, double size)
{
    for (size_t i = 0; i < count; i++)
        values[i] = size * sin(phase + 0.7 * (double)i * (double)i);
}
