#include "app/settings_panel.h"

#include "app/edits.h"
#include "engine/pytorch.h"
#include "session/door.h"

static ChangeKind kind_of(const App *app)
{
    return change_setter(session_view(&app->session)->subject);
}

static Options options_of(const App *app)
{
    return *option_groups[kind_of(app)].options;
}

static double value_of(const App *app, const Option *option)
{
    return option_groups[kind_of(app)].in_effect(app->session.scene, option);
}

static bool submit_value(App *app, const char *typed, Error *error)
{
    int selected = app->dialog.subject;
    Change change = {.kind = kind_of(app), .option = &options_of(app).rows[selected]};
    if (*typed && (!option_parse(change.option, typed, &change.value, error) ||
                   !door_change(&app->session, change, error)))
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
        dialog_prompt(&app->dialog,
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
    if (kind_of(app) != CHANGE_SETTING)
        edits_try(app,
                  (Change){.kind = kind_of(app),
                           .option = option,
                           .value = option_neighbour(option, value_of(app, option), direction)});
    else
        edits_step_setting(app, option, direction);
    settings_panel_open(app, selected);
    return true;
}

void settings_panel_open(App *app, int selected)
{
    if (session_hidden(&app->session).norm) {
        session_say(&app->session, "The settings would give the answer away.");
        return;
    }
    Change changes[CHANGES_OF_RACE];
    Error error;
    /* A view into the transformers has no other race to set up. */
    if (session_view(&app->session)->subject == CHANGE_INSIDE &&
        app->session.scene->race.kind != RACE_SENTENCES)
        app_report(app,
                   door_pass(&app->session,
                             (Move){.changes = change_race_kind(RACE_SENTENCES, changes)}, &error),
                   &error);
    const Result *result = session_result(&app->session);
    Phrase title = phrase("%s", option_groups[kind_of(app)].title);
    if (kind_of(app) == CHANGE_SETTING)
        phrase_add(&title, " · %s", pytorch_line(result).text);
    Dialog *dialog = &app->dialog;
    dialog_list(dialog, title.text, "↑↓ choose  ←→ change  Enter type  Esc close");
    Options options = options_of(app);
    for (const Option *option = options.rows; option < options.rows + options.count; option++)
        dialog_add(dialog, (Item){.label = option->key,
                                  .value = option_format(option, value_of(app, option)).text,
                                  .body = option->help});
    dialog->selected = (size_t)selected;
    dialog->handle = handle;
}
