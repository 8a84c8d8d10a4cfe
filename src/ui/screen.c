#include "ui/screen.h"

#include "app/tutor.h"
#include "ui/dialog_box.h"
#include "ui/footer.h"
#include "ui/header.h"
#include "ui/lesson_panel.h"
#include "ui/view.h"

enum { TITLE_FROM_HEIGHT = 22, SLIDE_BODY_LINES = 18 };

#define VIEW_ADDRESS(id, name, ...) &view_##name,
static const View *const views[VIEW_COUNT] = {VIEW_LIST(VIEW_ADDRESS)};

static void draw_view(Canvas *canvas, Rect area, const App *app)
{
    const View *view = views[app->look.view];
    bool covered = app_hides(app, HIDE_NORM) || (app_hides(app, HIDE_OUTPUT) && !view->can_cover);
    (covered ? &view_grid : view)->draw(canvas, area, app);
}

static void draw_too_small(Canvas *canvas)
{
    Phrase text =
        phrase("Please enlarge the window: normlab needs %d×%d, and this is %d×%d. (q quits.)",
               SCREEN_MIN_WIDTH, SCREEN_MIN_HEIGHT, canvas->width, canvas->height);
    int top = MAX((canvas->height - canvas_count_lines(canvas, text.text, canvas->width)) / 2, 0);
    canvas_paragraph(canvas, (Rect){0, top, canvas->width, canvas->height}, 0, STYLE(PLAIN),
                     text.text);
}

void screen_draw(Canvas *canvas, App *app)
{
    Rect area = {0, 0, canvas->width, canvas->height};
    if (area.width < SCREEN_MIN_WIDTH || area.height < SCREEN_MIN_HEIGHT) {
        draw_too_small(canvas);
        return;
    }
    bool has_title = area.height >= TITLE_FROM_HEIGHT;
    if (has_title)
        header_draw_title(canvas, rect_take_top(&area, 1), app);
    header_draw_norms(canvas, rect_take_top(&area, 1), app);
    /* A lecture has no footer, but what must be said there still is, over the last line. */
    bool has_footer = !app->preferences.presenting;
    rect_take_bottom(&area, has_footer);
    Rect panel = rect_take_bottom(&area, lesson_panel_height(canvas, app));
    tutor_set_page_count(app, lesson_panel_pages(canvas, panel, app));
    draw_view(canvas, area, app);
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
    int lines = canvas_count_lines(canvas, buffer_text(&app->tutor.text), canvas->width - 2);
    return lines ? lines + 1 : 0;
}

int screen_slide_height(const Canvas *canvas, const App *app)
{
    return 1 + SLIDE_BODY_LINES + slide_panel_height(canvas, app);
}

void screen_draw_slide(Canvas *canvas, const App *app)
{
    Rect area = {0, 0, canvas->width, canvas->height};
    header_draw_norms(canvas, rect_take_top(&area, 1), app);
    lesson_panel_draw(canvas, rect_take_bottom(&area, slide_panel_height(canvas, app)), app,
                      PANEL_SLIDE);
    draw_view(canvas, area, app);
}
