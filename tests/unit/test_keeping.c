/* Random edits, saves, reloads, undo and changes on disk. No file may lose what the user did not
 * agree to lose, and undo may show only states that were on screen. */
#include "driver.h"
#include "support.h"

#include "base/text.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { ROUNDS = 40, ACTIONS = 120, LONGEST_FILE = 1 << 14 };

static const char *const names[] = {"plain.json", "lesson.json", "table.txt"};
enum { PLAIN, LESSON, TABLE, FILES };

typedef struct {
    App *app;
    Random random;
    char on_disk[FILES][LONGEST_FILE]; /* as the user last left them */
    uint64_t seen[ACTIONS + 1];
    size_t seen_count, writes;
    bool surely_unsaved;
    size_t replaced, undone, reloaded, asked;
} Trial;

static size_t pick(Trial *trial, size_t count)
{
    return random_below(&trial->random, count);
}

static uint64_t mix(uint64_t hash, const void *bytes, size_t count)
{
    for (size_t i = 0; i < count; i++)
        hash = (hash ^ ((const unsigned char *)bytes)[i]) * 0x100000001B3U;
    return hash;
}

static uint64_t fingerprint(const App *app)
{
    const Scene *scene = app->session.scene;
    const Shape *shape = &scene->experiment.shape;
    uint64_t hash = mix(1, &shape->features, sizeof shape->features);
    hash = mix(hash, scene->experiment.data, shape_cells(shape) * sizeof(double));
    return mix(hash, scene->result.output.at, shape_cells(&scene->result.shape) * sizeof(double));
}

static void read_whole(const char *name, char text[LONGEST_FILE])
{
    FILE *file = fopen(name, "r");
    assert_non_null(file);
    text[fread(text, 1, LONGEST_FILE - 1, file)] = '\0';
    fclose(file);
}

static Buffer random_rows(Trial *trial, bool as_json)
{
    Buffer text = {0};
    size_t columns = 2 + pick(trial, 3);
    for (size_t row = 1 + pick(trial, 4); row > 0; row--) {
        for (size_t column = 0; column < columns; column++)
            buffer_format(&text, "%s%zu.5", column ? "," : (as_json ? "[" : ""), pick(trial, 90));
        buffer_add(&text, as_json ? (row > 1 ? "]," : "]") : "\n");
    }
    return text;
}

/* As an editor would. Each version is longer, in case the clock has not moved. */
static void write_on_disk(Trial *trial, size_t which)
{
    Buffer rows = random_rows(trial, which != TABLE);
    FILE *file = fopen(names[which], "w");
    assert_non_null(file);
    if (which == TABLE)
        fputs(rows.bytes, file);
    else
        fprintf(file, "{\"summary\": \"Mine\", \"data\": [%s]%s}", rows.bytes,
                which == LESSON ? ", \"steps\": [{\"text\": \"One\"}, {\"edit\": [{\"shift\": 1}]}]"
                                : "");
    for (size_t i = trial->writes++; i > 0; i--)
        fputc('\n', file);
    fclose(file);
    buffer_free(&rows);
    read_whole(names[which], trial->on_disk[which]);
}

static void save(Trial *trial)
{
    static const char *const answers[] = {"yes\n", "yes\n", "y\n", "\n", "y"};
    size_t which = pick(trial, FILES);
    size_t answer = pick(trial, COUNT_OF(answers));
    App *app = trial->app;
    driver_type(app, phrase("w%s\n", names[which]).text);
    if (which == PLAIN)
        driver_type(app, answers[answer]);
    if (which != PLAIN || strcmp(answers[answer], "yes\n") != 0)
        return;
    read_whole(names[PLAIN], trial->on_disk[PLAIN]);
    assert_non_null(strstr(trial->on_disk[PLAIN], "\"summary\": \"Mine\""));
    Scenario *saved = NULL;
    assert_ok(saved = load_file(names[PLAIN], &LOAD_OPTIONS(views_known), &error));
    App *reopened = driver_open(saved, 0, false);
    assert_true(fingerprint(reopened) == fingerprint(app));
    app_close(reopened);
    trial->surely_unsaved = false;
    trial->replaced++;
}

static void travel(Trial *trial)
{
    app_press(trial->app, pick(trial, 3) ? 'u' : 'U');
    size_t i = 0;
    while (i < trial->seen_count && trial->seen[i] != fingerprint(trial->app))
        i++;
    assert_in_range(i, 0, trial->seen_count - 1);
    assert_true(!*trial->app->session.status.text ||
                strstr(trial->app->session.status.text, "Nothing to"));
    trial->undone += trial->seen[i] != trial->seen[trial->seen_count - 1];
    trial->surely_unsaved = false;
}

static void act(Trial *trial)
{
    static const char *const edits[] = {"x10\n", "\n7.25\n", "A", "F", "S3\n"};
    static const char *const others[] = {"2", "3", "5", "j", "l", "k", "n", "p"};
    App *app = trial->app;
    size_t kind = pick(trial, 12);
    Buffer rows = random_rows(trial, false);
    if (kind < 2)
        driver_type(app, edits[pick(trial, COUNT_OF(edits))]);
    else if (kind == 2)
        app_paste(app, &rows);
    else if (kind < 5)
        driver_type(app, others[pick(trial, COUNT_OF(others))]);
    else if (kind == 5)
        save(trial);
    else if (kind == 6)
        write_on_disk(trial, pick(trial, FILES));
    else if (kind == 7)
        trial->reloaded += app_advance(app, 1);
    else if (kind < 11)
        travel(trial);
    else if (trial->surely_unsaved) {
        app_press(app, 'q');
        trial->asked++;
    }
    trial->surely_unsaved |= kind <= 2;
    assert_false(app->quitting);
    app_press(app, PRESS_ESCAPE);
    buffer_free(&rows);
}

static void play_round(Trial *trial, size_t opened)
{
    trial->seen_count = trial->writes = 0;
    trial->surely_unsaved = false;
    for (size_t which = 0; which < FILES; which++)
        write_on_disk(trial, which);
    Scenario *scenario = NULL;
    assert_ok(scenario = load_file(names[opened], &LOAD_OPTIONS(views_known), &error));
    trial->app = driver_open(scenario, 0, false);
    trial->app->session.preferences.sandboxed = false;
    for (size_t i = 0; i < ACTIONS; i++) {
        trial->seen[trial->seen_count++] = fingerprint(trial->app);
        act(trial);
        for (size_t which = 0; which < FILES; which++) {
            char now[LONGEST_FILE];
            read_whole(names[which], now);
            assert_string_equal(now, trial->on_disk[which]);
        }
    }
    app_close(trial->app);
}

TEST(nothing_is_lost_unasked_and_undo_shows_only_what_was_on_screen)
{
    char folder[] = "/tmp/normlab-test-XXXXXX";
    assert_non_null(mkdtemp(folder));
    assert_int_equal(chdir(folder), 0);
    Trial trial = {.random = random_seeded(1, 0)};
    for (size_t round = 0; round < ROUNDS; round++)
        play_round(&trial, round % FILES);
    assert_true(MIN(MIN(trial.replaced, trial.undone), MIN(trial.reloaded, trial.asked)) > 30);
    for (size_t which = 0; which < FILES; which++)
        unlink(names[which]);
    assert_int_equal(rmdir(folder), 0);
}

int main(void)
{
    text_use_locale();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nothing_is_lost_unasked_and_undo_shows_only_what_was_on_screen),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
