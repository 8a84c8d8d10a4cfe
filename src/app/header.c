#include "app/header.h"

#include "base/text.h"
#include "draw/choice.h"

void header_draw_title(Canvas *canvas, Rect line, const App *app)
{
    int tabs_width = 1;
    for (int view = 0; view < (int)views_known.count; view++)
        tabs_width += 1 + text_width(views_known.at[view]->title);
    const char *title = app->session.scenario->title;
    bool all_tabs = canvas_measure(canvas, title) + 3 + tabs_width <= line.width;
    if (!all_tabs)
        tabs_width = 2 + text_width(session_view(&app->session)->title);
    Pen pen = {canvas, rect_inset(rect_take_left(&line, line.width - tabs_width), 1)};
    if (pen_fits(&pen, phrase("normlab · %s", title).text)) {
        pen_write(&pen, BOLD(ACCENT), "normlab");
        pen_write(&pen, STYLE(DIM), " · ");
    }
    pen_write(&pen, BOLD(PLAIN), title);
    pen.line = line;
    for (int view = 0; view < (int)views_known.count; view++) {
        bool chosen = view == app->session.look.view;
        if (all_tabs || chosen)
            choice_draw(&pen, views_known.at[view]->title, chosen,
                        all_tabs ? (Target){TARGET_VIEW, .index = view}
                                 : (Target){TARGET_KEY, .index = PRESS_TAB});
    }
}

typedef enum { ALL_LONG, CHOSEN_LONG, ALL_SHORT } Length;

static Phrase norm_button(Norm norm, bool chosen, Length length)
{
    bool whole = length == ALL_LONG || (length == CHOSEN_LONG && chosen);
    return phrase(
        length == ALL_LONG || chosen ? "%d %s" : "%d%s", (int)norm + 1,
        whole ? norms[norm].title
              : phrase("%s%s", length == CHOSEN_LONG ? " " : "", norms[norm].short_title).text);
}

static int bar_width(Norm chosen, Length length)
{
    int width = 1;
    for (Norm norm = 0; norm < NORM_COUNT; norm++)
        width += 1 + text_width(norm_button(norm, norm == chosen, length).text);
    return width;
}

void header_draw_norms(Canvas *canvas, Rect line, const App *app)
{
    const Settings *settings = &app->session.scene->result.pass.settings;
    size_t samples = app->session.scene->experiment.shape.samples;
    Norm chosen = session_hidden(&app->session).norm ? NORM_COUNT : settings->norm;
    /* A race has its own norms and batch, so there the line shows its settings. */
    if (session_view(&app->session)->subject == CHANGE_RACE) {
        RaceSettings race = race_settings_resolve(app->session.scene->race);
        pen_button(&(Pen){canvas, rect_inset(line, 1)}, STYLE(DIM),
                   race_settings_describe(&race).text, (Target){TARGET_KEY, .index = ','});
        return;
    }
    Phrase batch = phrase("b batch %d/%zu", settings->batch_size, samples);
    Length length =
        bar_width(chosen, ALL_LONG) + text_width(batch.text) <= line.width ? ALL_LONG : CHOSEN_LONG;
    if (bar_width(chosen, length) + text_width(batch.text) > line.width)
        batch = phrase("b %d/%zu", settings->batch_size, samples);
    if (bar_width(chosen, length) + text_width(batch.text) > line.width)
        length = ALL_SHORT;
    Pen pen = {canvas, line};
    for (Norm norm = 0; norm < NORM_COUNT; norm++)
        choice_draw(&pen, norm_button(norm, norm == chosen, length).text, norm == chosen,
                    (Target){TARGET_KEY, .index = '1' + (int)norm});
    int spare = pen.line.width - text_width(batch.text);
    rect_take_left(&pen.line, MAX(spare - 1, 1));
    pen_button(&pen, (size_t)settings->batch_size < samples ? BOLD(WARN) : STYLE(DIM), batch.text,
               (Target){TARGET_KEY, .index = 'b'});
}
