#include "lesson/built_in.h"

#include "base/memory.h"

#include <cJSON.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

Names built_in_scenario_names(void)
{
    return (Names){built_in_scenarios, sizeof(BuiltIn), built_in_scenarios_count};
}

const BuiltIn *built_in_scenario(const char *name)
{
    int index = names_find(built_in_scenario_names(),
                           strcmp(name, "default") == 0 ? BUILT_IN_DEFAULT : name);
    return index < 0 ? NULL : &built_in_scenarios[index];
}

const char *built_in_text(const char *name)
{
    return built_in_others
        [names_find((Names){built_in_others, sizeof(BuiltIn), built_in_others_count}, name)]
            .text;
}

static Phrase text_of(const cJSON *root, const char *key)
{
    const char *text = cJSON_GetStringValue(cJSON_GetObjectItemCaseSensitive(root, key));
    return phrase("%s", text ? text : "");
}

static int count_of(const cJSON *root, const char *key)
{
    const cJSON *count = cJSON_GetObjectItemCaseSensitive(root, key);
    return count ? count->valueint : 0;
}

static int in_course_order(const void *left, const void *right)
{
    const CatalogEntry *a = left;
    const CatalogEntry *b = right;
    int order = (a->lesson ? a->lesson : INT_MAX) - (b->lesson ? b->lesson : INT_MAX);
    return order ? order : strcmp(a->name, b->name);
}

CatalogEntry *built_in_catalog(void)
{
    CatalogEntry *entries = memory_small(built_in_scenarios_count, sizeof *entries);
    for (size_t i = 0; i < built_in_scenarios_count; i++) {
        cJSON *root = cJSON_Parse(built_in_scenarios[i].text);
        if (!root)
            memory_exhausted();
        entries[i] = (CatalogEntry){built_in_scenarios[i].name,
                                    text_of(root, "title"),
                                    text_of(root, "summary"),
                                    count_of(root, "lesson"),
                                    count_of(root, "minutes"),
                                    cJSON_IsTrue(cJSON_GetObjectItemCaseSensitive(root, "core"))};
        cJSON_Delete(root);
    }
    qsort(entries, built_in_scenarios_count, sizeof *entries, in_course_order);
    return entries;
}
