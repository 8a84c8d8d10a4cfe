#include "app/frame.h"

#include "app/dialog_box.h"
#include "app/footer.h"
#include "app/header.h"
#include "app/lesson_panel.h"
#include "session/tutor.h"

enum { TITLE_FROM_HEIGHT = 30, WIDEST_STAGE = 160, SLIDE_BODY_LINES = 18 };

static void draw_too_small(Canvas *canvas)
{
    Phrase text =
        phrase("Please enlarge the window: normlab needs %d×%d, and this is %d×%d. (q quits.)",
               FRAME_MIN_WIDTH, FRAME_MIN_HEIGHT, canvas->width, canvas->height);
    int top = MAX((canvas->height - canvas_count_lines(canvas, text.text, canvas->width)) / 2, 0);
    canvas_paragraph(canvas, (Rect){0, top, canvas->width, canvas->height}, 0, STYLE(PLAIN),
                     text.text);
}

void frame_fit(App *app, const Canvas *canvas)
{
    Rect panel = {0, 0, canvas->width, lesson_panel_height(canvas, app)};
    if (canvas->width >= FRAME_MIN_WIDTH && canvas->height >= FRAME_MIN_HEIGHT)
        tutor_set_page_count(&app->session.tutor, lesson_panel_pages(canvas, panel, app));
}

void frame_draw(Canvas *canvas, const App *app)
{
    Rect area = {0, 0, canvas->width, canvas->height};
    if (area.width < FRAME_MIN_WIDTH || area.height < FRAME_MIN_HEIGHT) {
        draw_too_small(canvas);
        return;
    }
    area = rect_centre(area, WIDEST_STAGE, area.height);
    bool has_title = area.height >= TITLE_FROM_HEIGHT;
    if (has_title)
        header_draw_title(canvas, rect_take_top(&area, 1), app);
    header_draw_norms(canvas, rect_take_top(&area, 1), app);
    /* A lecture has no footer, but what must be said there still is, over the last line. */
    bool has_footer = !app->session.preferences.presenting;
    rect_take_bottom(&area, has_footer);
    Rect panel = rect_take_bottom(&area, lesson_panel_height(canvas, app));
    deck_draw(&app->deck, &app->session, canvas, area);
    lesson_panel_draw(canvas, panel, app, has_title ? PANEL_PLAIN : PANEL_NAMES_VIEW);
    dialog_box_draw(canvas, app);
    if (has_footer || footer_is_urgent(app))
        footer_draw(canvas,
                    has_footer || app->dialog.kind != DIALOG_NONE
                        ? canvas->height - 1
                        : MIN(panel.y, canvas->height - 1),
                    app);
}

static int slide_panel_height(const Canvas *canvas, const App *app)
{
    int lines =
        canvas_count_lines(canvas, buffer_text(&app->session.tutor.text), canvas->width - 2);
    return lines ? lines + 1 : 0;
}

int frame_slide_height(const Canvas *canvas, const App *app)
{
    return 1 + SLIDE_BODY_LINES + slide_panel_height(canvas, app);
}

void frame_draw_slide(Canvas *canvas, const App *app)
{
    Rect area = {0, 0, canvas->width, canvas->height};
    header_draw_norms(canvas, rect_take_top(&area, 1), app);
    lesson_panel_draw(canvas, rect_take_bottom(&area, slide_panel_height(canvas, app)), app,
                      PANEL_SLIDE);
    deck_draw(&app->deck, &app->session, canvas, area);
}
