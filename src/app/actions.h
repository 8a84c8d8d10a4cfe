/* Everything that a key can do. This one table gives the key dispatch, the footer, the help and the
 * reference in the docs. */
#ifndef NORMLAB_APP_ACTIONS_H
#define NORMLAB_APP_ACTIONS_H

#include "app/app.h"

enum { ACTION_MOST_KEYS = 9 };
/* As an argument: how far the key pressed is from the action's first. */
enum { ACTION_WHICH_KEY = -100 };

typedef struct {
    const char *heading; /* starts a section of the help */
    const char *label;   /* the keys, as help shows them; NULL: the action above covers it */
    const char *help;
    int keys[ACTION_MOST_KEYS];
    void (*run)(App *app, int argument);
    int argument;
    bool (*applies)(const App *app); /* NULL: wherever no other action claims the key */

    const char *hint;                /* "key what", for the footer */
    bool (*offered)(const App *app); /* whether the footer shows it; NULL: wherever it applies */
    int urgency;                     /* the footer drops the least urgent first */
} Action;

extern const Action actions[];
extern const size_t action_count;

/* NULL if the key does nothing now. */
const Action *actions_find(const App *app, int key);
bool action_is_offered(const Action *action, const App *app);

#endif
