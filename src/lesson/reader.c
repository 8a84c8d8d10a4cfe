#include "lesson/reader.h"

#include "base/text.h"
#include "lesson/live_text.h"

static bool read_text(Reader *reader, const Node *node, void (*make_safe)(char *),
                      const char **text)
{
    const char *given;
    if (!node->json)
        return true;
    if (!node_string(node, &given, reader->error))
        return false;
    char *copy = pool_adopt(&reader->scenario->memory, memory_copy_text(given));
    make_safe(copy);
    *text = copy;
    return true;
}

bool read_line(Reader *reader, Node node, const char **text)
{
    return read_text(reader, &node, text_make_safe, text);
}

/* A JSON string cannot span lines, so a long text may be a list of them. */
static bool read_lines(Reader *reader, const Node *list, const char **text)
{
    Buffer joined = {0};
    bool read = true;
    for (Node item = node_first(list); read && item.json; item = node_next(list, &item)) {
        const char *line;
        read = read_text(reader, &item, text_make_safe_lines, &line);
        buffer_format(&joined, "%s%s", item.index ? "\n" : "", read ? line : "");
    }
    *text = pool_adopt(&reader->scenario->memory, buffer_take(&joined));
    return read;
}

bool read_prose(Reader *reader, Node node, const char **text)
{
    if (cJSON_IsArray(node.json) ? !read_lines(reader, &node, text)
                                 : !read_text(reader, &node, text_make_safe_lines, text))
        return false;
    return !node.json || live_text_scan(*text, &reader->scenario->references, reader->error) ||
           node_locate(&node, reader->error);
}

bool read_object(const Reader *reader, const Node *node, KeySetId keys)
{
    Names names = keys == KEYS_STEP ? reader->step_keys : key_sets[keys].keys;
    bool has_settings = keys == KEYS_SCENARIO || keys == KEYS_STEP || keys == KEYS_SOLUTION;
    for (size_t i = 0; has_settings && i < settings_options.count; i++)
        if (node_child(node, settings_options.rows[i].key).json)
            return NODE_FAIL(node, reader->error, "\"%s\" is a setting; put it inside \"%s\"",
                             settings_options.rows[i].key,
                             keys == KEYS_SCENARIO ? "settings" : "set");
    if (!node_object(node, names, reader->error))
        return false;
    for (const KeyInfo *key = names.rows; key < (const KeyInfo *)names.rows + names.count; key++)
        if (key->required && !cJSON_GetObjectItemCaseSensitive(node->json, key->name))
            return NODE_FAIL(node, reader->error, "the key \"%s\" is missing. %s", key->name,
                             key->help);
    return true;
}
