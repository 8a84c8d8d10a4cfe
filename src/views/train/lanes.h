/* Which of a race's four lanes are drawn, and what each is called. */
#ifndef NORMLAB_VIEWS_TRAIN_LANES_H
#define NORMLAB_VIEWS_TRAIN_LANES_H

#include "train/race.h"
#include "views/transformers.h"

typedef unsigned Lanes; /* a bit for each */
enum { LANES_ALL = (1 << RACE_LANES) - 1 };

static inline bool lanes_have(Lanes lanes, size_t lane)
{
    return lanes >> lane & 1;
}

static inline int lanes_count(Lanes lanes)
{
    return __builtin_popcount(lanes);
}

static inline int lane_series(const Race *race, size_t lane)
{
    return race->settings.kind == RACE_SENTENCES ? transformers_series(lane) : (int)lane;
}

static inline const char *lane_name(const Race *race, size_t lane)
{
    static const char *const depth[RACE_LANES] = {"No norm", "Post-norm", "Post, warm-up",
                                                  "Pre-norm"};
    if (race->settings.kind == RACE_SENTENCES)
        return transformers_name(lane);
    return race->settings.kind == RACE_DEPTH ? depth[lane]
                                             : norms[race->runs[lane].racer.norm].title;
}

#endif
