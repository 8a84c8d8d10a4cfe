#include "base/number.h"

#include "base/text.h"

#include <ctype.h>
#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define LARGEST_WITHOUT_EXPONENT 1e15
#define SMALLEST_FOR_TWO_DECIMALS 0.05
#define ROUNDING_NOISE 1e-9

static Number from_text(const char *text)
{
    Number number;
    snprintf(number.text, sizeof number.text, "%s", text);
    return number;
}

static Number non_finite(double value)
{
    if (isnan(value))
        return from_text("NaN");
    return from_text(value > 0 ? "inf" : "-inf");
}

/* 1e-05 becomes 1e-5, and 1e+09 becomes 1e9. */
static Number with_short_exponent(Number number)
{
    char *exponent = strchr(number.text, 'e');
    if (exponent) {
        size_t room = sizeof number.text - (size_t)(exponent - number.text);
        snprintf(exponent, room, "e%ld", strtol(exponent + 1, NULL, 10));
    }
    return number;
}

Number number_exact(double value)
{
    if (isinf(value))
        return from_text(value > 0 ? "Infinity" : "-Infinity");
    if (isnan(value))
        return non_finite(value);
    Number number;
    for (int digits = DBL_DIG; digits <= DBL_DECIMAL_DIG; digits++) {
        snprintf(number.text, sizeof number.text, "%.*g", digits, value);
        if (digits == DBL_DECIMAL_DIG || strtod(number.text, NULL) == value)
            break;
    }
    return with_short_exponent(number);
}

Number number_digits(double value, int digits)
{
    if (!isfinite(value))
        return non_finite(value);
    Number number;
    snprintf(number.text, sizeof number.text, "%.*g", CLAMP(digits, 1, DBL_DECIMAL_DIG),
             value + 0.0);
    if (strstr(number.text, "e+") && fabs(value) < 1e6)
        return number_decimals(value, 0);
    return with_short_exponent(number);
}

Number number_decimals(double value, int decimals)
{
    if (!isfinite(value))
        return non_finite(value);
    Number number;
    const char *format = fabs(value) < LARGEST_WITHOUT_EXPONENT ? "%.*f" : "%.*e";
    snprintf(number.text, sizeof number.text, format, CLAMP(decimals, 0, DBL_DECIMAL_DIG), value);
    if (number.text[0] == '-' && !strpbrk(number.text, "123456789"))
        return from_text(number.text + 1);
    return with_short_exponent(number);
}

Number number_brief(double value)
{
    double size = fabs(value);
    if (size < ROUNDING_NOISE || (size >= SMALLEST_FOR_TWO_DECIMALS && size < 1e6))
        return number_decimals(value, 2);
    return number_digits(value, 3);
}

static bool fits(Number number, int width)
{
    return strlen(number.text) <= (size_t)width;
}

Number number_fit(double value, int width, double scale)
{
    bool small = scale < SMALLEST_FOR_TWO_DECIMALS && fabs(value) < SMALLEST_FOR_TWO_DECIMALS &&
                 fabs(value) > scale * ROUNDING_NOISE;
    for (int decimals = 2; decimals >= 0 && !small; decimals--) {
        Number number = number_decimals(value, decimals);
        if (fits(number, width))
            return number;
    }
    for (int digits = 3; digits >= 1; digits--) {
        Number number = number_digits(value, digits);
        if (fits(number, width))
            return number;
        snprintf(number.text, sizeof number.text, "%.*e", digits - 1, value);
        if (fits(with_short_exponent(number), width))
            return with_short_exponent(number);
    }
    if (small)
        return from_text("~0");
    return from_text(value > 0 ? ">1e99" : "-huge");
}

Number number_grouped(size_t count)
{
    char digits[24];
    int length = snprintf(digits, sizeof digits, "%zu", count);
    Number number = {{0}};
    for (int i = 0, used = 0; i < length; i++) {
        if (i > 0 && (length - i) % 3 == 0)
            number.text[used++] = ',';
        number.text[used++] = digits[i];
    }
    return number;
}

static const char *scan_word(const char *text, double *value)
{
    static const struct {
        const char *word;
        double value;
    } words[] = {{"infinity", INFINITY}, {"inf", INFINITY}, {"∞", INFINITY}, {"nan", NAN}};
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        size_t length = strlen(words[i].word);
        if (strncasecmp(text, words[i].word, length) == 0) {
            *value = words[i].value;
            return text + length;
        }
    }
    return NULL;
}

static const char *scan_unsigned(const char *text, double *value)
{
    if (!isdigit((unsigned char)text[text[0] == '.']))
        return scan_word(text, value);
    if (text[0] == '0' && (text[1] == 'x' || text[1] == 'X'))
        return NULL;
    char *end;
    *value = strtod(text, &end);
    return isinf(*value) ? NULL : end;
}

const char *number_scan(const char *text, double *value)
{
    size_t minus = *text == '-' ? 1 : 0;
    if ((unsigned char)*text >= 0x80 && text_starts_with(text, "−"))
        minus = strlen("−");
    const char *end = scan_unsigned(text + minus + (*text == '+'), value);
    if (end && minus)
        *value = -*value;
    return end;
}

bool number_parse(const char *text, double *value)
{
    const char *end = number_scan(text + strspn(text, " "), value);
    return end && !end[strspn(end, " ")];
}
