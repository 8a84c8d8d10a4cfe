#include "base/phrase.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

/* Text that does not fit ends in an ellipsis, and never in a part of a character. */
__attribute__((format(printf, 3, 0))) static void write_from(Phrase *to, size_t offset,
                                                             const char *format, va_list arguments)
{
    size_t room = sizeof to->text - offset;
    if (vsnprintf(to->text + offset, room, format, arguments) < (int)room)
        return;
    size_t end = sizeof to->text - sizeof "…";
    while (end > 0 && (to->text[end] & 0xC0) == 0x80)
        end--;
    memcpy(to->text + end, "…", sizeof "…");
}

Phrase phrase(const char *format, ...)
{
    Phrase made;
    va_list arguments;
    va_start(arguments, format);
    write_from(&made, 0, format, arguments);
    va_end(arguments);
    return made;
}

void phrase_add(Phrase *to, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    write_from(to, strlen(to->text), format, arguments);
    va_end(arguments);
}

const char *list_separator(size_t index, size_t count)
{
    if (index == 0)
        return "";
    return index + 1 == count ? " or " : ", ";
}
