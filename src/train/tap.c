#include "train/tap.h"

#include <stdlib.h>
#include <string.h>

Tap tap_default(void)
{
    Tap tap = {.norm = 2};
    Error ignored;
    sentence_parse("two dogs near one cat bark", &tap.sentence, &ignored);
    return tap;
}

Racer tap_racer(size_t lane)
{
    return race_racer(&(RaceSettings){.kind = RACE_SENTENCES}, lane);
}

bool tap_read(const Learning *learning, const Tap *tap, Mode mode, Tapped *tapped, Error *error)
{
    Transformer *model = memory_try(1, sizeof *model, error);
    if (!model)
        return false;
    *model = (Transformer){0};
    Racer racer = tap_racer(tap->lane);
    bool built = transformer_build(model, learning->blocks, 1, racer_settings(&racer), NULL, error);
    if (built) {
        const TransformerNorm *norm = &model->norms[tap->norm];
        size_t cells = tap_rows(tap) * MODEL_WIDTH;
        transformer_recall(model, learning);
        transformer_forward(model, &tap->sentence, 1, tap_rows(tap), mode);
        transformer_chances(model, 0, tap->sentence.length, tapped->next);
        memcpy(tapped->input, norm->x, cells * sizeof(double));
        floats_widen(norm->y, cells, tapped->output);
        memcpy(tapped->gamma, norm->gamma, sizeof norm->gamma);
        memcpy(tapped->beta, norm->beta, sizeof norm->beta);
        memcpy(tapped->running_mean, norm->running_mean, sizeof norm->running_mean);
        memcpy(tapped->running_var, norm->running_var, sizeof norm->running_var);
    }
    transformer_free(model);
    free(model);
    return built;
}
