/* The state of the interactive app. Keys, clicks and ticks change it; ui/ only draws it. Nothing in
 * app/ knows about terminals. */
#ifndef NORMLAB_APP_APP_H
#define NORMLAB_APP_APP_H

#include "app/analysis.h"
#include "app/dialog.h"
#include "app/history.h"
#include "app/keys.h"
#include "lesson/built_in.h"
#include "lesson/load.h"
#include "lesson/progress.h"

typedef enum { THEME_DARK, THEME_LIGHT, THEME_CONTRAST, THEME_COUNT } ThemeId;

extern const char *const theme_names[THEME_COUNT];

typedef struct {
    bool presenting;
    bool still; /* no motion */
    ThemeId theme;
    bool sandboxed; /* touch no file: for exports and tests */
} Preferences;

/* Where the learner is within the step. */
typedef struct {
    Buffer text; /* what the lesson panel says */
    int page, page_count;
    bool asking;    /* the prediction has not been revealed yet */
    Buffer verdict; /* on the answer given */
    size_t hints_given;
    bool solved, demonstrated;
    Buffer praise;
    bool wandered; /* the text describes the step's own state, not the screen */
} Tutor;

typedef struct {
    Race *race;
    bool paused, hurrying;
} Training;

typedef struct {
    double position; /* in stages; between two while the dots slide */
    bool playing;
    double rest; /* seconds until the next stage starts */
} Animation;

typedef struct {
    bool active;
    uint64_t seed;
    size_t number, answered, right;
} Practice;

typedef struct {
    CatalogEntry *catalog;
    Progress progress;
    bool unsaved, complained;
    Phrase resume_lesson; /* where the last run ended; "" if nowhere */
    size_t resume_step;
} Course;

/* The open scenario's file, as it was when it was read. */
typedef struct {
    uint64_t stamp;
    LoadOptions options;
    Changes flags; /* from the command line */
    Error problem; /* why the latest version would not load, or "" */
    char *pending; /* a path that waits for a confirmation */
    size_t pending_step;
} Document;

struct App {
    Scenario *scenario;
    Document document;
    size_t step;
    Snapshot now;
    Facts facts;
    History history;

    Look look;
    ArrayId cursor_array; /* data, or the γ or β row below it */
    int batch_before;     /* what `b` goes back to */
    Doubles output_before;
    size_t cells_before, cells_moved;
    const double *reference; /* an output to compare with, from `diagnose` */
    Analysis analysis;

    Tutor tutor;
    Training training;
    Animation animation;
    Practice practice;
    Course course;
    Preferences preferences;
    Dialog dialog;
    Phrase status; /* until the next key */
    Watcher watcher;
    bool quitting;
};

typedef struct {
    size_t step; /* 0: the first */
    Changes flags;
    LoadOptions options;
    Preferences preferences;
    bool offer_resume;
    const double *reference; /* as in App */
} Opening;

/* Takes over the scenario, even when it fails and returns NULL. */
App *app_open(Scenario *scenario, const Opening *opening, Error *error);
void app_close(App *app);

void app_press(App *app, int key);
void app_click(App *app, Target target);
/* Seconds until app_tick wants calling, or a negative number for never. */
double app_tick_interval(const App *app);
/* True if there is something new to draw. */
bool app_tick(App *app, double seconds);
/* Work that can wait until the screen has been painted. True if it has something to say. */
bool app_idle(App *app);
/* Brings whatever is derived from the state up to date. The functions above do it themselves. */
void app_settle(App *app);

const Step *app_step(const App *app);
/* Whether a prediction still covers this. */
bool app_hides(const App *app, Hide what);
PRINTF_LIKE(2) void app_say(App *app, const char *format, ...);

#endif
