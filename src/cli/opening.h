/* Opening the FILE of a command line, as its flags ask. */
#ifndef NORMLAB_CLI_OPENING_H
#define NORMLAB_CLI_OPENING_H

#include "cli/arguments.h"

bool opening_load_options(const Arguments *arguments, LoadOptions *options, Error *error);
/* Shows the progress of a long load. NULL on failure. */
Scenario *opening_load(const char *file, const LoadOptions *options, Error *error);
/* Where --theme is not given, *theme stays as it is. */
bool opening_theme(const Arguments *arguments, ThemeId *theme, Error *error);
/* Fills in the step (0 without --step) and the settings too. */
Scenario *opening_from_arguments(const Arguments *arguments, Opening *opening, Error *error);

#endif
