/* Numbers as text and back. No spelling here shows a negative zero, except number_exact. */
#ifndef NORMLAB_BASE_NUMBER_H
#define NORMLAB_BASE_NUMBER_H

#include "base/common.h"

/* Returned by value, so `number_brief(x).text` can be an argument. */
typedef struct {
    char text[40];
} Number;

/* The fewest digits that read back to the same double; NaN, Infinity or -Infinity otherwise. */
Number number_exact(double value);
/* At most `digits` significant digits, without trailing zeros: 397500, 0.25, 1e-5. */
Number number_digits(double value, int digits);
/* Exactly `decimals` decimals, or an exponent for a huge value. */
Number number_decimals(double value, int decimals);
/* For prose: two decimals where that says enough, and three digits where it does not. */
Number number_brief(double value);
/* For tables: at most `width` (5 or more) characters. `scale` is the size of the neighbouring
 * values. It tells a small number, which needs its digits, from rounding noise around zero. */
Number number_fit(double value, int width, double scale);
/* With thousands separators: 1,024. */
Number number_grouped(size_t count);

/* Reads a decimal number, nan or inf at `text` and returns its end. NULL if there is none, or if
 * it is too large for a double. A typographic minus sign counts as a minus. */
const char *number_scan(const char *text, double *value);
/* The same for a whole string; spaces around the number are allowed. */
bool number_parse(const char *text, double *value);

#endif
