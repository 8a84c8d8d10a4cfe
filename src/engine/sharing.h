/* Which cells share statistics. The forward pass, the backward pass, the highlight, the labels
 * and the generated Python all ask this one description, so none can disagree with the
 * numbers.
 *
 * The grid is cut down into bands of rows, and across into blocks of columns. Each band and block
 * meet in one set. Sets are numbered band by band. Masked rows belong to no set. */
#ifndef NORMLAB_ENGINE_SHARING_H
#define NORMLAB_ENGINE_SHARING_H

#include "engine/experiment.h"

typedef struct {
    Range rows, columns;
} Region;

typedef struct {
    size_t samples, positions, features, rows; /* of the batch */
    ReachDown down;
    ReachAcross across;
    size_t shards;
    size_t bands, blocks, block_width;
    const size_t *lengths; /* NULL unless padding is masked */
} Sharing;

/* What one set is on the grid. A sample with a single position counts as a row, a head as a group,
 * and a single group as the whole row or sample. */
typedef enum {
    SET_CELL,
    SET_ROW,
    SET_GROUP_OF_ROW,
    SET_COLUMN,
    SET_COLUMN_ON_DEVICE,
    SET_SAMPLE,
    SET_GROUP_OF_SAMPLE,
    SET_FEATURE_OF_SAMPLE
} SetKind;

/* How far a set reaches along one axis: one index, some (a group, or a device's shard), or all. */
typedef enum { SPAN_ONE, SPAN_PART, SPAN_WHOLE } Span;

/* The settings must be resolved. */
Sharing sharing_make(const Shape *shape, const Settings *settings, const size_t *lengths);
SetKind sharing_kind(const Sharing *sharing);
/* `axis` counts the axes of the data's file, from 0. */
Span sharing_span(const Sharing *sharing, const Shape *shape, int axis);
/* Whether some set, its padding included, is a single value of a single feature. */
bool sharing_isolates_a_value(const Sharing *sharing);
size_t sharing_shard_of(const Sharing *sharing, size_t sample);
/* How many cells each set of this band has, without the masked ones. */
size_t sharing_set_size(const Sharing *sharing, size_t band);
size_t sharing_set_of(const Sharing *sharing, Cell cell);
Region sharing_region(const Sharing *sharing, size_t set);
bool sharing_together(const Sharing *sharing, Cell a, Cell b);

static inline size_t sharing_sets(const Sharing *sharing)
{
    return sharing->bands * sharing->blocks;
}

static inline bool sharing_has_heads(const Sharing *sharing)
{
    return sharing->across == ACROSS_ALL && sharing->blocks > 1;
}

/* The user's word for a block of several features. */
static inline const char *sharing_block_noun(const Sharing *sharing)
{
    return sharing_has_heads(sharing) ? "head" : "group";
}

static inline Region sharing_sample(const Sharing *sharing, size_t sample)
{
    return (Region){{sample * sharing->positions, (sample + 1) * sharing->positions},
                    {0, sharing->features}};
}

static inline bool sharing_is_masked(const Sharing *sharing, size_t row)
{
    return sharing->lengths &&
           row % sharing->positions >= sharing->lengths[row / sharing->positions];
}

static inline size_t sharing_band_of(const Sharing *sharing, size_t row)
{
    if (sharing->down == DOWN_ROW)
        return row;
    size_t sample = row / sharing->positions;
    return sharing->down == DOWN_SAMPLE ? sample : sharing_shard_of(sharing, sample);
}

static inline Range sharing_band_rows(const Sharing *sharing, size_t band)
{
    Range one = {band, band + 1};
    if (sharing->down == DOWN_ROW)
        return one;
    Range samples =
        sharing->down == DOWN_SAMPLE ? one : range_part(sharing->samples, sharing->shards, band);
    return (Range){samples.begin * sharing->positions, samples.end * sharing->positions};
}

#endif
