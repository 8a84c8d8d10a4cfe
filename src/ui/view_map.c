/* The Map view: the whole tensor at once, however large, as heat and as a histogram. */
#include "base/number.h"
#include "lesson/labels.h"
#include "ui/heat.h"
#include "ui/view.h"

#include <math.h>

enum { SUMMARY_LINES = 3, GAP = 2, EIGHTHS = 8, HISTOGRAMS_FROM_HEIGHT = 28 };

static HeatScale heat_of(const Survey *survey)
{
    double top = fmax(fabs(survey->low), fabs(survey->high));
    return top > 0 ? (HeatScale){survey->rms > 0 && isfinite(survey->rms) ? survey->rms : top, top}
                   : (HeatScale){1, 2};
}

/* The part of 0…total that place `index` of `count` shows. */
static Range patch(int index, int count, size_t total)
{
    size_t begin = (size_t)index * total / (size_t)count;
    return (Range){begin, MAX((size_t)(index + 1) * total / (size_t)count, begin + 1)};
}

static void draw_title(Canvas *canvas, Rect line, const char *title, const Survey *survey)
{
    Pen pen = {canvas, line};
    pen_write(&pen, BOLD(PLAIN), phrase("%s ", title).text);
    heat_legend(&pen, heat_of(survey));
}

static void draw_map(Canvas *canvas, Rect area, const App *app, const char *title,
                     const Survey *survey)
{
    size_t rows = shape_rows(&app->now.result.shape);
    size_t features = app->now.result.shape.features;
    Cell cursor = app->look.cursor;
    Cell marked = {cursor.row * survey->rows / rows, cursor.column * survey->columns / features};
    HeatScale heat = heat_of(survey);
    bool cursor_drawn = false;
    draw_title(canvas, rect_take_top(&area, 1), title, survey);
    for (int y = 0; y < area.height; y++) {
        for (int x = 0; x < area.width; x++) {
            Region region = {patch(y, area.height, survey->rows),
                             patch(x, area.width, survey->columns)};
            double value = survey_extreme(survey, region);
            bool is_cursor = !cursor_drawn && range_has(region.rows, marked.row) &&
                             range_has(region.columns, marked.column);
            canvas_put(canvas, area.x + x, area.y + y, heat_style(heat, value, is_cursor),
                       is_cursor ? "@" : heat_symbol(heat, value));
            canvas_link(canvas, (Rect){area.x + x, area.y + y, 1, 1},
                        (Target){TARGET_CELL,
                                 ARRAY_DATA,
                                 {patch(y, area.height, rows).begin,
                                  patch(x, area.width, features).begin}});
            cursor_drawn |= is_cursor;
        }
    }
}

static double bar_count(const Survey *survey, int bar, int bars)
{
    Range bins = patch(bar, bars, SURVEY_BINS);
    size_t count = 0;
    for (size_t bin = bins.begin; bin < bins.end; bin++)
        count += survey->bins[bin];
    return (double)count;
}

/* Counts are on a log scale, so that a single outlier still shows. */
static void draw_histogram(Canvas *canvas, Rect area, const char *title, const Survey *survey)
{
    static const char *const tops[EIGHTHS + 1] = {" ", "▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"};
    while (area.width > 1 && SURVEY_BINS % area.width != 0)
        area.width--;
    Pen pen = {canvas, rect_take_top(&area, 1)};
    pen_write(&pen, BOLD(PLAIN), title);
    pen_write(&pen, STYLE(DIM), " (log count)");
    Rect axis = rect_take_bottom(&area, 1);
    canvas_fill(canvas, axis, STYLE(DIM), "─");
    canvas_label(canvas, axis, ALIGN_LEFT, STYLE(PLAIN),
                 phrase("%s ", number_digits(survey->low, 3).text).text);
    canvas_label(canvas, axis, ALIGN_RIGHT, STYLE(PLAIN),
                 phrase(" %s", number_digits(survey->high, 3).text).text);
    double tallest = 1;
    for (int bar = 0; bar < area.width; bar++)
        tallest = fmax(tallest, bar_count(survey, bar, area.width));
    for (int bar = 0; bar < area.width; bar++) {
        int height = (int)ceil(log1p(bar_count(survey, bar, area.width)) / log1p(tallest) *
                               area.height * EIGHTHS);
        for (int line = 0; line < area.height; line++)
            canvas_put(canvas, area.x + bar, area.y + area.height - 1 - line, STYLE(ACCENT),
                       tops[CLAMP(height - line * EIGHTHS, 0, EIGHTHS)]);
    }
}

static void draw_summary(Canvas *canvas, Rect area, const App *app, bool difference)
{
    const Result *result = &app->now.result;
    const Scene *scene = &app->now.scene;
    const Survey *survey = difference ? &app->analysis.difference : &app->analysis.input;
    size_t index = app->look.cursor.row * result->shape.features + app->look.cursor.column;
    Phrase cursor = phrase("@ %s: %s → %s", label_cell(scene, app->look.cursor).text,
                           number_digits(result->pass.x[index], 5).text,
                           number_digits(result->output.at[index], 5).text);
    if (difference)
        phrase_add(&cursor, ", yours %s", number_digits(app->reference[index], 5).text);
    canvas_label(canvas, rect_take_top(&area, 1), ALIGN_LEFT, BOLD(ACCENT), cursor.text);
    Pen pen = {canvas, rect_take_top(&area, 1)};
    pen_write(&pen, STYLE(DIM), difference ? "Largest differences:" : "Largest features:");
    for (size_t i = 0; i < survey->top_count; i++) {
        Phrase feature = phrase("  %s %s", label_feature(scene, survey->top_features[i]).text,
                                number_digits(survey->top_sizes[i], 3).text);
        pen_write(&pen, STYLE(PLAIN), pen_fits(&pen, feature.text) ? feature.text : "");
    }
    size_t inputs = app->analysis.input.non_finite;
    size_t outputs = app->analysis.output.non_finite;
    if (inputs || outputs)
        canvas_label(canvas, area, ALIGN_LEFT, BOLD(WARN),
                     phrase("NaN (?) or infinity (!): %s in, %s out", number_grouped(inputs).text,
                            number_grouped(outputs).text)
                         .text);
    else
        canvas_label(canvas, area, ALIGN_LEFT, STYLE(DIM),
                     phrase("%s %s; each mark is its patch's extreme",
                            dims_describe(result->shape.dims).text,
                            layouts[result->shape.layout].name)
                         .text);
}

static void draw(Canvas *canvas, Rect area, const App *app)
{
    const Analysis *analysis = &app->analysis;
    area = rect_inset(area, 1);
    bool difference = look_is_at(&app->look, VIEW_MAP, "difference") && analysis->difference.rows;
    draw_summary(canvas, rect_take_bottom(&area, SUMMARY_LINES), app, difference);
    if (difference) {
        draw_map(canvas, area, app, "Your output minus this one", &analysis->difference);
        return;
    }
    bool histogram = look_is_at(&app->look, VIEW_MAP, "histogram");
    int width = (area.width - GAP) / 2;
    for (int output = 0; output <= 1; output++) {
        const Survey *survey = output ? &analysis->output : &analysis->input;
        const char *title = output ? "Output" : "Input";
        Rect half = {area.x + output * (width + GAP), area.y, width, area.height};
        if (histogram || area.height >= HISTOGRAMS_FROM_HEIGHT)
            draw_histogram(canvas,
                           rect_take_bottom(&half, histogram ? half.height : half.height / 3),
                           title, survey);
        if (!histogram)
            draw_map(canvas, half, app, title, survey);
    }
}

const View view_map = {.draw = draw};
