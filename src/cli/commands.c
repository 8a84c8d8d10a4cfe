#include "cli/commands.h"

#include <stdio.h>

void cli_complain(const char *message)
{
    fprintf(stderr, "normlab: %s\n", message);
}
