#include "app/course.h"

#include "app/document.h"
#include "lesson/practice.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>

/* NULL unless it is a lesson of the course. */
static const CatalogEntry *find_lesson(const App *app, const char *name)
{
    for (const CatalogEntry *entry = app->course.catalog;
         entry < app->course.catalog + built_in_scenarios_count; entry++)
        if (entry->lesson && strcmp(entry->name, name) == 0)
            return entry;
    return NULL;
}

/* The open lesson, or the one `offset` places from it. */
static const CatalogEntry *lesson_at(const App *app, int offset)
{
    const CatalogEntry *open =
        app->scenario->built_in ? find_lesson(app, app->scenario->name) : NULL;
    long index = open ? open - app->course.catalog + offset : -1;
    bool exists =
        index >= 0 && (size_t)index < built_in_scenarios_count && app->course.catalog[index].lesson;
    return exists ? &app->course.catalog[index] : NULL;
}

void course_start(App *app)
{
    Course *course = &app->course;
    course->catalog = built_in_catalog();
    if (!app->preferences.sandboxed)
        progress_load(&course->progress);
    course->resume_lesson = course->progress.last_lesson;
    course->resume_step = course->progress.last_step;
}

void course_free(Course *course)
{
    progress_free(&course->progress);
    free(course->catalog);
}

void course_offer_resume(App *app)
{
    const CatalogEntry *lesson = find_lesson(app, app->course.resume_lesson.text);
    if (lesson && !app->preferences.presenting &&
        (lesson->lesson > 1 || app->course.resume_step > 1))
        app_say(app, "Welcome back. Press C to resume lesson %d at step %zu.", lesson->lesson,
                app->course.resume_step);
}

void course_resume(App *app, int unused)
{
    (void)unused;
    const CatalogEntry *lesson = find_lesson(app, app->course.resume_lesson.text);
    if (lesson)
        document_open_built_in(app, lesson->name, app->course.resume_step);
    else
        app_say(app, "There is nothing to resume yet; c shows the contents.");
}

void course_note_position(App *app)
{
    Progress *progress = &app->course.progress;
    if (app->preferences.presenting || !lesson_at(app, 0))
        return;
    progress->last_lesson = phrase("%s", app->scenario->name);
    progress->last_step = app->step;
    if (app->step == app->scenario->step_count)
        progress_tick(progress, app->scenario->name);
    app->course.unsaved = !app->preferences.sandboxed;
}

void course_save(App *app)
{
    Course *course = &app->course;
    Error error;
    if (course->unsaved && !progress_save(&course->progress, &error) && !course->complained) {
        app_say(app, "Progress is not being saved: %s", error.message);
        course->complained = true;
    }
    course->unsaved = false;
}

Phrase course_next_title(const App *app)
{
    const CatalogEntry *next = lesson_at(app, 1);
    if (app->practice.active)
        return phrase("another puzzle");
    return next ? next->title : phrase("%s", app->scenario->next);
}

static void next_puzzle(App *app)
{
    Error error;
    Practice practice = app->practice;
    Scenario *puzzle = practice_puzzle(practice.seed, ++practice.number, &error);
    if (!puzzle || !document_adopt(app, puzzle, &(Opening){.options = LOAD_DEFAULTS}, &error)) {
        app_say(app, "%s", error.message);
        return;
    }
    app->practice = practice;
    app->practice.active = true;
}

void course_start_practice(App *app, uint64_t seed)
{
    app->practice = (Practice){.seed = seed};
    next_puzzle(app);
}

static void start_any_practice(App *app)
{
    course_start_practice(app, app->preferences.sandboxed ? 0 : (uint64_t)time(NULL));
}

void course_practise(App *app, int unused)
{
    (void)unused;
    document_leave(app, app->practice.active ? next_puzzle : start_any_practice);
}

void course_go_on(App *app)
{
    const CatalogEntry *next = lesson_at(app, 1);
    if (app->practice.active)
        next_puzzle(app);
    else if (next)
        document_open_built_in(app, next->name, 0);
    else if (*app->scenario->next)
        document_open_next(app);
    else if (lesson_at(app, 0))
        app_say(app, "That is the end of the course. P starts practice.");
    else
        app_say(app, app->step ? "That was the last step. c shows the course."
                               : "This scenario has no steps. c shows the course.");
}

void course_go_back(App *app)
{
    const CatalogEntry *previous = lesson_at(app, -1);
    if (previous)
        document_open_built_in(app, previous->name, DOCUMENT_LAST_STEP);
    else
        app_say(app, "This is the first step.");
}

static bool handle_contents(App *app, int key)
{
    bool practise = key == PRESS_ENTER && app->dialog.selected + 1 == app->dialog.item_count;
    if (practise || key == 'c')
        dialog_close(&app->dialog);
    if (practise)
        course_practise(app, 0);
    return practise || key == 'c';
}

void course_show_contents(App *app, int unused)
{
    (void)unused;
    Course *course = &app->course;
    if (!app->preferences.sandboxed)
        progress_load(&course->progress);
    Dialog *dialog = dialog_list(app, "Contents", "↑↓ choose  Enter open  Esc close");
    dialog->handle = handle_contents;
    for (const CatalogEntry *entry = course->catalog;
         entry < course->catalog + built_in_scenarios_count && entry->lesson; entry++) {
        if (entry == lesson_at(app, 0))
            dialog->selected = dialog->item_count;
        Phrase label =
            phrase("%s %2d %s", progress_is_done(&course->progress, entry->name) ? "✓" : " ",
                   entry->lesson, entry->title.text);
        dialog_add(dialog,
                   (Item){.label = label.text, .body = entry->summary.text, .link = entry->name});
    }
    dialog_add(dialog,
               (Item){.label = "     Practice", .body = "Endless puzzles: which norm was it?"});
}
