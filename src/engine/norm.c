#include "engine/norm.h"

#include "base/names.h"

const NormInfo norms[NORM_COUNT] = {
    [NORM_NONE] = {.key = "none",
                   .title = "None",
                   .short_title = "None",
                   .initials = "identity",
                   .effect = "leaves every value as it is",
                   .down = DOWN_ROW,
                   .across = ACROSS_FEATURE,
                   .eps = 1e-5},
    [NORM_BATCH] = {.key = "batch",
                    .title = "BatchNorm",
                    .short_title = "Batch",
                    .initials = "bn",
                    .effect = "gives each column mean 0 and std 1",
                    .down = DOWN_BATCH,
                    .across = ACROSS_FEATURE,
                    .normalizes = true,
                    .centred = true,
                    .keeps_running = true,
                    .eps = 1e-5},
    [NORM_LAYER] = {.key = "layer",
                    .title = "LayerNorm",
                    .short_title = "Layer",
                    .initials = "ln",
                    .effect = "gives each whole row mean 0 and std 1",
                    .down = DOWN_ROW,
                    .across = ACROSS_ALL,
                    .normalizes = true,
                    .centred = true,
                    .eps = 1e-5},
    [NORM_GROUP] = {.key = "group",
                    .title = "GroupNorm",
                    .short_title = "Group",
                    .initials = "gn",
                    .effect = "gives each group of a sample mean 0 and std 1",
                    .down = DOWN_SAMPLE,
                    .across = ACROSS_GROUP,
                    .normalizes = true,
                    .centred = true,
                    .eps = 1e-5},
    [NORM_RMS] = {.key = "rms",
                  .title = "RMSNorm",
                  .short_title = "RMS",
                  .initials = "rmsn",
                  .effect = "gives each row RMS 1 and keeps every sign",
                  .down = DOWN_ROW,
                  .across = ACROSS_ALL,
                  .normalizes = true,
                  .eps = 1e-6},
    [NORM_INSTANCE] = {.key = "instance",
                       .title = "InstanceNorm",
                       .short_title = "Inst",
                       .initials = "in",
                       .effect = "gives each feature of a sample mean 0 and std 1",
                       .down = DOWN_SAMPLE,
                       .across = ACROSS_FEATURE,
                       .normalizes = true,
                       .centred = true,
                       .eps = 1e-5},
};

int norm_find_alias(const char *typed)
{
    static const char *const endings[] = {"", "1d", "2d", "alization"};
    for (int norm = 0; norm < NORM_COUNT; norm++) {
        if (names_alike(typed, norms[norm].initials))
            return norm;
        for (size_t i = 0; i < COUNT_OF(endings); i++)
            if (names_alike(typed, phrase("%s%s", norms[norm].title, endings[i]).text))
                return norm;
    }
    return -1;
}
