#include "train/attention.h"

#include <string.h>

#define SCALE 0.25F /* 1 / √HEAD_WIDTH */

enum { KEYS = MODEL_WIDTH, VALUES = 2 * MODEL_WIDTH, QKV = 3 * MODEL_WIDTH };
enum { WIDEST = 2 * FLOAT_LANES, OF_A_HEAD = ATTENTION_WEIGHTS / HEADS };

/* The weights have a row for each key and a column for each query, so that the softmax of all the
 * queries runs down the columns at once. */
static size_t width_for(size_t length)
{
    return length <= FLOAT_LANES ? FLOAT_LANES : WIDEST;
}

/* The dot product of every key with every query. */
static void pair_up(const float *keys, const float *queries, size_t query_row, size_t length,
                    float *pairs)
{
    _Alignas(64) float turned[HEAD_WIDTH * WIDEST];
    size_t width = width_for(length);
    memset(turned, 0, HEAD_WIDTH * width * sizeof *turned);
    floats_transpose(queries, query_row, length, HEAD_WIDTH, turned, width);
    floats_multiply(
        &(FloatProduct){length, HEAD_WIDTH, width, keys, QKV, 1, turned, width, pairs, width});
}

static void mix_for_queries(const float *weights, size_t length, const float *of_keys, float *y,
                            size_t y_row)
{
    floats_multiply(&(FloatProduct){length, length, HEAD_WIDTH, weights, 1, width_for(length),
                                    of_keys, QKV, y, y_row});
}

static void mix_for_keys(const float *weights, size_t length, const float *of_queries,
                         size_t query_row, float *y)
{
    floats_multiply(&(FloatProduct){length, length, HEAD_WIDTH, weights, width_for(length), 1,
                                    of_queries, query_row, y, QKV});
}

void attention_forward(const float *qkv, size_t length, float *weights, float *mixed)
{
    for (size_t head = 0; head < MODEL_WIDTH; head += HEAD_WIDTH, weights += OF_A_HEAD) {
        pair_up(qkv + KEYS + head, qkv + head, QKV, length, weights);
        floats_causal_softmax(weights, length, width_for(length), SCALE);
        mix_for_queries(weights, length, qkv + VALUES + head, mixed + head, MODEL_WIDTH);
    }
}

void attention_backward(const float *qkv, size_t length, const float *weights, const float *d_mixed,
                        float *d_qkv)
{
    _Alignas(64) float d_pairs[OF_A_HEAD];
    for (size_t head = 0; head < MODEL_WIDTH; head += HEAD_WIDTH, weights += OF_A_HEAD) {
        mix_for_keys(weights, length, d_mixed + head, MODEL_WIDTH, d_qkv + VALUES + head);
        pair_up(qkv + VALUES + head, d_mixed + head, MODEL_WIDTH, length, d_pairs);
        floats_softmax_gradient(weights, d_pairs, length, width_for(length), SCALE);
        mix_for_keys(d_pairs, length, qkv + head, QKV, d_qkv + KEYS + head);
        mix_for_queries(d_pairs, length, qkv + KEYS + head, d_qkv + head, QKV);
    }
}
