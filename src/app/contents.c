#include "app/contents.h"

#include "app/leaving.h"
#include "app/lesson_keys.h"
#include "session/course.h"

static const char *const marks[] = {
    [STANDING_NEW] = " ", [STANDING_SEEN] = "○", [STANDING_SOLVED] = "✓"};

static bool handle(App *app, int key)
{
    Dialog *dialog = &app->dialog;
    bool practise = key == PRESS_ENTER && dialog->selected + 1 == dialog->item_count;
    if (practise || key == 'c' || key == 'C')
        dialog_close(dialog);
    if (practise)
        lesson_keys_practise(app, 0);
    if (key == 'C')
        lesson_keys_resume(app, 0);
    return dialog->handle != handle;
}

static void add_lesson(App *app, const CatalogEntry *entry)
{
    const Course *course = &app->session.course;
    Dialog *dialog = &app->dialog;
    Phrase value = entry->minutes ? phrase("%2d min", entry->minutes) : phrase("%6s", "");
    if (entry == course_lesson(&app->session, 0)) {
        dialog->selected = dialog->item_count;
        phrase_add(&value, " ◂ here");
    } else if (!course->moved_on && entry == course_find(course, course->resume_lesson.text)) {
        phrase_add(&value, " C resumes");
    }
    Phrase label = phrase("%s %2d %s", marks[progress_standing(&course->progress, entry->name)],
                          entry->lesson, entry->title.text);
    dialog_add(dialog, (Item){label.text, value.text, entry->summary.text, entry->name});
}

static void add_part(App *app, bool core)
{
    const CatalogEntry *catalog = app->session.course.catalog;
    size_t count = 0;
    int minutes = 0;
    for (size_t i = 0; i < built_in_scenarios_count; i++) {
        if (catalog[i].lesson && catalog[i].core == core) {
            count++;
            minutes += catalog[i].minutes;
        }
    }
    Phrase heading = core ? phrase("The core path: %d minutes", minutes) : phrase("Deeper lessons");
    if (count)
        dialog_add(&app->dialog, (Item){.label = heading.text, .heading = true});
    for (size_t i = 0; i < built_in_scenarios_count; i++)
        if (catalog[i].lesson && catalog[i].core == core)
            add_lesson(app, &catalog[i]);
}

void contents_open(App *app, int unused)
{
    (void)unused;
    Dialog *dialog = &app->dialog;
    if (!app->session.preferences.sandboxed)
        progress_load(&app->session.course.progress);
    Phrase title = phrase("Contents   %s seen   %s answered and solved", marks[STANDING_SEEN],
                          marks[STANDING_SOLVED]);
    dialog_list(dialog, title.text, "↑↓ choose  Enter open  Esc close");
    dialog->handle = handle;
    dialog->follow = leaving_for_link;
    dialog->is_menu = true;
    dialog->selected = 1;
    add_part(app, true);
    add_part(app, false);
    bool practising = app->session.course.practice.active;
    if (practising)
        dialog->selected = dialog->item_count;
    dialog_add(dialog, (Item){"     Practice", practising ? "       ◂ here" : "",
                              "Endless puzzles of four kinds"});
}
