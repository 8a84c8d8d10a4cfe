#include "formats/array.h"

#include "base/number.h"

#include <stdlib.h>

const char *const missing_names[2] = {"drop", "nan"};

bool array_allocate(Array *array, Dims dims, Error *error)
{
    if (!dims_check(dims, error))
        return false;
    array->dims = dims;
    array->count = dims_count(dims);
    array->capacity = array->count;
    array->values = memory_try(array->count, sizeof(double), error);
    return array->values != NULL;
}

bool array_append(Array *array, double value, Error *error)
{
    if (array->count == SHAPE_MAX_VALUES)
        return FAIL(error, "is past the limit of 2^27 (%s) values; use a slice of it",
                    number_grouped(SHAPE_MAX_VALUES).text);
    if (array->count == array->capacity) {
        size_t capacity = MAX(2 * array->capacity, 64);
        double *grown = realloc(array->values, capacity * sizeof(double));
        if (!grown)
            return FAIL(error, "out of memory after %s values", number_grouped(array->count).text);
        array->values = grown;
        array->capacity = capacity;
    }
    array->values[array->count++] = value;
    return true;
}

bool array_arrange(Array *array, const Shape *shape, Error *error)
{
    if (shape_is_in_grid_order(shape))
        return true;
    double *grid = memory_try(array->count, sizeof(double), error);
    if (!grid)
        return false;
    shape_to_grid_order(shape, array->values, grid);
    free(array->values);
    array->values = grid;
    return true;
}

void array_free(Array *array)
{
    free(array->values);
    pool_free(&array->label_memory);
    *array = (Array){0};
}
