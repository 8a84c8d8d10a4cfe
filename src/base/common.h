/* The few small things that every module uses. */
#ifndef NORMLAB_BASE_COMMON_H
#define NORMLAB_BASE_COMMON_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))
#define CLAMP(value, low, high) MAX(low, MIN(value, high))
#define PRINTF_LIKE(format_at) __attribute__((format(printf, format_at, (format_at) + 1)))

typedef struct {
    size_t row, column;
} Cell;

/* The indexes from begin up to, but not including, end. */
typedef struct {
    size_t begin, end;
} Range;

static inline size_t range_length(Range range)
{
    return range.end - range.begin;
}

static inline bool range_has(Range range, size_t index)
{
    return index >= range.begin && index < range.end;
}

/* One of `parts` contiguous pieces of 0…total, the larger pieces first. */
static inline Range range_part(size_t total, size_t parts, size_t part)
{
    size_t size = total / parts;
    size_t larger = total % parts;
    size_t begin = part * size + MIN(part, larger);
    return (Range){begin, begin + size + (part < larger)};
}

/* Up to `length` indexes of 0…total, with `centre` as near their middle as the ends allow. */
static inline Range range_around(size_t centre, size_t length, size_t total)
{
    length = MIN(length, total);
    size_t begin = MIN(centre - MIN(centre, length / 2), total - length);
    return (Range){begin, begin + length};
}

static inline const char *plural(size_t count)
{
    return count == 1 ? "" : "s";
}

#endif
