/* A trained transformer's activations, as the app's data. */
#include "support.h"

#include "base/text.h"
#include "driver.h"
#include "lesson/inside.h"

#include <string.h>

enum { STEP_VIEW = 2, STEP_OPENED, STEP_QUOTING };

static App *open_trained(size_t step)
{
    App *app = driver_open(driver_lesson("transformers"), step, false);
    driver_finish_moving(app);
    return app;
}

TEST(the_grid_gives_what_the_models_own_norm_gave)
{
    App *app = open_trained(STEP_VIEW);
    for (size_t turn = 0; turn < (size_t)RACE_LANES * 3; turn++) {
        driver_type(app, "jls\n");
        const Scene *scene = app->session.scene;
        const Tap *tap = &scene->inside.tap;
        Tapped tapped;
        assert_int_equal(tap->lane, (turn + 1) % RACE_LANES);
        assert_int_equal(tap->norm, turn % 3);
        assert_ok(tap_read(playback_outcome(scene->playback, scene->race)->learnt[tap->lane], tap,
                           MODE_EVAL, &tapped, &error));
        assert_true(tapped.gamma[0] != 1);
        for (size_t i = 0; i < tap_rows(tap) * MODEL_WIDTH; i++)
            assert_near(scene->result.output.at[i], tapped.output[i], 1e-6);
        driver_open_view(app, "Inside");
    }
    app_close(app);
}

TEST(keys_answer_while_the_data_wait_for_their_race)
{
    App *app = driver_open(driver_lesson("transformers"), STEP_OPENED, false);
    assert_shows(app, "Training the transformers");
    assert_hides(app, "It begins");
    driver_type(app, "V");
    driver_finish_moving(app);
    assert_shows(app, "moo");
    assert_hides(app, "Training");
    driver_type(app, "u");
    assert_shows(app, phrase("It begins with %.4f.", app->session.scene->experiment.data[0]).text);
    assert_true(app->session.scene->experiment.data[0] != 0);
    app_close(app);
}

TEST(a_quote_of_activations_waits_for_them_too)
{
    App *app = open_trained(STEP_OPENED);
    Phrase quote = phrase("It began with %.4f.", app->session.scene->experiment.data[0]);
    app_close(app);
    app = driver_open(driver_lesson("transformers"), STEP_QUOTING, false);
    assert_hides(app, "It began");
    driver_finish_moving(app);
    assert_shows(app, quote.text);
    app_close(app);
}

TEST(a_typed_sentence_is_checked_and_opened_and_undone)
{
    App *app = open_trained(STEP_VIEW);
    driver_type(app, "tone dgo barks\n");
    assert_shows(app, "\"dog\"");
    app_press(app, PRESS_CTRL_U);
    driver_type(app, "One shy  owl hoots.\n");
    assert_shows(app, "one shy owl hoots");
    driver_type(app, "\n");
    assert_int_equal(app->session.scene->experiment.shape.positions, 5);
    driver_type(app, "kkkkV");
    assert_shows(app, "No other word");
    driver_type(app, "u");
    assert_int_equal(app->session.scene->experiment.shape.features, 3);
    driver_type(app, "V");
    assert_shows(app, "no words here");
    app_close(app);
}

TEST(the_race_waits_while_its_language_is_explained)
{
    App *app =
        driver_open(driver_scenario("{\"data\": [1], \"steps\": [{\"race\": {\"kind\": "
                                    "\"sentences\", \"steps\": 2}, \"panel\": \"language\"}]}"),
                    1, false);
    driver_finish_moving(app);
    assert_int_equal(app->session.training.race->steps_done, 0);
    driver_type(app, "\n");
    driver_finish_moving(app);
    assert_shows(app, "finished");
    app_close(app);
}

int main(void)
{
    text_use_locale();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_grid_gives_what_the_models_own_norm_gave),
        cmocka_unit_test(keys_answer_while_the_data_wait_for_their_race),
        cmocka_unit_test(a_quote_of_activations_waits_for_them_too),
        cmocka_unit_test(a_typed_sentence_is_checked_and_opened_and_undone),
        cmocka_unit_test(the_race_waits_while_its_language_is_explained),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
