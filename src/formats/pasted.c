#include "formats/pasted.h"

#include "base/number.h"
#include "base/text.h"
#include "formats/json.h"
#include "formats/node.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#define SPACE " \t\r\n"
#define NAME_CHARACTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_."

typedef struct {
    const char *text, *at;
    Array *array;
    Error *error;
} Reader;

#define REJECT(reader, spot, ...) FAIL_IN_TEXT((reader)->error, (reader)->text, spot, __VA_ARGS__)

/* Past "name(", or else where it started. */
static const char *skip_call(const char *at)
{
    size_t length = strspn(at, NAME_CHARACTERS);
    return isalpha((unsigned char)*at) && at[length] == '(' ? at + length + 1 : at;
}

/* Past what a prompt or a notebook prints before the array. */
static const char *skip_preamble(const char *at)
{
    static const char *const whole_lines[] = {
        ">>>", "In [", "#", "Parameter containing:", "<tf.Tensor:", "```"};
    for (size_t i = 0; i < COUNT_OF(whole_lines); i++) {
        at += strspn(at, SPACE);
        if (text_starts_with(at, whole_lines[i])) {
            at += strcspn(at, "\n");
            i = SIZE_MAX; /* start the list again */
        }
    }
    size_t name = strspn(at, NAME_CHARACTERS " ");
    if (text_starts_with(at, "Out[") && strchr(at, ':'))
        at = strchr(at, ':') + 1;
    else if (at[name] == '=')
        at += name + 1;
    at = skip_call(at + strspn(at, SPACE));
    return at + strspn(at, SPACE);
}

bool pasted_recognize(const Source *source, const char *preview)
{
    if (!preview)
        return false;
    const char *start = skip_preamble(preview);
    if (*start != '[')
        return text_has_extension(source->name, ".json") || text_starts_with(preview, "tensor(");
    /* A table's header may start with a bracket too: "[mm],[kg]". */
    const char *first = skip_call(start + 1 + strspn(start + 1, SPACE));
    double value;
    return !isalpha((unsigned char)*first) || number_scan(first, &value) ||
           text_has_extension(source->name, ".json");
}

static bool read_value(Reader *reader)
{
    const char *start = skip_call(reader->at); /* np.float32(1.5) */
    const char *closer = start == reader->at ? "" : ")";
    if (*start == '"' && !*closer) {
        closer = "\"";
        start++;
    }
    double value;
    const char *end = number_scan(start, &value);
    if (!end || !text_starts_with(end, closer) || !strchr(SPACE ",]", end[strlen(closer)])) {
        int length = (int)CLAMP(strcspn(reader->at, SPACE ",]"), 1, 24);
        return REJECT(reader, reader->at, "expected a number, not '%.*s'", length, reader->at);
    }
    reader->at = end + strlen(closer);
    return array_append(reader->array, value, reader->error);
}

static bool read_list(Reader *reader, int depth);

static bool read_item(Reader *reader, int depth)
{
    if (text_starts_with(reader->at, "...") || text_starts_with(reader->at, "…"))
        return REJECT(
            reader, reader->at,
            "Python left values out here (...); save the tensor with np.save, or print it whole: "
            "torch.set_printoptions(profile=\"full\"), np.set_printoptions(threshold=sys.maxsize)");
    if (*reader->at == ',')
        return REJECT(reader, reader->at, "a value is missing before this comma");
    if (depth == reader->array->dims.rank)
        return read_value(reader);
    return *reader->at == '[' ? read_list(reader, depth)
                              : REJECT(reader, reader->at, "expected '[', as in the rows before");
}

static bool read_list(Reader *reader, int depth)
{
    const char *open = reader->at++;
    size_t count = 0;
    for (reader->at += strspn(reader->at, SPACE); *reader->at != ']'; count++) {
        if (!*reader->at)
            return REJECT(reader, open, "the text ends before this '[' is closed; copy all of it");
        if (!read_item(reader, depth + 1))
            return false;
        reader->at += strspn(reader->at, SPACE);
        reader->at += *reader->at == ',';
        reader->at += strspn(reader->at, SPACE);
    }
    reader->at++;
    size_t *expected = &reader->array->dims.size[depth];
    if (count == 0)
        return REJECT(reader, open, "this list holds no values");
    if (*expected && count != *expected)
        return REJECT(reader, open, "this list has %zu item%s, but the first one has %zu", count,
                      plural(count), *expected);
    *expected = count;
    return true;
}

/* What follows the array: ", dtype=torch.float16, grad_fn=<…>)". */
static bool read_tail(const Reader *reader)
{
    const char *named = strstr(reader->at, "dtype=");
    for (int dtype = 0; named && dtype < DTYPE_COUNT; dtype++)
        if (strstr(named, dtypes[dtype].torch_name))
            reader->array->dtype = (Dtype)dtype;
    for (const char *at = reader->at; *at; at += *at == '\n') {
        at += strspn(at, " \t,");
        double value;
        if (*skip_call(at) == '[' || *at == ']' || number_scan(at, &value))
            return REJECT(reader, at,
                          "more follows the end of the array; keep one array to a file");
        at += strcspn(at, "\n");
    }
    return true;
}

static bool read_printed(const char *text, Array *array, Error *error)
{
    Reader reader = {.text = text, .at = skip_preamble(text), .array = array, .error = error};
    for (const char *at = reader.at; *at == '['; at += 1 + strspn(at + 1, SPACE))
        if (array->dims.rank++ == SHAPE_MAX_RANK)
            return REJECT(&reader, at, SHAPE_TOO_MANY_AXES);
    if (array->dims.rank == 0)
        return REJECT(&reader, reader.at,
                      "expected a list in square brackets, or a scenario in curly ones");
    return read_list(&reader, 0) && read_tail(&reader);
}

bool pasted_read(Source *source, const ReadOptions *options, Array *array, Error *error)
{
    (void)options;
    char *text = source_read_text(source, json_limit, error);
    if (!text)
        return false;
    cJSON *json = json_parse(text, error);
    Node data = node_root(json, "data");
    data.origin = json_place_first(text);
    bool read = false;
    if (json)
        read = node_array(&data, array, error);
    else if (!text_has_extension(source->name, ".json") && strspn(text, "[") <= JSON_MAX_DEPTH)
        read = read_printed(text, array, error);
    cJSON_Delete(json);
    free(text);
    return read;
}
