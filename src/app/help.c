#include "app/help.h"

#include "app/actions.h"

#include <stdlib.h>
#include <string.h>

static const struct {
    const char *title, *page;
} tabs[] = {
    {"Keys", NULL}, {"Glossary", "glossary"}, {"Questions", "questions"}, {"Recap", "recap"}};

static void add_keys(Dialog *dialog)
{
    for (const Action *action = actions; action < actions + action_count; action++) {
        if (action->heading)
            dialog_add(dialog, (Item){.label = action->heading, .heading = true});
        if (action->label)
            dialog_add(dialog, (Item){.label = action->label, .body = action->help});
    }
}

/* Cuts the text at the separator, and returns what follows it. */
static char *cut(char *text, char separator)
{
    char *end = strchr(text, separator);
    if (!end)
        return text + strlen(text);
    *end = '\0';
    return end + 1;
}

/* Each line of a page is "label|body", and may end in "|lesson". */
static void add_page(Dialog *dialog, const char *name)
{
    CatalogEntry *catalog = built_in_catalog();
    char *page = memory_copy_text(built_in_text(name));
    for (char *label = page; *label;) {
        char *next = cut(label, '\n');
        char *body = cut(label, '|');
        const char *lesson = cut(body, '|');
        Buffer text = {0};
        Item item = {.label = label};
        buffer_add(&text, body);
        for (const CatalogEntry *entry = catalog; entry < catalog + built_in_scenarios_count;
             entry++) {
            if (strcmp(entry->name, lesson) == 0) {
                item.link = entry->name;
                buffer_format(&text, " →\u00a0lesson\u00a0%d", entry->lesson);
            }
        }
        item.body = text.bytes;
        dialog_add(dialog, item);
        buffer_free(&text);
        label = next;
    }
    free(page);
    free(catalog);
}

void help_open(App *app, int tab)
{
    Dialog *dialog = dialog_list(app, "Help",
                                 tabs[tab].page ? "Tab page  ↑↓ scroll  Enter lesson  Esc close"
                                                : "Tab page  ↑↓ scroll  Esc close");
    dialog->tabs = NAMES(tabs);
    dialog->subject = tab;
    dialog->open_tab = help_open;
    if (tabs[tab].page)
        add_page(dialog, tabs[tab].page);
    else
        add_keys(dialog);
}
