#include "cli/opening.h"

#include "cli/progress_line.h"

#include <stdlib.h>
#include <string.h>

#define PATIENCE_SECONDS 0.3

enum { SWITCH_ON, SWITCH_OFF, SWITCH_NOT_GIVEN = -1 };

bool opening_load_options(const Arguments *arguments, LoadOptions *options, Error *error)
{
    int layout = LAYOUT_AUTO;
    int header = SWITCH_NOT_GIVEN;
    int labels = SWITCH_NOT_GIVEN;
    if (!arguments_choice(arguments, FLAG_LAYOUT, &layout, error) ||
        !arguments_choice(arguments, FLAG_HEADER, &header, error) ||
        !arguments_choice(arguments, FLAG_LABELS, &labels, error))
        return false;
    *options = (LoadOptions){
        .read = {.tensor = arguments->values[FLAG_TENSOR],
                 .header = (Choice)(CHOICE_YES + header),
                 .labels = (Choice)(CHOICE_YES + labels)},
        .layout = (Layout)layout,
        .gamma = arguments->values[FLAG_GAMMA],
        .beta = arguments->values[FLAG_BETA],
        .lengths = arguments->values[FLAG_LENGTHS],
    };
    return true;
}

Scenario *opening_load(const char *file, const LoadOptions *options, Error *error)
{
    ProgressLine line = progress_line_start("loading", PATIENCE_SECONDS);
    LoadOptions watched = *options;
    watched.read.watcher = (Watcher){progress_line_report, &line};
    Scenario *scenario = load_scenario(file, &watched, error);
    progress_line_finish(&line);
    return scenario;
}

/* Some terminals say "text;background" here, where 7 and 15 are white. */
static ThemeId guess_theme(void)
{
    const char *colours = getenv("COLORFGBG");
    const char *background = colours ? strrchr(colours, ';') : NULL;
    return background && (strcmp(background, ";7") == 0 || strcmp(background, ";15") == 0)
               ? THEME_LIGHT
               : THEME_DARK;
}

Scenario *opening_from_arguments(const Arguments *arguments, Opening *opening, Error *error)
{
    int theme = (int)guess_theme();
    int motion = SWITCH_ON;
    *opening = (Opening){.flags = arguments->changes};
    if (!opening_load_options(arguments, &opening->options, error) ||
        !arguments_count(arguments, FLAG_STEP, &opening->step, error) ||
        !arguments_choice(arguments, FLAG_THEME, &theme, error) ||
        !arguments_choice(arguments, FLAG_MOTION, &motion, error))
        return NULL;
    opening->preferences = (Preferences){.presenting = arguments->values[FLAG_PRESENT] != NULL,
                                         .still = motion == SWITCH_OFF,
                                         .theme = (ThemeId)theme};
    Scenario *scenario = opening_load(arguments->words[0], &opening->options, error);
    if (!scenario || !arguments->values[FLAG_STEP] ||
        (opening->step >= 1 && opening->step <= scenario->step_count))
        return scenario;
    if (scenario->step_count)
        error_set(error, "--step %zu: %s has steps 1 to %zu", opening->step, scenario->name,
                  scenario->step_count);
    else
        error_set(error, "--step %zu: %s has no steps", opening->step, scenario->name);
    scenario_free(scenario);
    return NULL;
}
