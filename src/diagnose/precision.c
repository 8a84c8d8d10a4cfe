#include "diagnose/precision.h"

#include "base/number.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>

enum {
    MOST_VALUES_SAMPLED = 2048,
    FEWEST_DECIMALS = 1,
    FEWEST_DIGITS = 2,
    WHOLE_NUMBER_DECIMALS = 3,
    SHORT_FRACTION_BITS = 5
};

static int digits_needed(double value)
{
    int digits = 1;
    while (digits < DBL_DECIMAL_DIG && fabs(value) >= 1e6 &&
           strtod(number_digits(value, digits).text, NULL) != value)
        digits++;
    for (; digits < DBL_DECIMAL_DIG && fabs(value) < 1e6; digits++)
        if (strtod(phrase("%.*e", digits - 1, value).text, NULL) == value)
            break;
    return digits;
}

static int exponent_of(double value)
{
    return (int)floor(log10(fabs(value)));
}

/* Values such as 0, 1 and 2.5 fit every format, and are evidence of none. */
static bool all_fit(const double *values, size_t count, Dtype dtype)
{
    bool has_long_fraction = false;
    for (size_t i = 0; i < count; i++) {
        if (!isfinite(values[i]))
            continue;
        if (dtype_round(dtype, values[i]) != values[i])
            return false;
        has_long_fraction = has_long_fraction || ldexp(values[i], SHORT_FRACTION_BITS) !=
                                                     floor(ldexp(values[i], SHORT_FRACTION_BITS));
    }
    return has_long_fraction;
}

Precision precision_of(const double *values, size_t count, Dtype stated, bool binary)
{
    Precision precision = {.dtype = stated};
    for (Dtype dtype = stated + 1; dtype < DTYPE_COUNT; dtype++)
        if (all_fit(values, count, dtype))
            precision.dtype = dtype;
    size_t sampled = MIN(count, MOST_VALUES_SAMPLED);
    for (size_t i = 0; i < sampled; i++) {
        double value = values[(size_t)((double)i / (double)sampled * (double)count)];
        if (value == 0 || !isfinite(value))
            continue;
        int digits = digits_needed(value);
        precision.digits = MAX(precision.digits, digits);
        precision.decimals = MAX(precision.decimals, digits - 1 - exponent_of(value));
    }
    bool whole = precision.decimals < FEWEST_DECIMALS;
    precision.printed =
        precision.digits < DBL_DIG && !(binary && (whole || precision.dtype != DTYPE_FP64));
    if (whole)
        precision = (Precision){precision.dtype, precision.printed, WHOLE_NUMBER_DECIMALS, DBL_DIG};
    precision.digits = MAX(precision.digits, FEWEST_DIGITS);
    /* Numbers printed with so few digits were most likely computed in fp32. */
    if (precision.printed && precision.dtype == DTYPE_FP64 && precision.digits <= FLT_DECIMAL_DIG)
        precision.dtype = DTYPE_FP32;
    return precision;
}

double precision_printing_error(const Precision *precision, double value)
{
    if (!precision->printed)
        return 0;
    int last_place = -precision->decimals;
    if (value != 0 && isfinite(value))
        last_place = MAX(last_place, exponent_of(value) + 1 - precision->digits);
    return 0.5 * pow(10, last_place);
}

bool precision_rounds_to(const Precision *precision, double exact, double shown)
{
    return fabs(dtype_round(precision->dtype, exact) - shown) <=
           1.01 * precision_printing_error(precision, shown);
}

Phrase precision_describe(const Precision *precision)
{
    if (!precision->printed)
        return phrase("%s", dtypes[precision->dtype].name);
    if (precision->decimals <= precision->digits)
        return phrase("%d printed decimal%s", precision->decimals,
                      plural((size_t)precision->decimals));
    return phrase("%d printed digits", precision->digits);
}
