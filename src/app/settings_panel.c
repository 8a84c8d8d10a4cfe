#include "app/settings_panel.h"

#include "app/edits.h"
#include "app/state.h"
#include "engine/pytorch.h"

static bool is_for_race(const App *app)
{
    return app->look.view == VIEW_TRAIN;
}

static Options options_of(const App *app)
{
    return is_for_race(app) ? race_options : settings_options;
}

static double value_of(const App *app, const Option *option)
{
    RaceSettings race = race_settings_resolve(app->now.scene.race);
    return option_get(option, is_for_race(app) ? (const void *)&race
                                               : (const void *)&app->now.result.pass.settings);
}

static bool submit_value(App *app, const char *typed, Error *error)
{
    int selected = app->dialog.subject;
    Change change = {.kind = is_for_race(app) ? CHANGE_RACE : CHANGE_SETTING,
                     .option = &options_of(app).rows[selected]};
    if (*typed && (!option_parse(change.option, typed, &change.value, error) ||
                   !state_change(app, change, error)))
        return false;
    settings_panel_open(app, selected);
    return true;
}

static bool handle(App *app, int key)
{
    int selected = (int)app->dialog.selected;
    const Option *option = &options_of(app).rows[selected];
    if (key == ',') {
        dialog_close(&app->dialog);
        return true;
    }
    if (key == PRESS_ENTER && (option->kind == OPTION_COUNT || option->kind == OPTION_REAL)) {
        dialog_prompt(app,
                      phrase("Set %s (now %s) to:", option->key,
                             option_format(option, value_of(app, option)).text)
                          .text,
                      submit_value, selected);
        return true;
    }
    int direction = (key == PRESS_RIGHT || key == 'l' || key == '+' || key == PRESS_ENTER) -
                    (key == PRESS_LEFT || key == 'h' || key == '-');
    if (direction == 0)
        return false;
    if (is_for_race(app))
        state_try(app,
                  (Change){.kind = CHANGE_RACE,
                           .option = option,
                           .value = option_neighbour(option, value_of(app, option), direction)});
    else
        edits_step_setting(app, option, direction);
    settings_panel_open(app, selected);
    return true;
}

void settings_panel_open(App *app, int selected)
{
    if (app_hides(app, HIDE_NORM)) {
        app_say(app, "The settings would give the answer away.");
        return;
    }
    const Result *result = &app->now.result;
    Phrase title = is_for_race(app) ? phrase("Race settings")
                                    : phrase("Settings · %s", pytorch_line(result).text);
    Dialog *dialog = dialog_list(app, title.text, "↑↓ choose  ←→ change  Enter type  Esc close");
    Options options = options_of(app);
    for (const Option *option = options.rows; option < options.rows + options.count; option++)
        dialog_add(dialog, (Item){.label = option->key,
                                  .value = option_format(option, value_of(app, option)).text,
                                  .body = option->help});
    dialog->selected = (size_t)selected;
    dialog->handle = handle;
}
