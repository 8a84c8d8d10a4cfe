/* Finding a row of a table by the name that a user typed, and helping when there is none. */
#ifndef NORMLAB_BASE_NAMES_H
#define NORMLAB_BASE_NAMES_H

#include "base/buffer.h"
#include "base/error.h"

/* Any array of strings, or of structs whose first member is a string. */
typedef struct {
    const void *rows;
    size_t stride, count;
} Names;

#define NAMES_OF(table)                                                                            \
    {                                                                                              \
        (table), sizeof((table)[0]), COUNT_OF(table)                                               \
    }
#define NAMES(table) ((Names)NAMES_OF(table))

const char *names_at(Names names, size_t index);
/* The index of the exact name, or -1. */
int names_find(Names names, const char *name);
/* Equal but for case, spaces, '-' and '_'. */
bool names_alike(const char *a, const char *b);
/* The name that `typed` is probably a misspelling of, or NULL. */
const char *names_nearest(Names names, const char *typed);
/* "a, b or c" */
Phrase names_list(Names names);
/* Sets: unknown <what> "typed"; with a suggestion, or else all the names. */
void names_reject(Names names, const char *what, const char *typed, Error *error);
/* Finds a name that is alike, or rejects it. */
bool names_pick(Names names, const char *what, const char *typed, int *index, Error *error);

#endif
