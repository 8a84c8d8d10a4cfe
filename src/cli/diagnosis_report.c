#include "cli/diagnosis_report.h"

#include "app/loop.h"
#include "base/number.h"
#include "cli/writers.h"
#include "diagnose/doubts.h"
#include "diagnose/explain.h"
#include "engine/python.h"
#include "engine/pytorch.h"
#include "formats/json_write.h"

#include <stdlib.h>

enum { PARAMETERS_SHOWN = 6 };

static const Candidate *foremost(const Diagnosis *diagnosis)
{
    return diagnosis->count ? &diagnosis->matches[0] : &diagnosis->nearest;
}

static void print_list(FILE *stream, const char *heading, Buffer *lines)
{
    if (lines->length) {
        fprintf(stream, "\n%s\n", heading);
        write_wrapped(stream, "  - ", lines->bytes);
    }
    buffer_free(lines);
}

static void print_fitted(FILE *stream, const char *name, const double *values, size_t count)
{
    fprintf(stream, "  %s = torch.tensor([", name);
    for (size_t i = 0; i < MIN(count, PARAMETERS_SHOWN); i++)
        fprintf(stream, "%s%s", i ? ", " : "", number_digits(values[i], 6).text);
    fputs(count > PARAMETERS_SHOWN ? ", ...])  # fitted; --format json has them all\n"
                                   : "])  # fitted\n",
          stream);
}

static Recipe candidate_recipe(const Evidence *evidence, const Candidate *candidate)
{
    Recipe recipe = recipe_make(&candidate->shape, &candidate->settings, evidence->lengths);
    /* A match in eval has its running statistics folded into γ and β. */
    recipe.normalizes &= !recipe.uses_running;
    recipe.scales = candidate->affine.source != AFFINE_NONE;
    recipe.gamma_offset = candidate->affine.gamma_offset;
    for (size_t feature = 0; recipe.scales && feature < candidate->shape.features; feature++)
        recipe.shifts |= candidate->beta[feature] != 0;
    return recipe;
}

static void print_recipe(FILE *stream, const Evidence *evidence, const Candidate *candidate,
                         bool matches)
{
    const Shape *shape = &candidate->shape;
    fprintf(stream, "\n%s\n", matches ? "This reproduces it:" : "The candidate is:");
    if (affine_fits_gamma(candidate->affine))
        print_fitted(stream, "gamma", candidate->gamma, shape->features);
    if (affine_is_fitted(candidate->affine) && candidate->affine.source != AFFINE_FIT_GAMMA)
        print_fitted(stream, "beta", candidate->beta, shape->features);
    Recipe recipe = candidate_recipe(evidence, candidate);
    if (recipe.narrow_arithmetic || recipe.one_pass)
        fprintf(stream, "  # with x in %s%s\n", dtypes[recipe.settings.dtype].torch_name,
                recipe.one_pass ? ", summed in NumPy's order" : "");
    if (recipe.masks)
        fprintf(stream, "  # mask is true where x is real, and has size 1 on axis %d\n",
                shape_feature_axis(shape));
    PythonCode code = python_torch(&recipe);
    for (size_t i = 0; i < code.count; i++)
        fprintf(stream, "  %s\n", code.line[i].text);
    if (pytorch_layer_suffices(&recipe) && !recipe.uses_running && !candidate->collapsed &&
        !explain_is_any_affine_map(candidate))
        fprintf(stream, "  # as a layer: %s\n", pytorch_nearest(&recipe).text);
}

bool diagnosis_report_text(FILE *stream, const void *context, Error *error)
{
    (void)error;
    const Report *report = context;
    const Evidence *evidence = report->evidence;
    const Candidate *best = foremost(report->diagnosis);
    bool matches = report->diagnosis->count > 0;
    Buffer lines = {0};
    buffer_format(&lines,
                  matches ? "The output is %s.\n" : "No match. The nearest candidate is %s.\n",
                  explain_what(best).text);
    buffer_format(&lines, "Largest error: %s. The tolerance follows the output's precision: %s.\n",
                  number_digits(best->max_error, 2).text,
                  precision_describe(&evidence->output_precision).text);
    Phrase frameworks = explain_frameworks(evidence, best);
    if (matches && *frameworks.text)
        buffer_format(&lines, "It fits the defaults of: %s.\n", frameworks.text);
    write_wrapped(stream, "", lines.bytes);
    buffer_free(&lines);

    explain_differences(evidence, best, &lines);
    if (matches && !lines.length && !explain_is_any_affine_map(best) && !best->all_zeros &&
        norms[best->settings.norm].normalizes)
        fputs("No difference from PyTorch's default layer shows in this data.\n", stream);
    print_list(stream,
               doubts_about_conventions(report->diagnosis)
                   ? "Against PyTorch's default, on the simplest of several readings that fit:"
                   : "Against PyTorch's default:",
               &lines);
    print_recipe(stream, evidence, best, matches);
    if (matches)
        doubts_about_match(evidence, report->diagnosis, &lines);
    else
        doubts_about_failure(evidence, best, &lines);
    print_list(stream, matches ? "What this data cannot tell:" : "Where it fails:", &lines);
    return true;
}

static void write_candidate(FILE *stream, const Evidence *evidence, const Candidate *candidate)
{
    const Shape *shape = &candidate->shape;
    JsonObject object = json_open(stream, 2);
    JsonObject settings = json_open(json_key(&object, "settings"), JSON_ONE_LINE);
    json_add_options(&settings, settings_options, &candidate->settings, NULL);
    /* With these among the settings, a match's three parts are all that a scenario needs. */
    if (shape->layout != layout_default(shape->dims.rank))
        json_write_string(json_key(&settings, "layout"), layouts[shape->layout].name);
    if (candidate->settings.mask)
        json_write_counts(json_key(&settings, "lengths"), evidence->lengths, shape->samples);
    json_close(&settings);
    json_write_list(json_key(&object, "gamma"), candidate->gamma, shape->features);
    json_write_list(json_key(&object, "beta"), candidate->beta, shape->features);
    json_write_number(json_key(&object, "max_error"), candidate->max_error);
    json_write_string(json_key(&object, "layout"), layouts[shape->layout].name);
    fputs(affine_is_fitted(candidate->affine) ? "true" : "false", json_key(&object, "fitted"));
    json_close(&object);
}

bool diagnosis_report_json(FILE *stream, const void *context, Error *error)
{
    (void)error;
    const Report *report = context;
    const Diagnosis *diagnosis = report->diagnosis;
    JsonObject root = json_open(stream, 0);
    fputc('[', json_key(&root, "matches"));
    for (size_t i = 0; i < diagnosis->count; i++) {
        fputs(i ? ", " : "", stream);
        write_candidate(stream, report->evidence, &diagnosis->matches[i]);
    }
    fputc(']', stream);
    if (diagnosis->count == 0)
        write_candidate(json_key(&root, "nearest"), report->evidence, &diagnosis->nearest);
    json_close(&root);
    return true;
}

static Scenario *scenario_of(const Report *report, const double *grid)
{
    const Candidate *best = foremost(report->diagnosis);
    Scenario *scenario = memory_small(1, sizeof *scenario);
    *scenario = (Scenario){.name = "diagnosis",
                           .title = report->diagnosis->count ? "Best match" : "Nearest, no match",
                           .summary = "",
                           .next = "",
                           .views = views_known};
    Change *changes = pool_small(&scenario->memory, settings_options.count, sizeof *changes);
    for (size_t i = 0; i < settings_options.count; i++)
        changes[i] = (Change){CHANGE_SETTING, &settings_options.rows[i],
                              .value = option_get(&settings_options.rows[i], &best->settings)};
    scenario->steps = pool_small(&scenario->memory, 1, sizeof(Step));
    Step *step = scenario->steps;
    *step = scenario_first_step(views_known);
    step->dataset =
        (Dataset){best->shape,
                  {[ARRAY_DATA] = grid, [ARRAY_GAMMA] = best->gamma, [ARRAY_BETA] = best->beta},
                  .lengths = report->evidence->lengths};
    step->changes = (Changes){changes, settings_options.count};
    return scenario;
}

bool diagnosis_report_show(const Report *report, bool unicode, Error *error)
{
    const Candidate *best = foremost(report->diagnosis);
    const Shape *shape = &best->shape;
    size_t cells = shape_cells(shape);
    double *grids = memory_try(2 * cells, sizeof(double), error);
    if (!grids)
        return false;
    for (size_t i = 0; i < cells; i++) {
        grids[shape_grid_index(shape, i)] = report->evidence->input[i];
        grids[cells + shape_grid_index(shape, i)] = report->evidence->output[i];
    }
    App *app =
        app_open(scenario_of(report, grids),
                 &(Opening){.options = LOAD_OPTIONS(views_known), .other_output = grids + cells},
                 (Preferences){0}, error);
    bool shown = app != NULL;
    if (app) {
        size_t worst = shape_grid_index(shape, best->worst);
        app->session.look.cursor = (Cell){worst / shape->features, worst % shape->features};
        shown = loop_run(app, unicode, error);
        app_close(app);
    }
    free(grids);
    return shown;
}
