/* What the views show beyond the result itself. Each part is computed when a view first needs it,
 * and kept until the result changes, so moving the cursor recomputes nothing large. */
#ifndef NORMLAB_APP_ANALYSIS_H
#define NORMLAB_APP_ANALYSIS_H

#include "engine/compare.h"
#include "engine/moments.h"
#include "engine/notes.h"
#include "engine/survey.h"
#include "lesson/facts.h"

/* Heat is logarithmic above `knee`, so that one loud sample does not wash out the others. */
typedef struct {
    double knee, top;
} HeatScale;

/* The cursor's set. */
typedef struct {
    size_t set;
    Region region;
    Moments input, output;
    GradientParts sum, along; /* Σ part, and Σ part·x̂ */
} Focus;

typedef enum {
    PART_BASICS,
    PART_FOCUS,
    PART_NORMS,
    PART_SIZES,
    PART_BLINDNESS,
    PART_MODES,
    PART_LIMIT,
    PART_SURVEYS,
    PART_COUNT
} AnalysisPart;

typedef struct {
    bool known[PART_COUNT];
    Notes notes;
    HeatScale input_heat, output_heat;
    Focus focus;
    Comparison comparison;
    Survey input, output;
    Survey difference; /* from the reference; it has no rows where there is none */
} Analysis;

/* `reference` is NULL, or has the shape of the whole data. */
bool analysis_update(Analysis *analysis, const Snapshot *now, const Look *look,
                     const double *reference, Error *error);
bool analysis_need(Analysis *analysis, const Snapshot *now, AnalysisPart part,
                   const double *reference, Error *error);
void analysis_forget(Analysis *analysis);
void analysis_free(Analysis *analysis);

#endif
