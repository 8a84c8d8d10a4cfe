#include "lesson/practice.h"

#include "lesson/built_in.h"
#include "lesson/load.h"

#include <string.h>

enum { SAMPLES = 4, FEATURES = 6, DATA_SEEDS = 1000000 };

static const Norm candidates[] = {NORM_BATCH, NORM_LAYER, NORM_GROUP, NORM_RMS};

static void add_list(Buffer *json, Random *random, const char *key, size_t count,
                     const int choices[4])
{
    buffer_format(json, ", \"%s\": [", key);
    for (size_t i = 0; i < count; i++)
        buffer_format(json, "%s%d", i ? ", " : "", choices[random_below(random, 4)]);
    buffer_add(json, "]");
}

/* No offset is 0, so that RMSNorm never passes for LayerNorm. */
static void add_data(Buffer *json, Random *random)
{
    static const int scales[] = {1, 2, 3, 5};
    static const int offsets[] = {-15, -8, 9, 20};
    buffer_format(json, "{\"shape\": [%d, %d], \"decimals\": 1, \"seed\": %zu", SAMPLES, FEATURES,
                  random_below(random, DATA_SEEDS));
    add_list(json, random, "sample_scale", SAMPLES, scales);
    add_list(json, random, "feature_scale", FEATURES, scales);
    add_list(json, random, "sample_offset", SAMPLES, offsets);
    buffer_add(json, "}");
}

static void add_choices(Buffer *json, Norm answer)
{
    for (size_t i = 0; i < COUNT_OF(candidates); i++) {
        const NormInfo *norm = &norms[candidates[i]];
        bool correct = candidates[i] == answer;
        /* GroupNorm's rows read 0 and 1 as well, so LayerNorm is ruled out by the groups. */
        const char *because = candidates[i] == NORM_LAYER && answer == NORM_GROUP
                                  ? ", but not each half of a row"
                                  : "";
        buffer_format(json, "%s{\"text\": \"%s\", \"correct\": %s, \"why\": \"%s\"}",
                      i ? ", " : "[", norm->title, correct ? "true" : "false",
                      correct ? "" : phrase("%s %s%s.", norm->title, norm->effect, because).text);
    }
    buffer_add(json, "]");
}

Scenario *practice_puzzle(uint64_t seed, size_t number, ViewList views, Error *error)
{
    Random random = random_seeded(seed, number);
    Norm answer = candidates[random_below(&random, COUNT_OF(candidates))];
    Buffer json = {0};
    /* The template marks its blanks as $1 to $6. */
    for (const char *at = built_in_text("practice"); *at; at++) {
        if (*at != '$') {
            buffer_add_bytes(&json, at, 1);
            continue;
        }
        const char *words[] = {norms[answer].key, norms[answer].title, norms[answer].effect};
        int blank = *++at - '1';
        if (blank < (int)COUNT_OF(words))
            buffer_add(&json, words[blank]);
        else if (*at == '4')
            buffer_format(&json, "%zu", number);
        else if (*at == '5')
            add_data(&json, &random);
        else
            add_choices(&json, answer);
    }
    Scenario *scenario =
        load_from_text("practice", buffer_text(&json), &LOAD_OPTIONS(views), error);
    buffer_free(&json);
    return scenario;
}
