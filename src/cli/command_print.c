/* normlab print: the app's numbers, without a terminal. */
#include "base/output.h"
#include "base/text.h"
#include "cli/commands.h"
#include "cli/opening.h"
#include "cli/writers.h"
#include "formats/npy.h"

#include <string.h>
#include <unistd.h>

static bool write_npy(FILE *stream, const void *context, Error *error)
{
    const Result *result = &((const Printing *)context)->now->result;
    if (isatty(fileno(stream)))
        return FAIL(error, "is a terminal, and .npy is binary; add --output PATH");
    Values output = values_of_tensor(&result->shape, result->output.at);
    npy_write(stream, &output, result->pass.settings.dtype);
    return true;
}

static const struct {
    const char *name, *extension;
    OutputWriter *write;
} writers[] = {
    {"text", ".txt", write_text},        {"json", ".json", write_json}, {"csv", ".csv", write_csv},
    {"markdown", ".md", write_markdown}, {"npy", ".npy", write_npy},    {"svg", ".svg", write_svg},
    {"torch", ".py", write_torch},
};

static const Names format_names = NAMES_OF(writers);

static void warn_of_surprises(const Arguments *arguments, const Scenario *scenario)
{
    const char *path = arguments->values[FLAG_OUTPUT];
    if (*scenario->notice.text)
        cli_complain(
            phrase("%s: %s", text_shorten(scenario->name, 200).text, scenario->notice.text).text);
    const char *format = arguments->values[FLAG_FORMAT];
    if (format && names_alike(format, "svg") && scenario->step_count &&
        !arguments->values[FLAG_STEP])
        cli_complain("drawing the data before any step; for a step's slide, add --step N");
    for (size_t i = 1; path && !format && i < COUNT_OF(writers); i++)
        if (text_has_extension(path, writers[i].extension))
            cli_complain(phrase("writing text; for a %s file, add --format %s",
                                writers[i].extension, writers[i].name)
                             .text);
}

static int run(const Arguments *arguments, Error *error)
{
    int format = 0;
    Opening opening;
    ThemeId theme = THEME_LIGHT;
    Scenario *scenario = arguments_choice(arguments, FLAG_FORMAT, &format, error) &&
                                 opening_theme(arguments, &theme, error)
                             ? opening_from_arguments(arguments, &opening, error)
                             : NULL;
    if (!scenario)
        return EXIT_BAD_INPUT;
    warn_of_surprises(arguments, scenario);
    const char *path = arguments->values[FLAG_OUTPUT];
    Scene now = {0};
    Playback *playback = playback_start(scenario);
    Printing printing = {scenario, &opening, &now, theme};
    bool printed = playback_visit(playback, opening.step, opening.flags, &now, error) &&
                   output_write(path && strcmp(path, "-") != 0 ? path : NULL, OUTPUT_REPLACE,
                                writers[format].write, &printing, error);
    scene_free(&now);
    playback_free(playback);
    scenario_free(scenario);
    return printed ? 0 : EXIT_BAD_INPUT;
}

const Command print_command = {
    .name = "print",
    .usage = "print [FILE] [SETTING...]",
    .help = "Print the same numbers without a terminal, or export them",
    .run = run,
    .most_words = 1,
    .flags = FLAG(STEP) | FLAG(FORMAT) | FLAG(OUTPUT) | FLAGS_OF_READING | FLAG(THEME),
    .options = &settings_options,
    .formats = &format_names,
};
