#include "app/actions.h"

#include "app/course.h"
#include "app/cursor.h"
#include "app/document.h"
#include "app/edits.h"
#include "app/file_dialogs.h"
#include "app/help.h"
#include "app/lecture.h"
#include "app/settings_panel.h"
#include "app/stages.h"
#include "app/state.h"
#include "app/training.h"
#include "app/tutor.h"

static bool is_asking(const App *app)
{
    return app->tutor.asking;
}

static bool has_lesson(const App *app)
{
    return app->scenario->step_count > 0;
}

static bool has_wandered(const App *app)
{
    return app->tutor.wandered;
}

static bool can_undo(const App *app)
{
    return !app->history.events[app->history.count - 1].arrival;
}

static bool in_train(const App *app)
{
    return app->look.view == VIEW_TRAIN;
}

static bool in_stages(const App *app)
{
    return app->look.view == VIEW_STAGES;
}

static bool in_map(const App *app)
{
    return app->look.view == VIEW_MAP;
}

static bool shows_cells(const App *app)
{
    return app->look.view == VIEW_GRID || app->look.view == VIEW_GRADIENT;
}

static bool in_gradient(const App *app)
{
    return app->look.view == VIEW_GRADIENT;
}

static bool shows_running(const App *app)
{
    return app->look.view == VIEW_RUNNING || app->now.result.pass.uses_running;
}

static bool shows_groups(const App *app)
{
    return shows_cells(app) && norms[app->now.result.pass.settings.norm].across == ACROSS_GROUP &&
           !is_asking(app);
}

static bool has_panels(const App *app)
{
    return view_panels(app->look.view).count > 1;
}

const Action actions[] = {
    {"Lessons",
     "n Space PgDn",
     "Next page, reveal, step or lesson",
     {'n', ' ', PRESS_PAGE_DOWN},
     tutor_next,
     .hint = "n next",
     .offered = has_lesson,
     .urgency = 9},
    {NULL,
     "p PgUp",
     "Go back",
     {'p', PRESS_PAGE_UP},
     tutor_back,
     .hint = "p back",
     .offered = has_lesson,
     .urgency = 4},
    {NULL,
     "a",
     "Answer the question",
     {'a'},
     tutor_answer,
     .hint = "a answer",
     .offered = is_asking,
     .urgency = 9},
    {NULL,
     "i",
     "Get a hint for the task",
     {'i'},
     tutor_hint,
     .hint = "i hint",
     .offered = tutor_has_hint,
     .urgency = 8},
    {NULL,
     "c",
     "Contents of the course",
     {'c'},
     course_show_contents,
     .hint = "c contents",
     .urgency = 1},
    {NULL, "C", "Continue where you left off last time", {'C'}, .run = course_resume},
    {NULL, "P", "Practice: which norm was it?", {'P'}, .run = course_practise},

    {"The norm",
     "1 2 3 4 5 6",
     "None, BatchNorm, LayerNorm, GroupNorm, RMSNorm, InstanceNorm",
     {'1', '2', '3', '4', '5', '6', '7', '8', '9'},
     edits_choose_norm,
     .argument = ACTION_WHICH_KEY},
    {NULL, "b", "Batch size 1, on and off", {'b'}, .run = edits_toggle_batch},
    {NULL, "+ -", "Batch size up, down", {'+', '='}, edits_step_batch, .argument = 1},
    {.keys = {'-'}, edits_step_batch, -1},
    {NULL,
     "g G",
     "More, fewer groups",
     {'g'},
     edits_step_groups,
     1,
     .hint = "g/G groups",
     .offered = shows_groups,
     .urgency = 7},
    {.keys = {'G'}, edits_step_groups, -1},
    {NULL, "e E", "ε ten times larger, smaller", {'e'}, edits_step_eps, .argument = 1},
    {.keys = {'E'}, edits_step_eps, -1},
    {NULL,
     "f",
     "Feed BatchNorm one more batch",
     {'f'},
     edits_feed,
     .hint = "f feed",
     .offered = shows_running,
     .urgency = 7},
    {NULL,
     "m",
     "Mode: train or eval",
     {'m'},
     edits_toggle_mode,
     .hint = "m train/eval",
     .offered = shows_running,
     .urgency = 7},
    {NULL,
     ",",
     "All settings; in the Train view, the race's",
     {','},
     settings_panel_open,
     .hint = ", settings",
     .urgency = 2},

    {"The numbers",
     "arrows h j k l",
     "Move the cursor; γ and β are below the last row",
     {PRESS_LEFT, 'h'},
     cursor_move,
     TOWARDS_LEFT,
     .hint = "←↑↓→ cell",
     .offered = shows_cells,
     .urgency = 5},
    {.keys = {PRESS_RIGHT, 'l'}, cursor_move, TOWARDS_RIGHT},
    {.keys = {PRESS_UP, 'k'}, cursor_move, TOWARDS_TOP},
    {.keys = {PRESS_DOWN, 'j'}, cursor_move, TOWARDS_BOTTOM},
    {NULL,
     "Home End",
     "Go to the first, last cell",
     {PRESS_HOME},
     cursor_jump,
     .argument = JUMP_FIRST},
    {.keys = {PRESS_END}, cursor_jump, JUMP_LAST},
    {NULL,
     ":",
     "Go to a cell by its indexes",
     {':'},
     cursor_ask,
     .hint = ": go to",
     .offered = in_map,
     .urgency = 6},
    {NULL,
     "!",
     "Go to the largest value",
     {'!'},
     cursor_jump,
     JUMP_LARGEST,
     .hint = "! largest",
     .offered = in_map,
     .urgency = 7},
    {NULL,
     "N",
     "Go to the first NaN or infinity",
     {'N'},
     cursor_jump,
     JUMP_NON_FINITE,
     .hint = "N NaN",
     .offered = in_map,
     .urgency = 6},
    {NULL,
     "Enter",
     "Edit the cell, or its incoming gradient",
     {PRESS_ENTER},
     edits_ask,
     EDIT_CELL,
     .hint = "Enter edit",
     .offered = shows_cells,
     .urgency = 5},
    {NULL,
     "x s",
     "Scale, shift the cursor's row",
     {'x'},
     edits_ask,
     EDIT_SCALE_ROW,
     .hint = "x scale row",
     .offered = shows_cells,
     .urgency = 0},
    {.keys = {'s'}, edits_ask, EDIT_SHIFT_ROW},
    {NULL,
     "X S",
     "Scale, shift the cursor's column",
     {'X'},
     edits_ask,
     .argument = EDIT_SCALE_COLUMN},
    {.keys = {'S'}, edits_ask, EDIT_SHIFT_COLUMN},
    {NULL,
     "*",
     "Scale the whole input",
     {'*'},
     edits_ask,
     EDIT_SCALE_ALL,
     .hint = "* scale all",
     .offered = in_gradient,
     .urgency = 4},
    {NULL, "u", "Undo", {'u'}, state_undo, .hint = "u undo", .offered = can_undo, .urgency = 6},
    {NULL, "U Ctrl-R", "Redo", {'U', PRESS_CTRL_R}, .run = state_redo},
    {NULL,
     "r",
     "Reset to the step's own state",
     {'r'},
     state_reset,
     .hint = "r reset",
     .offered = has_wandered,
     .urgency = 8},

    {"Views",
     "Tab Shift-Tab",
     "Next, previous view",
     {PRESS_TAB},
     cursor_turn_view,
     1,
     .hint = "Tab view",
     .urgency = 3},
    {.keys = {PRESS_BACK_TAB}, cursor_turn_view, -1},
    {NULL,
     "v",
     "Next panel of the view",
     {'v'},
     cursor_turn_panel,
     .hint = "v panel",
     .offered = has_panels,
     .urgency = 8},
    {NULL,
     "z",
     "Play the normalization in stages",
     {'z'},
     stages_play,
     .hint = "z play",
     .offered = in_stages,
     .urgency = 8},
    {NULL,
     "] [",
     "Next, previous stage",
     {']'},
     stages_step,
     1,
     .hint = "]/[ stage",
     .offered = in_stages,
     .urgency = 8},
    {.keys = {'['}, stages_step, -1},
    {NULL, "L", "Lecture mode, on and off", {'L'}, .run = lecture_toggle},
    {NULL, "T", "Theme: dark, light or high contrast", {'T'}, .run = lecture_next_theme},
    {NULL, "M", "Motion, on and off", {'M'}, .run = lecture_toggle_motion},

    {"In the Train view",
     "Enter",
     "Start or pause the race",
     {PRESS_ENTER},
     training_toggle,
     .applies = in_train,
     .hint = "Enter run/pause",
     .urgency = 8},
    {NULL,
     "s",
     "Train for a single step",
     {'s'},
     training_single_step,
     .applies = in_train,
     .hint = "s step",
     .urgency = 2},
    {NULL,
     "R",
     "Restart the race",
     {'R'},
     training_restart,
     .applies = in_train,
     .hint = "R restart",
     .urgency = 3},
    {NULL,
     "d",
     "Switch race: depth, batch or sweep",
     {'d'},
     training_next_kind,
     .applies = in_train,
     .hint = "d race",
     .urgency = 6},
    {NULL,
     "+ -",
     "More or fewer layers; in the batch race, samples",
     {'+', '='},
     training_resize,
     1,
     in_train,
     "+/- size",
     .urgency = 5},
    {.keys = {'-'}, training_resize, -1, in_train},

    {"Files",
     "o",
     "Open a scenario or a data file",
     {'o'},
     file_dialogs_open,
     .hint = "o open",
     .urgency = 0},
    {NULL, "w", "Save the data and settings as a new scenario", {'w'}, .run = file_dialogs_save},
    {NULL,
     "?",
     "Help, glossary, common questions and recap",
     {'?'},
     help_open,
     .hint = "? help",
     .urgency = 10},
    {NULL,
     "q",
     "Quit. Esc only closes what is open",
     {'q'},
     document_quit,
     .hint = "q quit",
     .urgency = 10},
};

const size_t action_count = COUNT_OF(actions);

static bool has_key(const Action *action, int key)
{
    for (size_t i = 0; i < ACTION_MOST_KEYS && action->keys[i]; i++)
        if (action->keys[i] == key)
            return true;
    return false;
}

const Action *actions_find(const App *app, int key)
{
    const Action *found = NULL;
    for (const Action *action = actions; action < actions + action_count; action++)
        if (has_key(action, key) && (action->applies ? action->applies(app) : !found))
            found = action;
    return found;
}

bool action_is_offered(const Action *action, const App *app)
{
    return action->hint && actions_find(app, action->keys[0]) == action &&
           (!action->offered || action->offered(app));
}
