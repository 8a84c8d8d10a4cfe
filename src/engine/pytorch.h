/* The PyTorch layer that matches an experiment. */
#ifndef NORMLAB_ENGINE_PYTORCH_H
#define NORMLAB_ENGINE_PYTORCH_H

#include "engine/experiment.h"

/* "nn.LayerNorm(512)", with only the arguments that differ from PyTorch's defaults. The settings
 * must be resolved. */
Phrase pytorch_layer(const Settings *settings, const Shape *shape);
/* False where the layer alone cannot do what the settings ask, and plain tensor code is needed. */
bool pytorch_has_layer(const Settings *settings, bool masks_padding);
/* Whether the layer takes its features on the last axis, rather than on the second. */
bool pytorch_wants_features_last(const Settings *settings);
/* A Python expression in `x` that gives the output, for data in the shape's own layout, before
 * γ and β. It ignores masks, shards and precision. */
Phrase pytorch_expression(const Settings *settings, const Shape *shape);

#endif
