#include "formats/binary.h"

#include "base/number.h"

#include <string.h>

enum { CHUNK_BYTES = 1 << 16 };

uint64_t binary_little_endian(const void *bytes, size_t size)
{
    uint64_t bits = 0;
    for (size_t i = 0; i < size; i++)
        bits |= (uint64_t)((const unsigned char *)bytes)[i] << 8 * i;
    return bits;
}

static double float_from_bits(uint32_t bits)
{
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

static double decode(ItemType type, uint64_t bits)
{
    uint64_t sign = (uint64_t)1 << (8 * type.size - 1);
    if (type.kind == ITEM_UNSIGNED || (type.kind == ITEM_SIGNED && !(bits & sign)))
        return (double)bits;
    if (type.kind == ITEM_SIGNED)
        return -(double)((~bits & (sign - 1)) + 1);
    if (type.kind == ITEM_BFLOAT)
        return float_from_bits((uint32_t)bits << 16);
    if (type.size == sizeof(uint16_t))
        return fp16_to_double((uint16_t)bits);
    if (type.size == sizeof(float))
        return float_from_bits((uint32_t)bits);
    double value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

static bool is_native(ItemType type)
{
    return type.kind == ITEM_FLOAT && type.big_endian == (__BYTE_ORDER__ == __ORDER_BIG_ENDIAN__);
}

static void decode_chunk(ItemType type, const unsigned char *bytes, size_t count, double *values)
{
    if (is_native(type) && type.size == sizeof(float)) {
        for (size_t i = 0; i < count; i++) {
            float value;
            memcpy(&value, bytes + i * sizeof value, sizeof value);
            values[i] = value;
        }
        return;
    }
    for (size_t i = 0; i < count; i++) {
        uint64_t bits = binary_little_endian(bytes + i * type.size, type.size);
        values[i] =
            decode(type, type.big_endian ? __builtin_bswap64(bits) >> (64 - 8 * type.size) : bits);
    }
}

static Dtype dtype_of(ItemType type)
{
    if (type.kind == ITEM_BFLOAT)
        return DTYPE_BF16;
    if (type.kind != ITEM_FLOAT || type.size == sizeof(double))
        return DTYPE_FP64;
    return type.size == sizeof(float) ? DTYPE_FP32 : DTYPE_FP16;
}

bool binary_read(Source *source, ItemType type, Dims dims, Array *array, Error *error)
{
    if (!dims_check(dims, error))
        return false;
    size_t needed = dims_count(dims) * type.size;
    uint64_t left = source->size - MIN(source->position, source->size);
    if (source->size_known && left < needed)
        return FAIL(error,
                    "is truncated, or its header is wrong: the shape %s needs %s bytes of data, "
                    "but only %s follow; save or copy it again",
                    dims_describe(dims).text, number_grouped(needed).text,
                    number_grouped((size_t)left).text);
    if (!array_allocate(array, dims, error))
        return false;
    array->binary = true;
    array->dtype = dtype_of(type);
    if (is_native(type) && type.size == sizeof(double))
        return source_read(source, array->values, needed, error);
    for (size_t done = 0; done < array->count;) {
        unsigned char chunk[CHUNK_BYTES];
        size_t count = MIN(array->count - done, CHUNK_BYTES / type.size);
        if (!source_read(source, chunk, count * type.size, error))
            return false;
        decode_chunk(type, chunk, count, array->values + done);
        done += count;
    }
    return true;
}
