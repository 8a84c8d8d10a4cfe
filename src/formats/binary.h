/* Packed numbers, as .npy and safetensors files hold them. */
#ifndef NORMLAB_FORMATS_BINARY_H
#define NORMLAB_FORMATS_BINARY_H

#include "formats/array.h"

typedef enum { ITEM_FLOAT, ITEM_BFLOAT, ITEM_SIGNED, ITEM_UNSIGNED } ItemKind;

typedef struct {
    ItemKind kind;
    size_t size; /* 1, 2, 4 or 8 bytes; a float has at least 2 */
    bool big_endian;
} ItemType;

uint64_t binary_little_endian(const void *bytes, size_t size);
/* Reads the items that come next in the source. A file too short for the shape is refused before
 * anything is allocated. */
bool binary_read(Source *source, ItemType type, Dims dims, Array *array, Error *error);

#endif
