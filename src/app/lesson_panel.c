#include "app/lesson_panel.h"

#include "session/course.h"

enum {
    WIDEST_TEXT = 118,
    CAPTION_LINES = 2,
    FEWEST_LINES = 2,
    USUAL_LINES = 4,
    MOST_LINES = 6,
    LINES_FOR_THE_REST = 20
};

static Rect text_area(Rect panel)
{
    rect_take_top(&panel, 1);
    panel = rect_inset(panel, 1);
    panel.width = MIN(panel.width, WIDEST_TEXT);
    return panel;
}

static int lines_of_text(const Canvas *canvas, const App *app)
{
    return canvas_count_lines(canvas, buffer_text(&app->session.tutor.text),
                              text_area((Rect){.width = canvas->width}).width);
}

int lesson_panel_height(const Canvas *canvas, const App *app)
{
    int needed = lines_of_text(canvas, app);
    if (needed == 0 && app->session.scene->step == 0)
        return 0;
    int room = canvas->height - LINES_FOR_THE_REST;
    /* A question is of no use without its choices, so it may crowd the covered view. */
    if (app->session.tutor.asking)
        room = MAX(room, MIN(needed, USUAL_LINES));
    if (app->session.preferences.presenting)
        return 1 + CLAMP(needed, room > USUAL_LINES ? CAPTION_LINES : 1,
                         CLAMP(room, CAPTION_LINES, MOST_LINES));
    return 1 + CLAMP(MIN(room, MAX(needed, USUAL_LINES)), FEWEST_LINES, MOST_LINES);
}

int lesson_panel_pages(const Canvas *canvas, Rect panel, const App *app)
{
    int per_page = MAX(text_area(panel).height, 1);
    return (lines_of_text(canvas, app) + per_page - 1) / per_page;
}

/* Doing a task is not wandering off. */
static bool has_strayed(const App *app)
{
    return app->session.tutor.wandered && !session_step(&app->session)->task.text;
}

/* What stands at the right end of the rule. */
static Phrase outlook(const App *app, PanelKind kind)
{
    const Tutor *tutor = &app->session.tutor;
    Phrase next = course_next_title(&app->session);
    if (tutor->page + 1 < tutor->page_count)
        return phrase("n more (%d/%d)", tutor->page + 1, tutor->page_count);
    if (has_strayed(app))
        return phrase("exploring: r returns");
    if (tutor->wandered && !tutor->solved && !tutor->hints_given)
        return phrase("text: before your changes");
    if (app->session.course.practice.active && app->session.course.practice.answered)
        return phrase("%zu of %zu right", app->session.course.practice.right,
                      app->session.course.practice.answered);
    if (app->session.scene->step == app->session.scenario->step_count && *next.text &&
        !tutor->asking)
        return phrase("n next: %s", next.text);
    if (kind != PANEL_NAMES_VIEW)
        return (Phrase){{0}};
    return phrase("%s", app->session.look.view == 0 ? app->session.scenario->title
                                                    : session_view(&app->session)->title);
}

static void draw_rule(Canvas *canvas, Rect line, const App *app, PanelKind kind)
{
    const char *title = session_step(&app->session)->title;
    canvas_fill(canvas, line, STYLE(DIM), "─");
    Pen pen = {canvas, rect_inset(line, 1)};
    if (app->session.scenario->step_count > 1 && kind != PANEL_SLIDE)
        pen_write(&pen, STYLE(DIM),
                  phrase(" %zu of %zu %s", app->session.scene->step,
                         app->session.scenario->step_count, *title ? "·" : "")
                      .text);
    if (*title)
        pen_write(&pen, BOLD(ACCENT), phrase(" %s ", title).text);
    Phrase ahead = outlook(app, kind);
    bool urgent = has_strayed(app) || app->session.tutor.page + 1 < app->session.tutor.page_count;
    if (!pen_fits(&pen, phrase("  %s ", ahead.text).text))
        ahead = phrase("%s", has_strayed(app) ? "r returns" : "n next");
    ahead = phrase(*ahead.text ? " %s " : "%s", ahead.text);
    if (kind != PANEL_SLIDE && pen_fits(&pen, ahead.text))
        canvas_label(canvas, pen.line, ALIGN_RIGHT, urgent ? BOLD(WARN) : STYLE(DIM), ahead.text);
}

void lesson_panel_draw(Canvas *canvas, Rect panel, const App *app, PanelKind kind)
{
    if (panel.height == 0)
        return;
    Rect text = text_area(panel);
    Style style = {.ink = has_strayed(app) ? INK_DIM : INK_PLAIN,
                   .bold = app->session.preferences.presenting};
    if (*app->session.document.problem.message)
        style.ink = INK_WARN;
    draw_rule(canvas, rect_take_top(&panel, 1), app, kind);
    canvas_paragraph(canvas, text, app->session.tutor.page * text.height, style,
                     buffer_text(&app->session.tutor.text));
    canvas_link(canvas, panel, (Target){TARGET_KEY, .index = app->session.tutor.asking ? 'a' : 0});
}
