/* The drawing surfaces, apart from any view. */
#include "support.h"

#include "base/text.h"
#include "draw/braille.h"
#include "draw/plot.h"
#include "stored_screens.h"

#include <math.h>

static Rect bounds_of_dots(const Canvas *canvas)
{
    int left = canvas->width;
    int top = canvas->height;
    int right = 0;
    int bottom = 0;
    for (int y = 0; y < canvas->height; y++) {
        for (int x = 0; x < canvas->width; x++) {
            if (braille_is_dotted(canvas_at(canvas, x, y))) {
                left = MIN(left, x);
                top = MIN(top, y);
                right = MAX(right, x + 1);
                bottom = MAX(bottom, y + 1);
            }
        }
    }
    return (Rect){left, top, right - left, bottom - top};
}

TEST(a_circle_is_twice_as_many_characters_wide_as_tall_in_any_area)
{
    static const Rect areas[] = {{0, 0, 60, 10}, {5, 2, 20, 30}, {1, 1, 40, 20}};
    Canvas canvas = {0};
    for (size_t i = 0; i < COUNT_OF(areas); i++) {
        canvas_resize(&canvas, 80, 40);
        Braille surface = braille_fit(&canvas, areas[i], (Point){-3, -3}, (Point){3, 3});
        braille_circle(&surface, (Point){0}, 3, STYLE(PLAIN));
        Rect circle = bounds_of_dots(&canvas);
        assert_int_equal(circle.width, MIN(areas[i].width, 2 * areas[i].height));
        assert_int_equal(circle.height, circle.width / 2);
    }
    canvas_free(&canvas);
}

TEST(a_line_stays_in_its_area_however_far_it_goes)
{
    Canvas canvas = {0};
    canvas_resize(&canvas, 40, 20);
    Rect area = {10, 5, 20, 10};
    Braille surface = braille_fit(&canvas, area, (Point){-1, -1}, (Point){1, 1});
    braille_line(&surface, (Point){-1e9, -1e9}, (Point){1e9, 1e9}, STYLE(PLAIN));
    braille_line(&surface, (Point){0}, (Point){INFINITY, NAN}, STYLE(PLAIN));
    braille_circle(&surface, (Point){0}, 1e300, STYLE(PLAIN));
    Rect drawn = bounds_of_dots(&canvas);
    assert_memory_equal(&drawn, &area, sizeof area);
    canvas_free(&canvas);
}

TEST(points_lines_and_circles_look_as_stored)
{
    Buffer text = {0};
    for (int ascii = 0; ascii <= 1; ascii++) {
        Canvas canvas = {.ascii = ascii};
        canvas_resize(&canvas, 30, 9);
        Braille surface = braille_fit(&canvas, (Rect){0, 0, 30, 9}, (Point){-3, -2}, (Point){3, 2});
        braille_circle(&surface, (Point){0}, 1.5, STYLE(ACCENT));
        braille_line(&surface, (Point){0}, (Point){3, 2}, STYLE(DIM));
        braille_point(&surface, (Point){-3, -2}, BOLD(WARN));
        stored_screens_add(&text, ascii ? "ASCII" : "Braille", &canvas);
        canvas_free(&canvas);
    }
    assert_true(stored_screens_match("braille", &text));
}

static void assert_ticks(Axis axis, int most, const char *expected)
{
    Ticks ticks = ticks_along(axis, most);
    Phrase labels = {0};
    for (int i = 0; i < ticks.count; i++)
        phrase_add(&labels, "%s%s", i ? " " : "", ticks_label(ticks.at[i]).text);
    assert_string_equal(labels.text, expected);
}

TEST(ticks_are_round_and_no_more_than_asked_for)
{
    assert_ticks((Axis){-1260, 1260}, 7, "-1000 -500 0 500 1000");
    assert_ticks((Axis){0, 0.3}, 4, "0 0.1 0.2 0.3");
    assert_ticks((Axis){0, 10}, 5, "0 5 10");
    assert_ticks((Axis){0.1, 2, true}, 6, "0.1 0.2 0.5 1 2");
    assert_ticks((Axis){0.05, 2e4, true}, 6, "0.1 1 10 100 1000 10,000");
    assert_ticks(axis_rounded((Axis){-1.7e308, 1.7e308}), 3, "-1e307 0 1e307");
}

TEST(curves_that_meet_or_leave_the_top_are_each_named_with_or_without_colour)
{
    static const double x[] = {0, 50, 100};
    static const double y[][3] = {{1, 1e3, 1e300}, {1, 0.6, 0.5}, {1, 0.3, 0.5}, {1, 0.1, NAN}};
    static const char *const names[] = {"away", "level", "dipping", "broken"};
    static const char *const titles[] = {"colour", "no colour", "ASCII"};
    Chart chart = {"step", {0, 100}, {0.1, 5, true}, .levels = {{"floor", 0.5}}, .level_count = 1};
    for (int i = 0; i < (int)COUNT_OF(names); i++)
        chart.curves[chart.curve_count++] = (Curve){names[i], i, x, y[i], 3, y[i][2]};
    Buffer text = {0};
    for (size_t i = 0; i < COUNT_OF(titles); i++) {
        Canvas canvas = {.ascii = i == 2, .colours = i == 1 ? COLOURS_NONE : COLOURS_256};
        canvas_resize(&canvas, 56, 12);
        plot_draw(&canvas, (Rect){0, 0, 56, 12}, &chart);
        stored_screens_add(&text, titles[i], &canvas);
        canvas_free(&canvas);
    }
    assert_true(stored_screens_match("plot", &text));
}

int main(void)
{
    text_use_locale();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_circle_is_twice_as_many_characters_wide_as_tall_in_any_area),
        cmocka_unit_test(a_line_stays_in_its_area_however_far_it_goes),
        cmocka_unit_test(points_lines_and_circles_look_as_stored),
        cmocka_unit_test(ticks_are_round_and_no_more_than_asked_for),
        cmocka_unit_test(curves_that_meet_or_leave_the_top_are_each_named_with_or_without_colour),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
