#include "support.h"

#include "base/ascii.h"
#include "base/number.h"
#include "base/text.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static double any_double(Random *random, int i)
{
    return ldexp(random_uniform(random) - 0.5, i % 2 ? i % 2090 - 1070 : i % 40 - 20);
}

TEST(exact_numbers_read_back_to_the_same_double)
{
    Random random = random_seeded(1, 0);
    for (int i = 0; i < 20000; i++) {
        double value = any_double(&random, i);
        assert_near(strtod(number_exact(value).text, NULL), value, 0);
    }
    assert_string_equal(number_exact(0.1).text, "0.1");
    assert_string_equal(number_exact(1e-5).text, "1e-5");
}

TEST(numbers_of_any_size_fit_their_column_and_zero_has_no_sign)
{
    Random random = random_seeded(2, 0);
    for (int i = 0; i < 20000; i++) {
        double value = any_double(&random, i);
        int width = 5 + i % 5;
        Number number = number_fit(value, width, i % 3 ? fabs(value) : 1);
        assert_in_range(strlen(number.text), 1, (unsigned)width);
        assert_true(number.text[0] != '-' || strpbrk(number.text, "123456789h"));
    }
    assert_string_equal(number_fit(-0.001, 7, 1).text, "0.00");
    assert_string_equal(number_fit(-0.001, 7, 0.002).text, "-0.001");
    assert_string_equal(number_fit(-1e-19, 7, 0.002).text, "0.00");
    assert_string_equal(number_fit(12345678, 7, 1).text, "1.23e7");
}

TEST(only_whole_decimal_numbers_parse)
{
    static const char *const refused[] = {"",    "1,5", "0x10",  "1e999", "1 2",
                                          "--1", ".",   "nanny", "1e"};
    double value;
    for (size_t i = 0; i < COUNT_OF(refused); i++)
        assert_false(number_parse(refused[i], &value));
    assert_true(number_parse(" −2.5e1 ", &value));
    assert_near(value, -25, 0);
}

TEST(control_characters_and_broken_bytes_are_made_harmless)
{
    char text[] = "a\033[2J\xC2\x9B\xFF\xE2\x80\xAE日\tb";
    text_make_safe(text);
    assert_string_equal(text, "a?[2J???日 b");
}

TEST(wrapping_loses_nothing_and_counts_wide_characters_twice)
{
    const char *text = "one two\n日本語のテキスト three";
    static const char *const lines[] = {"one two", "日本語の", "テキスト", "three"};
    for (size_t i = 0; i < COUNT_OF(lines); i++) {
        const char *start = text;
        assert_string_equal(phrase("%.*s", (int)text_next_line(&text, 9), start).text, lines[i]);
    }
    assert_string_equal(text, "");
}

TEST(ascii_spells_out_the_formula)
{
    Buffer out = {0};
    ascii_spell(&out, "γ·(x − μ) / √(σ² + ε) é日");
    assert_string_equal(out.bytes, "gamma*(x - mu) / sqrt(sd^2 + eps) e?");
    buffer_free(&out);
}

TEST(a_misspelling_gets_a_suggestion_and_nonsense_does_not)
{
    static const char *const names[] = {"gamma", "beta", "settings", "steps"};
    assert_string_equal(names_nearest(NAMES(names), "gama"), "gamma");
    assert_string_equal(names_nearest(NAMES(names), "setitngs"), "settings");
    assert_null(names_nearest(NAMES(names), "colour"));
}

int main(void)
{
    text_use_locale();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(exact_numbers_read_back_to_the_same_double),
        cmocka_unit_test(numbers_of_any_size_fit_their_column_and_zero_has_no_sign),
        cmocka_unit_test(only_whole_decimal_numbers_parse),
        cmocka_unit_test(control_characters_and_broken_bytes_are_made_harmless),
        cmocka_unit_test(wrapping_loses_nothing_and_counts_wide_characters_twice),
        cmocka_unit_test(ascii_spells_out_the_formula),
        cmocka_unit_test(a_misspelling_gets_a_suggestion_and_nonsense_does_not),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
