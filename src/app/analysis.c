#include "app/analysis.h"

#include "engine/forward.h"

#include <math.h>
#include <string.h>

#define WIDEST_HEAT_RATIO 1e4
/* Up to this size every panel of a view is computed at once, so a large screen can show them all.
 */
enum { SMALL_TENSOR = 1 << 19 };

static HeatScale heat_scale(const Margins *margins, size_t rows)
{
    HeatScale scale = {INFINITY, 0};
    for (size_t row = 0; row < rows; row++) {
        double rms = margins->row_rms[row];
        if (rms > 0 && isfinite(rms))
            scale = (HeatScale){MIN(scale.knee, rms), MAX(scale.top, 2 * rms)};
    }
    return scale.top > 0 ? (HeatScale){MAX(scale.knee, scale.top / WIDEST_HEAT_RATIO), scale.top}
                         : (HeatScale){1, 2};
}

static void add_parts(GradientParts *sum, GradientParts parts, double weight)
{
    sum->incoming += weight * parts.incoming;
    sum->mean_part += weight * parts.mean_part;
    sum->along_part += weight * parts.along_part;
    sum->left += weight * parts.left;
    sum->dx += weight * parts.dx;
}

static void find_focus(Focus *focus, const Result *result, size_t set)
{
    const Pass *pass = &result->pass;
    Region region = sharing_region(&pass->sharing, set);
    *focus = (Focus){
        .set = set,
        .region = region,
        .input = moments_of_region(pass->x, &pass->sharing, region),
        .output = moments_of_region(result->output.at, &pass->sharing, region),
    };
    for (size_t row = region.rows.begin; result->grad_output && row < region.rows.end; row++) {
        for (Cell cell = {row, region.columns.begin}; cell.column < region.columns.end;
             cell.column++) {
            GradientParts parts =
                backward_parts(pass, &result->gradients, result->grad_output, cell);
            add_parts(&focus->sum, parts, 1);
            add_parts(&focus->along, parts, forward_normalized(pass, cell));
        }
    }
}

static bool take_surveys(Analysis *analysis, const Result *result, const double *reference,
                         Error *error)
{
    size_t rows = shape_rows(&result->shape);
    size_t features = result->shape.features;
    analysis->difference.rows = 0;
    if (!survey_measure(&analysis->input, result->pass.x, rows, features, error) ||
        !survey_measure(&analysis->output, result->output.at, rows, features, error))
        return false;
    if (!reference)
        return true;
    Doubles gap = {0};
    if (!doubles_reserve(&gap, rows * features, error))
        return false;
    for (size_t i = 0; i < rows * features; i++)
        gap.at[i] = copysign(value_distance(reference[i], result->output.at[i]),
                             reference[i] - result->output.at[i]);
    bool measured = survey_measure(&analysis->difference, gap.at, rows, features, error);
    doubles_free(&gap);
    return measured;
}

bool analysis_need(Analysis *analysis, const Snapshot *now, AnalysisPart part,
                   const double *reference, Error *error)
{
    Comparison *comparison = &analysis->comparison;
    const Experiment *experiment = &now->scene.experiment;
    bool *known = &analysis->known[part];
    if (*known)
        return true;
    if (part == PART_NORMS)
        *known = compare_norms(comparison, experiment, error);
    else if (part == PART_SIZES)
        *known = compare_batch_sizes(comparison, experiment, error);
    else if (part == PART_LIMIT)
        *known = compare_running_limit(comparison, experiment, error);
    else if (part == PART_SURVEYS)
        *known = take_surveys(analysis, &now->result, reference, error);
    else
        *known = analysis_need(analysis, now, PART_NORMS, reference, error) &&
                 compare_blindness(comparison, experiment,
                                   part == PART_MODES ? (Range){PROBE_MODE, PROBE_MODE + 1}
                                                      : (Range){0, PROBE_COUNT},
                                   error);
    return *known;
}

bool analysis_update(Analysis *analysis, const Snapshot *now, const Look *look,
                     const double *reference, Error *error)
{
    const Result *result = &now->result;
    if (!analysis->known[PART_BASICS]) {
        analysis->notes = notes_about(result);
        analysis->input_heat = heat_scale(&result->input_margins, shape_rows(&result->shape));
        analysis->output_heat = heat_scale(&result->output_margins, shape_rows(&result->shape));
        analysis->known[PART_BASICS] = true;
    }
    size_t set = sharing_set_of(&result->pass.sharing, look->cursor);
    if (!analysis->known[PART_FOCUS] || analysis->focus.set != set)
        find_focus(&analysis->focus, result, set);
    analysis->known[PART_FOCUS] = true;

    bool every_panel =
        look->view == VIEW_COMPARE && shape_cells(&now->scene.experiment.shape) <= SMALL_TENSOR;
    const bool needed[PART_COUNT] = {
        [PART_NORMS] = look->view == VIEW_COMPARE,
        [PART_SIZES] = every_panel || look_is_at(look, VIEW_COMPARE, "sizes"),
        [PART_BLINDNESS] = every_panel || look_is_at(look, VIEW_COMPARE, "blind"),
        [PART_MODES] = look->view == VIEW_RUNNING,
        [PART_LIMIT] = look->view == VIEW_RUNNING,
        [PART_SURVEYS] = look->view == VIEW_MAP,
    };
    for (AnalysisPart part = PART_NORMS; part < PART_COUNT; part++)
        if (needed[part] && !analysis_need(analysis, now, part, reference, error))
            return false;
    return true;
}

void analysis_forget(Analysis *analysis)
{
    memset(analysis->known, 0, sizeof analysis->known);
}

void analysis_free(Analysis *analysis)
{
    compare_free(&analysis->comparison);
    survey_free(&analysis->input);
    survey_free(&analysis->output);
    survey_free(&analysis->difference);
}
