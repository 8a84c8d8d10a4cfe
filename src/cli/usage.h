/* --help. */
#ifndef NORMLAB_CLI_USAGE_H
#define NORMLAB_CLI_USAGE_H

#include "cli/arguments.h"

#include <stdio.h>

/* NULL: for the whole program. */
void usage_print(FILE *stream, Commands commands, const Command *command);

/* One flag of one command, whether it comes from the table of flags or from an option. */
typedef struct {
    Phrase name, value, help;
    Phrase choices; /* separated by spaces */
    bool takes_file;
} FlagHelp;

/* False past the command's last flag. */
bool usage_flag(const Command *command, size_t index, FlagHelp *help);

#endif
