/* normlab new: a starter lesson. */
#include "base/output.h"
#include "base/text.h"
#include "cli/commands.h"

#include <string.h>

static int run(const Arguments *arguments, Error *error)
{
    const char *path = strcmp(arguments->words[0], "-") == 0 ? NULL : arguments->words[0];
    if (!output_write_text(path, OUTPUT_NEVER_REPLACE, built_in_text("starter"), error))
        return EXIT_BAD_INPUT;
    if (path) {
        Phrase name = phrase("%s", path);
        text_make_safe(name.text);
        printf("Wrote %s. Open it with 'normlab %s': it reloads whenever you save.\n", name.text,
               name.text);
    }
    return 0;
}

const Command new_command = {.name = "new",
                             .usage = "new FILE",
                             .help = "Write a starter lesson to a new file",
                             .run = run,
                             .fewest_words = 1,
                             .most_words = 1};
