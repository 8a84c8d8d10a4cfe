/* The files under scenarios/, which embed.sh compiles into the binary. */
#ifndef NORMLAB_LESSON_BUILT_IN_H
#define NORMLAB_LESSON_BUILT_IN_H

#include "base/names.h"

#define BUILT_IN_DEFAULT "rows-or-columns"

typedef struct {
    const char *name, *text;
} BuiltIn;

extern const BuiltIn built_in_scenarios[], built_in_others[];
extern const size_t built_in_scenarios_count, built_in_others_count;

Names built_in_scenario_names(void);
/* Also finds "default". NULL if there is none. */
const BuiltIn *built_in_scenario(const char *name);
/* A page or a template that is known to exist. */
const char *built_in_text(const char *name);

typedef struct {
    const char *name;
    Phrase title, summary;
    int lesson;  /* its place in the course; 0 for a plain example */
    int minutes; /* 0 where it does not say */
    bool core;
} CatalogEntry;

/* built_in_scenarios_count entries: the course in order, then the examples. The caller frees it. */
CatalogEntry *built_in_catalog(void);

#endif
