#include "formats/json_members.h"

#include <string.h>

#define SPACE " \t\r\n"

static const char *after_string(const char *at)
{
    for (at++; *at != '"'; at++)
        at += *at == '\\';
    return at + 1;
}

static const char *after_value(const char *at)
{
    for (int depth = 0; depth > 0 || !strchr(SPACE ",}", *at);) {
        depth += (*at == '[' || *at == '{') - (*at == ']' || *at == '}');
        at = *at == '"' ? after_string(at) : at + 1;
    }
    return at;
}

static JsonMember member_after(const cJSON *json, const char *at)
{
    if (!json)
        return (JsonMember){0};
    at = after_string(strchr(at, '"'));
    at += strspn(at, SPACE ":");
    return (JsonMember){json, at, (size_t)(after_value(at) - at)};
}

JsonMember json_first_member(const cJSON *object, const char *text)
{
    return member_after(object ? object->child : NULL, text);
}

JsonMember json_next_member(JsonMember member)
{
    return member_after(member.json->next, member.text + member.length);
}
