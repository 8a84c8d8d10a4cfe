/* Causal attention: each word takes a weighted mean of the values of the words up to itself. */
#ifndef NORMLAB_TRAIN_ATTENTION_H
#define NORMLAB_TRAIN_ATTENTION_H

#include "train/floats.h"
#include "train/language.h"

enum { HEAD_WIDTH = FLOAT_LANES, HEADS = 2, MODEL_WIDTH = HEADS * HEAD_WIDTH };
/* How many weights are kept for one sentence. */
enum { ATTENTION_WEIGHTS = HEADS * SENTENCE_LONGEST * 2 * FLOAT_LANES };

/* For one sentence. A row of `qkv` has the queries, the keys and the values, each head by head. */
void attention_forward(const float *qkv, size_t length, float *weights, float *mixed);
void attention_backward(const float *qkv, size_t length, const float *weights, const float *d_mixed,
                        float *d_qkv);

#endif
