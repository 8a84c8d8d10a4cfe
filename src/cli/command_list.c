/* normlab list: the built-in scenarios, one a line, name first. */
#include "cli/commands.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int run(const Arguments *arguments, Error *error)
{
    (void)arguments;
    (void)error;
    CatalogEntry *catalog = built_in_catalog();
    int width = 0;
    for (size_t i = 0; i < built_in_scenarios_count; i++)
        width = MAX(width, (int)strlen(catalog[i].name));
    for (const CatalogEntry *entry = catalog; entry < catalog + built_in_scenarios_count; entry++)
        printf("%-*s  %-9s  %s\n", width, entry->name,
               entry->lesson ? phrase("lesson %d", entry->lesson).text : "example",
               entry->title.text);
    free(catalog);
    return 0;
}

const Command list_command = {
    .name = "list", .usage = "list", .help = "List the built-in scenarios", .run = run};
