/* The arithmetic in a lesson's {…} and `expect`: references, numbers and lists, + - * /, and a few
 * functions. A single number combines with every element of a list. */
#ifndef NORMLAB_LESSON_EXPRESSION_H
#define NORMLAB_LESSON_EXPRESSION_H

#include "lesson/reference.h"

/* Reads one expression at *cursor and advances. Free the value whether or not this succeeds. */
bool expression_read(const char **cursor, const Context *context, Value *value, Error *error);
/* The same for a whole string. */
bool expression_evaluate(const char *text, const Context *context, Value *value, Error *error);
/* Checks that two values can be paired off, and gives the number of pairs. */
bool expression_pair(const Value *a, const Value *b, size_t *count, Error *error);

static inline double value_at(const Value *value, size_t index)
{
    return value->at[value->count == 1 ? 0 : index];
}

#endif
