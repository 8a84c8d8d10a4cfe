#include "stored_screens.h"

#include "base/output.h"

#include <stdlib.h>
#include <string.h>

#define UNDERLINE "\u0332"

/* Each names the inks from its own to the next. */
static const struct {
    Ink first;
    const char *name, *letters, *bold;
} roles[] = {
    {INK_PLAIN, "plain", ".", "P"},
    {INK_DIM, "dim", "d", "D"},
    {INK_FAINT, "faint", "f", "F"},
    {INK_ACCENT, "accent", "a", "A"},
    {INK_GOOD, "good", "g", "G"},
    {INK_WARN, "warn", "w", "W"},
    {INK_MEAN, "mean", "m", "M"},
    {INK_SPREAD, "spread", "s", "S"},
    {INK_PARAMETER, "parameter", "b", "B"},
    {INK_MOVED, "moved", "v", "V"},
    {INK_SET, "set", "e", "E"},
    {INK_CURSOR, "cursor", "c", "C"},
    {INK_SERIES, "series", "hijk", "HIJK"},
    {INK_TINT, "tints", "noqrtuxy", "NOQRTUXY"},
    {INK_HEAT, "heat", "0123456789+", "0123456789+"},
    {INK_GREY, "greys", "_,:;-~=^!?*%&$#@", "_,:;-~=^!?*%&$#@"},
};

static size_t role_of(Ink ink)
{
    size_t role = COUNT_OF(roles) - 1;
    while (roles[role].first > ink)
        role--;
    return role;
}

static void end_line(Buffer *text)
{
    while (text->length && text->bytes[text->length - 1] == ' ')
        text->length--;
    buffer_add(text, "\n");
}

static Ink role_shown(const Glyph *glyph, bool paper)
{
    if (paper)
        return glyph->style.paper;
    return *glyph->text == ' ' ? INK_PLAIN : glyph->style.ink;
}

static void add_role(Buffer *text, const Glyph *glyph, bool paper)
{
    Ink ink = role_shown(glyph, paper);
    size_t role = role_of(ink);
    const char *letters = glyph->style.bold && !paper ? roles[role].bold : roles[role].letters;
    bool blank = paper ? ink == INK_PLAIN : *glyph->text == ' ';
    buffer_format(text, "%c%s", blank ? ' ' : letters[ink - roles[role].first],
                  glyph->style.underline && !paper ? UNDERLINE : "");
}

static void add_roles(Buffer *text, const Canvas *canvas, bool paper)
{
    bool used[COUNT_OF(roles)] = {0};
    for (int i = 0; i < canvas->width * canvas->height; i++)
        used[role_of(role_shown(&canvas->glyphs[i], paper))] = true;
    buffer_add(text, paper ? "-- paper:" : "-- ink (capitals are bold):");
    for (size_t role = paper; role < COUNT_OF(roles); role++)
        if (used[role])
            buffer_format(text, "  %s %s", roles[role].letters, roles[role].name);
    end_line(text);
    for (int y = 0; y < canvas->height; y++) {
        for (int x = 0; x < canvas->width; x++)
            add_role(text, canvas_at(canvas, x, y), paper);
        end_line(text);
    }
}

void stored_screens_add(Buffer *text, const char *title, const Canvas *canvas)
{
    buffer_format(text, "== %s, %d×%d\n", title, canvas->width, canvas->height);
    for (int y = 0; y < canvas->height; y++) {
        for (int x = 0; x < canvas->width; x++)
            buffer_add(text, canvas_at(canvas, x, y)->text);
        end_line(text);
    }
    /* Its characters are all that such a screen adds to the others. */
    if (canvas->colours == COLOURS_NONE)
        return;
    add_roles(text, canvas, false);
    add_roles(text, canvas, true);
}

static bool matches_file(const char *path, const char *text)
{
    FILE *file = fopen(path, "r");
    char *stored = NULL;
    size_t capacity = 0;
    size_t line = 1;
    ssize_t length = 0;
    while (file && (length = getline(&stored, &capacity, file)) > 0 &&
           strncmp(stored, text, (size_t)length) == 0) {
        text += length;
        line++;
    }
    bool same = file && length <= 0 && !*text;
    if (!same)
        fprintf(stderr,
                "%s:%zu differs; 'make screens' stores the new one\nstored: %sdrawn:  %.*s\n", path,
                line, length > 0 ? stored : "nothing\n", (int)strcspn(text, "\n"), text);
    free(stored);
    if (file)
        fclose(file);
    return same;
}

bool stored_screens_match(const char *name, Buffer *text)
{
    Phrase path = phrase("tests/screens/%s.txt", name);
    Error error;
    bool same = getenv("NORMLAB_STORE_SCREENS")
                    ? output_write_text(path.text, OUTPUT_REPLACE, buffer_text(text), &error)
                    : matches_file(path.text, buffer_text(text));
    buffer_free(text);
    /* `make blanking` wants to know only whether any screen differs. */
    if (!same && getenv("NORMLAB_BLANKED"))
        _Exit(1);
    return same;
}
