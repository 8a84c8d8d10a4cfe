#include "cli/commands.h"

#include <stdio.h>

const Command *const commands[] = {
    &app_command,      &print_command, &check_command,  &list_command,        &train_command,
    &diagnose_command, &new_command,   &schema_command, &completions_command, &reference_command};
const size_t command_count = COUNT_OF(commands);

void cli_complain(const char *message)
{
    fprintf(stderr, "normlab: %s\n", message);
}
