/* Every picture against its stored screen. A new view or panel gets one without a word here. */
#include "support.h"

#include "app/frame.h"
#include "base/text.h"
#include "stored_screens.h"

#include <string.h>

/* A shallow race ends the same whichever maths library computes it. */
#define SAMPLE_LESSON                                                                              \
    "{\"title\": \"Sample\", \"settings\": {\"norm\": \"%s\"}, \"data\": %s, "                     \
    "\"steps\": [{\"race\": {\"layers\": 3, \"steps\": 60}, "                                      \
    "\"edit\": [{\"feed\": 5}]}, {\"title\": \"A step\", \"text\": \"B's mean is "                 \
    "{input_row_mean[1]}.\", \"cursor\": [1, 2], \"view\": \"%s\", \"panel\": \"%s\"}]}"

#define GRID                                                                                       \
    "[[2, 4, 6, 8, 3, 7], [450, -300, 900, 150, -600, 1200], "                                     \
    "[1.2, 0.3, -0.9, 2.1, 1.5, -1.2], [-20, 35, 10, -5, 50, 20]]"
#define IMAGES "{\"images\": [\"house\", \"face\", \"tree\", \"boat\"]}"

static const double other_output[4 * 6] = {-1.4, -0.5, 0.5, 1.4, -0.9, 0.9, 0.2, -1, 3};

typedef struct {
    const char *title;
    int width, height;
    bool presenting;
} Display;

static const Display displays[] = {{"a terminal", 80, 24, false}, {"a lecture", 60, 18, true}};

static void add_screen(Buffer *text, Scenario *scenario, size_t step, const char *keys,
                       Display display)
{
    App *app = NULL;
    Opening opening = {.step = step,
                       .options = LOAD_OPTIONS(views_known),
                       .other_output = scenario->built_in ? NULL : other_output};
    assert_ok(app = app_open(scenario, &opening,
                             (Preferences){display.presenting, .still = true, .sandboxed = true},
                             &error));
    assert_ok(app_settle(app, &error));
    for (; *keys; keys++)
        app_press(app, *keys);
    while (app_advance(app, 1))
        continue;
    Canvas canvas = {0};
    canvas_resize(&canvas, display.width, display.height);
    frame_fit(app, &canvas);
    frame_draw(&canvas, app);
    stored_screens_add(text, display.title, &canvas);
    canvas_free(&canvas);
    app_close(app);
}

static bool refuses_the_grid(int view)
{
    Scenario *scenario = NULL;
    App *app = NULL;
    Opening opening = {.options = LOAD_OPTIONS(views_known)};
    assert_ok(scenario = load_from_text("grid", "{\"data\": " GRID "}", &opening.options, &error));
    opening.other_output = other_output;
    assert_ok(app = app_open(scenario, &opening, (Preferences){.sandboxed = true}, &error));
    bool refuses = view_at(view)->obstacle && view_at(view)->obstacle(&app->session);
    app_close(app);
    return refuses;
}

TEST(every_panel_of_every_view_looks_as_stored)
{
    bool same = true;
    for (int view = 0; view < (int)views_known.count; view++) {
        for (size_t panel = 0; panel < views_known.at[view]->panels.count; panel++) {
            Buffer json = {0};
            Buffer text = {0};
            const char *panel_name = names_at(views_known.at[view]->panels, panel);
            bool images = refuses_the_grid(view);
            buffer_format(&json, SAMPLE_LESSON, images ? "batch" : "layer", images ? IMAGES : GRID,
                          views_known.at[view]->key, panel_name);
            for (size_t i = 0; i < COUNT_OF(displays); i++) {
                Scenario *scenario = NULL;
                assert_ok(scenario = load_from_text("sample", json.bytes,
                                                    &LOAD_OPTIONS(views_known), &error));
                add_screen(&text, scenario, 2, "", displays[i]);
            }
            same &= stored_screens_match(
                phrase("%s-%s", views_known.at[view]->key, panel_name).text, &text);
            buffer_free(&json);
        }
    }
    assert_true(same);
}

TEST(darkened_images_that_scroll_look_as_stored)
{
    Buffer text = {0};
    Scenario *scenario = NULL;
    assert_ok(scenario = load_from_text(
                  "many",
                  "{\"data\": {\"images\": [\"house\", \"face\", \"tree\", \"boat\", "
                  "\"heart\", \"cat\"]}, \"steps\": [{\"view\": \"images\"}]}",
                  &LOAD_OPTIONS(views_known), &error));
    add_screen(&text, scenario, 1, "3llll(((", displays[1]);
    assert_true(stored_screens_match("images-scrolled", &text));
}

/* What the plain panels leave out. */
static const struct {
    const char *name, *lesson;
    size_t step;
    const char *keys;
    Display display; /* where it is not the usual two */
} situations[] = {
    {"first-screen", "default", 1, ""},
    {"batch-norm", "default", 3, ""},
    {"batch-of-one", "default", 4, ""},
    {"question", "default", 5, ""},
    {"question-choices", "default", 5, "a"},
    {"question-answered", "default", 5, "a1"},
    {"task-done", "default", 6, "\n-450\n"},
    {"left-the-step", "default", 2, "2"},
    {"prompt", "default", 2, "\n5x\n"},
    {"groups", "default", 2, "4"},
    {"gamma-and-beta", "gamma-and-beta", 1, ""},
    {"devices", "batch-mates", 4, "n"},
    {"padding", "sequences", 3, ""},
    {"eval", "train-and-eval", 4, "n"},
    {"wide", "details-that-bite", 2, ""},
    {"not-a-number", "one-nan", 1, ""},
    {"hidden-norm", "which-one", 1, ""},
    {"compare-two-chosen", "default", 7, "t4t"},
    {"compare-amounts", "default", 7, "#"},
    {"covered-gradient", "backward-pass", 4, ""},
    {"last-stage", "which-one", 7, ""},
    {"batches-in-turn", "default", 3, "--fffff"},
    {"help", "default", 1, "?"},
    {"contents", "default", 1, "c"},
    {"settings", "default", 2, ","},
    {"large-grid", "default", 2, "", {"a large terminal", 200, 55}},
    {"too-small", "default", 1, "", {"a small window", 40, 10}},
};

TEST(every_situation_looks_as_stored)
{
    bool same = true;
    for (size_t i = 0; i < COUNT_OF(situations); i++) {
        Buffer text = {0};
        bool special = situations[i].display.title != NULL;
        for (size_t d = 0; d < (special ? 1 : COUNT_OF(displays)); d++) {
            Scenario *scenario = NULL;
            assert_ok(scenario =
                          load_built_in(situations[i].lesson, &LOAD_OPTIONS(views_known), &error));
            add_screen(&text, scenario, situations[i].step, situations[i].keys,
                       special ? situations[i].display : displays[d]);
        }
        same &= stored_screens_match(situations[i].name, &text);
    }
    assert_true(same);
}

int main(void)
{
    text_use_locale();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_panel_of_every_view_looks_as_stored),
        cmocka_unit_test(darkened_images_that_scroll_look_as_stored),
        cmocka_unit_test(every_situation_looks_as_stored),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
