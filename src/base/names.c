#include "base/names.h"

#include "base/text.h"

#include <ctype.h>
#include <string.h>

enum { LONGEST_NAME = 40 };

const char *names_at(Names names, size_t index)
{
    const char *name;
    memcpy(&name, (const char *)names.rows + index * names.stride, sizeof name);
    return name;
}

int names_find(Names names, const char *name)
{
    for (size_t i = 0; i < names.count; i++)
        if (strcmp(names_at(names, i), name) == 0)
            return (int)i;
    return -1;
}

static int lower(char letter)
{
    return tolower((unsigned char)letter);
}

bool names_alike(const char *a, const char *b)
{
    for (;; a++, b++) {
        a += strspn(a, " -_");
        b += strspn(b, " -_");
        if (lower(*a) != lower(*b))
            return false;
        if (!*a)
            return true;
    }
}

/* Edit distance, where swapping two neighbours is one edit. */
static size_t distance(const char *a, const char *b)
{
    size_t rows = strnlen(a, LONGEST_NAME);
    size_t columns = strnlen(b, LONGEST_NAME);
    size_t cost[LONGEST_NAME + 1][LONGEST_NAME + 1] = {{0}};
    for (size_t i = 0; i <= rows; i++) {
        for (size_t j = 0; j <= columns; j++) {
            if (i == 0 || j == 0) {
                cost[i][j] = i + j;
                continue;
            }
            size_t best = MIN(cost[i - 1][j], cost[i][j - 1]) + 1;
            best = MIN(best, cost[i - 1][j - 1] + (lower(a[i - 1]) != lower(b[j - 1])));
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                best = MIN(best, cost[i - 2][j - 2] + 1);
            cost[i][j] = best;
        }
    }
    return cost[rows][columns];
}

const char *names_nearest(Names names, const char *typed)
{
    const char *nearest = NULL;
    size_t limit = 2 + strnlen(typed, LONGEST_NAME) / 4;
    for (size_t i = 0; i < names.count; i++) {
        const char *name = names_at(names, i);
        bool overlaps =
            strlen(typed) >= 3 && (text_starts_with(typed, name) || text_starts_with(name, typed));
        size_t edits = distance(typed, name);
        if (overlaps)
            edits = MIN(edits, 1 + (strlen(typed) > 3));
        if (edits < limit) {
            limit = edits;
            nearest = name;
        }
    }
    return nearest;
}

Phrase names_list(Names names)
{
    Phrase list = {{0}};
    for (size_t i = 0; i < names.count; i++)
        phrase_add(&list, "%s%s", list_separator(i, names.count), names_at(names, i));
    return list;
}

void names_reject(Names names, const char *what, const char *typed, Error *error)
{
    const char *nearest = names_nearest(names, typed);
    error_set(error, "unknown %s \"%s\"; ", what, text_shorten(typed, LONGEST_NAME).text);
    if (nearest)
        error_append(error, "did you mean \"%s\"?", nearest);
    else
        error_append(error, "use %s", names_list(names).text);
}

bool names_pick(Names names, const char *what, const char *typed, int *index, Error *error)
{
    for (size_t i = 0; i < names.count; i++) {
        if (names_alike(names_at(names, i), typed)) {
            *index = (int)i;
            return true;
        }
    }
    names_reject(names, what, typed, error);
    return false;
}
