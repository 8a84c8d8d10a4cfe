#include "app/file_dialogs.h"

#include "app/leaving.h"
#include "base/text.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define DEFAULT_SAVE_PATH "scenario.json"

/* As a shell would read it. The caller frees it. */
static char *expand_path(const char *typed)
{
    const char *home = getenv("HOME");
    Buffer path = {0};
    if (home && text_starts_with(typed, "~/"))
        buffer_format(&path, "%s%s", home, typed + 1);
    else
        buffer_format(&path, "%s%s", strcmp(typed, "-") == 0 ? "./" : "", typed);
    return buffer_take(&path);
}

static bool submit_open(App *app, const char *typed, Error *error)
{
    (void)error;
    if (*typed)
        leaving_for_file(app, expand_path(typed));
    return true;
}

static bool handle_picker(App *app, int key)
{
    bool typing = !text_is_control((uint32_t)key);
    if (!typing && key != PRESS_PASTE && (key != PRESS_ENTER || app->dialog.selected > 0))
        return false;
    dialog_prompt(&app->dialog, "Open file:", submit_open, 0);
    if (typing)
        dialog_press(&app->dialog, app, key);
    return true;
}

void file_dialogs_open(App *app, int unused)
{
    (void)unused;
    Dialog *dialog = &app->dialog;
    dialog_list(dialog, "Open", "type a path, or  ↑↓ choose  Enter open  Esc close");
    dialog->follow = leaving_for_link;
    dialog->handle = handle_picker;
    dialog_add(dialog, (Item){.label = "A file of yours",
                              .body = "Type its path: JSON, CSV, .npy or safetensors"});
    for (const CatalogEntry *entry = app->session.course.catalog;
         entry < app->session.course.catalog + built_in_scenarios_count; entry++)
        dialog_add(dialog,
                   (Item){.label = entry->name, .body = entry->title.text, .link = entry->name});
}

static void save(App *app, OutputMode mode)
{
    Error error;
    if (document_save(&app->session, app->pending.path, mode, &error))
        session_say(&app->session, "Saved %s", app->pending.path);
    else
        dialog_message(&app->dialog, "Not saved", error.message);
}

static void replace(App *app)
{
    save(app, OUTPUT_REPLACE);
}

static bool submit_save(App *app, const char *typed, Error *error)
{
    static const char *const not_json[] = {".csv", ".tsv", ".npy", ".safetensors"};
    for (size_t i = 0; i < COUNT_OF(not_json); i++)
        if (text_has_extension(typed, not_json[i]))
            return FAIL(
                error,
                "A scenario is JSON: end the name in .json. 'normlab print' writes CSV and .npy.");
    if (app->session.preferences.sandboxed)
        return FAIL(error, "Saving is switched off.");
    leaving_hold(app, expand_path(*typed ? typed : DEFAULT_SAVE_PATH), 0);
    if (access(app->pending.path, F_OK) == 0)
        dialog_confirm(
            &app->dialog,
            phrase("%s already exists. Replace it?", text_shorten(app->pending.path, 200).text)
                .text,
            replace);
    else
        save(app, OUTPUT_NEVER_REPLACE);
    return true;
}

void file_dialogs_save(App *app, int unused)
{
    (void)unused;
    dialog_prompt(&app->dialog, "Save as (" DEFAULT_SAVE_PATH "):", submit_save, 0);
}
