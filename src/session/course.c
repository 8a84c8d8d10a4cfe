#include "session/course.h"

#include "lesson/practice.h"
#include "session/document.h"

#include <stdlib.h>
#include <string.h>

const CatalogEntry *course_find(const Course *course, const char *name)
{
    for (const CatalogEntry *entry = course->catalog;
         entry < course->catalog + built_in_scenarios_count; entry++)
        if (entry->lesson && strcmp(entry->name, name) == 0)
            return entry;
    return NULL;
}

const CatalogEntry *course_lesson(const Session *session, int offset)
{
    const Course *course = &session->course;
    const CatalogEntry *open =
        session->scenario->built_in ? course_find(course, session->scenario->name) : NULL;
    long index = open ? open - course->catalog + offset : -1;
    bool exists =
        index >= 0 && (size_t)index < built_in_scenarios_count && course->catalog[index].lesson;
    return exists ? &course->catalog[index] : NULL;
}

void course_start(Session *session)
{
    Course *course = &session->course;
    course->catalog = built_in_catalog();
    if (!session->preferences.sandboxed)
        progress_load(&course->progress);
    course->resume_lesson = course->progress.last_lesson;
    course->resume_step = course->progress.last_step;
}

void course_free(Course *course)
{
    progress_free(&course->progress);
    free(course->catalog);
}

void course_note_position(Session *session)
{
    Progress *progress = &session->course.progress;
    if (session->preferences.presenting || !course_lesson(session, 0))
        return;
    progress->last_lesson = phrase("%s", session->scenario->name);
    progress->last_step = session->scene->step;
    if (session->scene->step == session->scenario->step_count)
        progress_complete(progress, session->scenario->name);
    session->course.unsaved = !session->preferences.sandboxed;
}

bool course_save(Course *course, Error *error)
{
    bool saved = !course->unsaved || progress_save(&course->progress, error) || course->complained;
    course->complained |= !saved;
    course->unsaved = false;
    return saved || FAIL_AT(error, "Progress is not being saved");
}

Phrase course_next_title(const Session *session)
{
    const CatalogEntry *next = course_lesson(session, 1);
    if (session->course.practice.active)
        return phrase("another puzzle");
    return next ? next->title : phrase("%s", session->scenario->next);
}

bool course_open_puzzle(Session *session, Practice practice, Error *error)
{
    Scenario *puzzle = practice_puzzle(practice.seed, ++practice.number, session->views, error);
    if (!puzzle || !document_adopt(session, puzzle,
                                   &(Opening){.options = LOAD_OPTIONS(session->views)}, error))
        return false;
    session->course.practice = practice;
    session->course.practice.active = true;
    return true;
}
