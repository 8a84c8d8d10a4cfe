/* Which cells share statistics. The forward pass, the backward pass, the highlight on screen and
 * `diagnose` all ask this one description, so the picture cannot disagree with the numbers.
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
    size_t shards;
    size_t bands, blocks, block_width;
    const size_t *lengths; /* NULL unless padding is masked */
} Sharing;

/* The settings must be resolved. */
Sharing sharing_make(const Shape *shape, const Settings *settings, const size_t *lengths);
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
