/* A typed, named field of a settings struct. One table of these gives the JSON keys, the flags,
 * the panel in the app, the completions, the schema and the reference in the docs. Every value
 * travels as a double: a choice's index, 0 or 1, a count, a real number, or a set of choices with a
 * bit for each. */
#ifndef NORMLAB_BASE_OPTION_H
#define NORMLAB_BASE_OPTION_H

#include "base/names.h"

/* The value of an option whose default depends on something else. */
#define OPTION_AUTO (-1)

typedef enum { OPTION_CHOICE, OPTION_SWITCH, OPTION_COUNT, OPTION_REAL, OPTION_SET } OptionKind;

typedef struct {
    const char *key;
    OptionKind kind;
    size_t offset; /* of a bool for a switch, a double for a real number, and else an int */
    double initial;
    const char *automatic; /* what OPTION_AUTO means, where that is the initial value */
    double low, high;
    Names choices;
    int (*find_alias)(const char *typed); /* other spellings of the choices; -1 if none */
    const char *help;
} Option;

typedef struct {
    const Option *rows;
    size_t count;
} Options;

Names options_names(Options options);
/* Also finds "batch-size" for batch_size. NULL if there is none. */
const Option *options_find(Options options, const char *key);
void options_reset(Options options, void *settings);
bool options_equal(Options options, const void *a, const void *b);

/* Whether its values are words, not numbers. False for NULL. */
static inline bool option_has_names(const Option *option)
{
    return option && (option->kind == OPTION_CHOICE || option->kind == OPTION_SWITCH);
}

/* Whether the value of an OPTION_SET holds this choice. OPTION_AUTO holds none. */
static inline bool option_set_has(double set, int choice)
{
    return set > 0 && ((unsigned)set >> choice & 1U);
}

/* The same set with this choice added. */
static inline double option_set_with(double set, int choice)
{
    return (set > 0 ? (unsigned)set : 0) | 1U << choice;
}

double option_get(const Option *option, const void *settings);
void option_set(const Option *option, void *settings, double value);
bool option_check(const Option *option, double value, Error *error);
/* For a set, this reads one member and gives the set of that alone. */
bool option_parse(const Option *option, const char *typed, double *value, Error *error);
/* As a flag would spell it. */
Phrase option_format(const Option *option, double value);
Phrase option_describe_values(const Option *option);
Phrase option_describe_default(const Option *option);
/* "--batch-size" */
Phrase option_flag(const Option *option);
/* The next sensible value up (direction 1) or down (-1); choices wrap around. */
double option_neighbour(const Option *option, double value, int direction);

#endif
