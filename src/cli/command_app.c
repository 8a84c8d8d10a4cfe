/* normlab [FILE]: the interactive app. */
#include "app/course.h"
#include "cli/commands.h"
#include "cli/opening.h"
#include "ui/loop.h"
#include "ui/terminal.h"

#include <string.h>
#include <time.h>

static bool is_standard_input(const char *file)
{
    return file && (strcmp(file, "-") == 0 || strcmp(file, "/dev/stdin") == 0);
}

static int run(const Arguments *arguments, Error *error)
{
    const char *file = arguments->words[0];
    bool practises = arguments->values[FLAG_PRACTICE] != NULL;
    size_t seed = (size_t)time(NULL);
    if (arguments->values[FLAG_SEED] && !practises) {
        error_set(error, "--seed goes with --practice");
        return EXIT_BAD_INPUT;
    }
    Opening opening;
    Scenario *scenario = arguments_count(arguments, FLAG_SEED, &seed, error)
                             ? opening_from_arguments(arguments, &opening, error)
                             : NULL;
    if (!scenario)
        return EXIT_BAD_INPUT;
    opening.offer_resume = !file && !opening.step && !practises;
    App *app = app_open(scenario, &opening, error);
    if (!app)
        return EXIT_BAD_INPUT;
    if (practises)
        course_start_practice(app, seed);
    app_settle(app);
    bool ran =
        terminal_check(is_standard_input(file), error) && loop_run(app, arguments->unicode, error);
    app_close(app);
    return ran ? 0 : EXIT_BAD_INPUT;
}

const Command app_command = {
    .name = "",
    .usage = "[FILE] [SETTING...]",
    .help = "Start the interactive app",
    .run = run,
    .most_words = 1,
    .flags = FLAG(STEP) | FLAGS_OF_READING | FLAG(PRESENT) | FLAG(THEME) | FLAG(MOTION) |
             FLAG(PRACTICE) | FLAG(SEED),
    .options = &settings_options,
};
