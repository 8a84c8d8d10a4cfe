#include "support.h"

#include "expected.h"
#include "train/race.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { SENTENCES = 3, BLOCKS = 2, ADAM_STEPS = 5, LOGIT_STRIDE = 7 };

typedef struct {
    Transformer model;
    Sentence batch[SENTENCES];
    const char *name;
} Subject;

/* As transformer_case in tests/oracle/make_expected.py has it. */
static Subject *build(size_t lane)
{
    static const size_t lengths[SENTENCES] = {4, SENTENCE_LONGEST, 9};
    Subject *subject = memory_small(1, sizeof *subject);
    Transformer *model = &subject->model;
    Racer racer = race_racer(&(RaceSettings){.kind = RACE_SENTENCES}, lane);
    Random random = random_seeded(0, 0);
    subject->name = racer.name;
    assert_ok(transformer_build(model, BLOCKS, SENTENCES, racer_settings(&racer), &random, &error));
    double *wave = memory_small(model->parameters.count, sizeof *wave);
    expected_wave(wave, model->parameters.count, 0.5, 0.3);
    for (size_t norm = 0; norm < transformer_norm_count(BLOCKS); norm++)
        for (size_t i = 0; i < MODEL_WIDTH; i++)
            wave[model->norms[norm].first + i] += 1;
    floats_narrow(wave, model->parameters.count, model->parameters.value);
    free(wave);
    for (size_t n = 0; n < SENTENCES; n++) {
        Sentence *sentence = &subject->batch[n];
        for (; sentence->length + 1 < lengths[n]; sentence->length++)
            sentence->words[sentence->length] =
                (Word)(3 + (5 * sentence->length + lengths[n]) % 33);
        sentence->words[sentence->length++] = WORD_STOP;
    }
    return subject;
}

static void release(Subject *subject)
{
    transformer_free(&subject->model);
    free(subject);
}

static double learn(Subject *subject)
{
    return transformer_learn_from(&subject->model, subject->batch, SENTENCES);
}

/* One weight's effect would drown in fp32's rounding, so each run of them moves along a random
 * direction. A ReLU that flips on the way costs a little too. */
TEST(the_whole_models_gradients_agree_with_finite_differences)
{
    enum { RUN = 64 };
    const double step = 2e-4;
    for (size_t lane = 0; lane < RACE_LANES; lane++) {
        Subject *subject = build(lane);
        FloatParameters *parameters = &subject->model.parameters;
        Random random = random_seeded(1, lane);
        float *gradient = memory_small(parameters->count, sizeof *gradient);
        learn(subject);
        memcpy(gradient, parameters->gradient, parameters->count * sizeof *gradient);
        double missed = 0;
        double total = 0;
        for (size_t first = 0; first < parameters->count; first += RUN) {
            size_t count = MIN(RUN, parameters->count - first);
            float kept[RUN];
            double direction[RUN];
            double slope = 0;
            double expected = 0;
            memcpy(kept, parameters->value + first, count * sizeof *kept);
            random_normals(&random, direction, RUN, 1);
            for (int side = -1; side <= 1; side += 2) {
                for (size_t i = 0; i < count; i++)
                    parameters->value[first + i] = (float)(kept[i] + side * step * direction[i]);
                slope += side * learn(subject) / (2 * step);
            }
            memcpy(parameters->value + first, kept, count * sizeof *kept);
            for (size_t i = 0; i < count; i++)
                expected += gradient[first + i] * direction[i];
            assert_near(slope, expected, 0.02);
            missed += fabs(slope - expected);
            total += fabs(expected);
        }
        assert_true(missed < 0.01 * total);
        free(gradient);
        release(subject);
    }
}

static void assert_logits(Subject *subject, Mode mode, const cJSON *expected, double tolerance)
{
    size_t at = 0;
    transformer_forward(&subject->model, subject->batch, SENTENCES, SENTENCE_LONGEST, mode);
    for (const cJSON *logit = expected->child; logit; logit = logit->next, at += LOGIT_STRIDE)
        assert_near(subject->model.logits[at / LANGUAGE_WORDS * LOGITS_WIDTH + at % LANGUAGE_WORDS],
                    logit->valuedouble, tolerance);
    assert_true(at >= (size_t)SENTENCES * SENTENCE_LONGEST * LANGUAGE_WORDS);
}

TEST(logits_and_adam_steps_agree_with_pytorch)
{
    cJSON *all = expected_read("tests/data/pytorch-transformer.json");
    for (size_t lane = 0; lane < RACE_LANES; lane++) {
        Subject *subject = build(lane);
        const cJSON *expected = cJSON_GetObjectItem(all, subject->name);
        const cJSON *losses = cJSON_GetObjectItem(expected, "losses");
        learn(subject);
        assert_logits(subject, MODE_EVAL, cJSON_GetObjectItem(expected, "eval"), 2e-5);
        for (int step = 1; step <= ADAM_STEPS; step++) {
            assert_near(learn(subject), cJSON_GetNumberValue(cJSON_GetArrayItem(losses, step - 1)),
                        1e-5);
            floats_adam(&subject->model.parameters, 0.003, step);
        }
        assert_logits(subject, MODE_TRAIN, cJSON_GetObjectItem(expected, "trained"), 1e-4);
        release(subject);
    }
    cJSON_Delete(all);
}

TEST(only_batchnorm_in_training_and_the_wrong_axis_see_later_words)
{
    static const bool peeks[RACE_LANES][MODE_EVAL + 1] = {
        [2] = {[MODE_TRAIN] = true}, [3] = {true, true}};
    for (size_t lane = 0; lane < RACE_LANES; lane++) {
        for (Mode mode = MODE_TRAIN; mode <= MODE_EVAL; mode++) {
            Subject *subject = build(lane);
            float first[2];
            for (size_t turn = 0; turn < 2; turn++) {
                subject->batch->words[2]++;
                transformer_forward(&subject->model, subject->batch, 1, 4, mode);
                first[turn] = subject->model.logits[2 * (size_t)LOGITS_WIDTH];
            }
            assert_int_equal(first[0] != first[1], peeks[lane][mode]);
            release(subject);
        }
    }
}

TEST(drawn_sentences_are_right_and_have_the_floors_entropy)
{
    enum { DRAWS = 20000 };
    Random random = random_seeded(1, 0);
    double nats = 0;
    double words = 0;
    for (int i = 0; i < DRAWS; i++) {
        Sentence sentence = language_draw(&random);
        Phrase text = sentence_spell(&sentence);
        assert_int_equal(language_mistakes(&sentence), 0);
        assert_in_range(sentence.length, 4, SENTENCE_LONGEST);
        /* The choices, counted from the rules. A clause may have a place, and the first an "and".
         */
        nats += 2 * log(2);
        for (const char *word = strtok(text.text, " "); word; word = strtok(NULL, " "), words++) {
            nats += strstr("one two", word) ? log(2 * 2 * 6) : 0;
            nats += strstr("big shy old wet", word) ? log(4) : 0;
            nats += strstr("near behind and", word) ? log(2) : 0;
        }
    }
    assert_near(language_floor(), nats / words, 1e-3);
}

TEST(each_wrong_word_is_marked_and_no_other)
{
    static const struct {
        const char *text;
        unsigned mistakes;
    } cases[] = {{"two shy dogs near one cat bark", 0},
                 {"two dogs near one cat meows", 1U << 5},
                 {"one dogs bark and two owls hoot", 1U << 1},
                 {"one cat meow", 1U << 2},
                 {"one cat", 1U << 2},
                 {"one cat meows and one cat meows and one cat meows", 1U << 7}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Sentence sentence;
        assert_ok(sentence_parse(cases[i].text, &sentence, &error));
        assert_true(language_mistakes(&sentence) >> (sentence.length - 1));
        sentence.words[sentence.length++] = WORD_STOP;
        assert_int_equal(language_mistakes(&sentence), cases[i].mistakes);
    }
}

/* The course says so. */
TEST(two_blocks_reach_the_floor_with_no_norm)
{
    RaceSettings settings = race_settings_default();
    settings.kind = RACE_SENTENCES;
    settings = race_settings_resolve(settings);
    Settings none = settings_default();
    none.norm = NORM_NONE;
    Random random = random_seeded(1, 1);
    Writer *writer = NULL;
    size_t count = (size_t)settings.batch_size;
    assert_ok(writer = writer_make(BLOCKS, count, none, random_seeded(1, 0), &error));
    double loss = 0;
    for (int step = 0; step < settings.steps; step++) {
        for (size_t i = 0; i < count; i++)
            writer->batch[i] = language_draw(&random);
        loss += (transformer_learn_from(&writer->model, writer->batch, count) - loss) / 30;
        floats_adam(&writer->model.parameters, settings.lr * (1 - (double)step / settings.steps),
                    step + 1);
    }
    assert_near(loss, language_floor(), 0.02);
    writer_free(writer);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_whole_models_gradients_agree_with_finite_differences),
        cmocka_unit_test(logits_and_adam_steps_agree_with_pytorch),
        cmocka_unit_test(only_batchnorm_in_training_and_the_wrong_axis_see_later_words),
        cmocka_unit_test(drawn_sentences_are_right_and_have_the_floors_entropy),
        cmocka_unit_test(each_wrong_word_is_marked_and_no_other),
        cmocka_unit_test(two_blocks_reach_the_floor_with_no_norm),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
