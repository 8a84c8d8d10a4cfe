#include "base/option.h"

#include "base/number.h"
#include "base/text.h"

#include <limits.h>
#include <math.h>
#include <string.h>

#define SMALLEST_STEP 1e-12

Names options_names(Options options)
{
    return (Names){options.rows, sizeof(Option), options.count};
}

const Option *options_find(Options options, const char *key)
{
    for (size_t i = 0; i < options.count; i++)
        if (names_alike(options.rows[i].key, key))
            return &options.rows[i];
    return NULL;
}

void options_reset(Options options, void *settings)
{
    for (size_t i = 0; i < options.count; i++)
        option_set(&options.rows[i], settings, options.rows[i].initial);
}

bool options_equal(Options options, const void *a, const void *b)
{
    for (size_t i = 0; i < options.count; i++)
        if (option_get(&options.rows[i], a) != option_get(&options.rows[i], b))
            return false;
    return true;
}

double option_get(const Option *option, const void *settings)
{
    const void *field = (const char *)settings + option->offset;
    if (option->kind == OPTION_REAL)
        return *(const double *)field;
    return option->kind == OPTION_SWITCH ? *(const bool *)field : *(const int *)field;
}

void option_set(const Option *option, void *settings, double value)
{
    void *field = (char *)settings + option->offset;
    if (option->kind == OPTION_REAL)
        *(double *)field = value;
    else if (option->kind == OPTION_SWITCH)
        *(bool *)field = value != 0;
    else
        *(int *)field = (int)value;
}

Phrase option_describe_values(const Option *option)
{
    if (option->kind == OPTION_CHOICE)
        return names_list(option->choices);
    if (option->kind == OPTION_SET)
        return phrase("a list of any of %s", names_list(option->choices).text);
    if (option->kind == OPTION_SWITCH)
        return phrase("on or off");
    const char *noun = option->kind == OPTION_COUNT ? "a whole number" : "a number";
    if (option->high >= INT_MAX)
        return phrase("%s, %s or more", noun, number_exact(option->low).text);
    return phrase("%s from %s to %s", noun, number_exact(option->low).text,
                  number_exact(option->high).text);
}

bool option_check(const Option *option, double value, Error *error)
{
    bool whole = option->kind == OPTION_REAL || value == floor(value);
    if (whole && isfinite(value) && value >= option->low && value <= option->high)
        return true;
    if (isfinite(value) && value > INT_MAX && option->high == INT_MAX)
        return FAIL(error, "%s is too large; the limit is %d", number_exact(value).text, INT_MAX);
    return FAIL(error, "expected %s, not %s", option_describe_values(option).text,
                number_exact(value).text);
}

static bool parse_choice(const Option *option, const char *typed, double *value, Error *error)
{
    int index = option->find_alias ? option->find_alias(typed) : -1;
    if (index < 0 && !names_pick(option->choices, "value", typed, &index, error))
        return false;
    *value = option->kind == OPTION_SET ? option_set_with(0, index) : index;
    return true;
}

bool option_parse(const Option *option, const char *typed, double *value, Error *error)
{
    static const char *const switches[] = {"off", "on", "false", "true", "no", "yes", "0", "1"};
    if (option->kind == OPTION_CHOICE || option->kind == OPTION_SET)
        return parse_choice(option, typed, value, error);
    if (option->kind == OPTION_SWITCH) {
        for (size_t i = 0; i < COUNT_OF(switches); i++) {
            *value = (double)(i % 2);
            if (!text_starts_with(typed, "-") && names_alike(switches[i], typed))
                return true;
        }
    } else if (number_parse(typed, value)) {
        return option_check(option, *value, error);
    }
    return FAIL(error, "expected %s, not \"%s\"", option_describe_values(option).text,
                text_shorten(typed, 40).text);
}

Phrase option_format(const Option *option, double value)
{
    if (option->kind == OPTION_CHOICE)
        return phrase("%s", names_at(option->choices, (size_t)value));
    if (option->kind == OPTION_SWITCH)
        return phrase("%s", value != 0 ? "on" : "off");
    return phrase("%s", number_exact(value).text);
}

Phrase option_describe_default(const Option *option)
{
    return option->automatic ? phrase("%s", option->automatic)
                             : option_format(option, option->initial);
}

Phrase option_flag(const Option *option)
{
    Phrase flag = phrase("--%s", option->key);
    for (char *at = strchr(flag.text, '_'); at; at = strchr(at, '_'))
        *at = '-';
    return flag;
}

static double real_neighbour(const Option *option, double value, int direction)
{
    double next = direction > 0 ? MAX(value * 10, SMALLEST_STEP) : value / 10;
    /* Powers of ten would cross a narrow range in two steps. */
    if (option->high <= 100 * option->low)
        next = value + direction * option->low;
    /* Going through the digits keeps 1e-5 × 10 from becoming 1.0000000000000002e-4. */
    number_parse(number_digits(next, 12).text, &next);
    if (!isfinite(next))
        return value;
    return next < SMALLEST_STEP ? option->low : next;
}

double option_neighbour(const Option *option, double value, int direction)
{
    if (option->kind == OPTION_SWITCH)
        return value == 0;
    if (option->kind == OPTION_CHOICE)
        return fmod(value + direction + (double)option->choices.count,
                    (double)option->choices.count);
    double next =
        option->kind == OPTION_COUNT ? value + direction : real_neighbour(option, value, direction);
    return CLAMP(next, option->low, option->high);
}
