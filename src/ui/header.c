#include "ui/header.h"

#include "base/text.h"

void header_draw_choice(Pen *pen, const char *text, bool chosen, Target target)
{
    if (chosen) {
        pen_button(pen, BOLD(SELECTED), phrase("[%s]", text).text, target);
        pen->line.x--;
        pen->line.width++;
    } else {
        rect_take_left(&pen->line, 1);
        /* A leading digit is its key. */
        int key_length = *text >= '1' && *text <= '9';
        pen_button(pen, BOLD(ACCENT), phrase("%.*s", key_length, text).text, target);
        pen_button(pen, key_length ? STYLE(PLAIN) : STYLE(DIM), text + key_length, target);
    }
}

void header_draw_title(Canvas *canvas, Rect line, const App *app)
{
    int tabs_width = 1;
    for (int view = 0; view < VIEW_COUNT; view++)
        tabs_width += 1 + text_width(view_names[view].title);
    const char *title = app->scenario->title;
    bool all_tabs = canvas_measure(canvas, title) + 3 + tabs_width <= line.width;
    if (!all_tabs)
        tabs_width = 2 + text_width(view_names[app->look.view].title);
    Pen pen = {canvas, rect_inset(rect_take_left(&line, line.width - tabs_width), 1)};
    if (pen_fits(&pen, phrase("normlab · %s", title).text)) {
        pen_write(&pen, BOLD(ACCENT), "normlab");
        pen_write(&pen, STYLE(DIM), " · ");
    }
    pen_write(&pen, BOLD(PLAIN), title);
    pen.line = line;
    for (int view = 0; view < VIEW_COUNT; view++) {
        bool chosen = view == (int)app->look.view;
        if (all_tabs || chosen)
            header_draw_choice(&pen, view_names[view].title, chosen,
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
    const Settings *settings = &app->now.result.pass.settings;
    size_t samples = app->now.scene.experiment.shape.samples;
    Norm chosen = app_hides(app, HIDE_NORM) ? NORM_COUNT : settings->norm;
    /* A race has its own norms and batch, so there the line shows its settings. */
    if (app->look.view == VIEW_TRAIN) {
        RaceSettings race = race_settings_resolve(app->now.scene.race);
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
        header_draw_choice(&pen, norm_button(norm, norm == chosen, length).text, norm == chosen,
                           (Target){TARGET_KEY, .index = '1' + (int)norm});
    int spare = pen.line.width - text_width(batch.text);
    rect_take_left(&pen.line, MAX(spare - 1, 1));
    pen_button(&pen, (size_t)settings->batch_size < samples ? BOLD(WARN) : STYLE(DIM), batch.text,
               (Target){TARGET_KEY, .index = 'b'});
}
