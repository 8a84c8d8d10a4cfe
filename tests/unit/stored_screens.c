#include "stored_screens.h"

#include "base/output.h"

#include <stdlib.h>
#include <string.h>

#define UNDERLINE "\u0332"

/* In the order of Ink. */
static const struct {
    const char *name, *letter, *bold;
} roles[] = {
    {"plain", ".", "P"},    {"dim", "d", "D"},      {"accent", "a", "A"},   {"good", "g", "G"},
    {"warn", "w", "W"},     {"mean", "m", "M"},     {"spread", "s", "S"},   {"selected", "x", "X"},
    {"NaN", "n", "N"},      {"series 1", "h", "H"}, {"series 2", "i", "I"}, {"series 3", "j", "J"},
    {"series 4", "k", "K"}, {"heat -3", "b", "B"},  {"heat -2", "c", "C"},  {"heat -1", "e", "E"},
    {"heat 0", "o", "O"},   {"heat 1", "r", "R"},   {"heat 2", "t", "T"},   {"heat 3", "u", "U"},
    {"lit -3", "δ", "Δ"},   {"lit -2", "θ", "Θ"},   {"lit -1", "λ", "Λ"},   {"lit 0", "ξ", "Ξ"},
    {"lit 1", "π", "Π"},    {"lit 2", "φ", "Φ"},    {"lit 3", "ψ", "Ψ"},
};
_Static_assert(COUNT_OF(roles) == INK_COUNT, "every ink needs a letter");

static void end_line(Buffer *text)
{
    while (text->length && text->bytes[text->length - 1] == ' ')
        text->length--;
    buffer_add(text, "\n");
}

static void add_role(Buffer *text, const Glyph *glyph)
{
    Style style = glyph->style;
    if (*glyph->text == ' ' && style.ink == INK_PLAIN && !style.underline)
        buffer_add(text, " ");
    else
        buffer_format(text, "%s%s", style.bold ? roles[style.ink].bold : roles[style.ink].letter,
                      style.underline ? UNDERLINE : "");
}

void stored_screens_add(Buffer *text, const char *title, const Canvas *canvas)
{
    bool used[INK_COUNT] = {0};
    buffer_format(text, "== %s, %d×%d\n", title, canvas->width, canvas->height);
    for (int y = 0; y < canvas->height; y++) {
        for (int x = 0; x < canvas->width; x++) {
            buffer_add(text, canvas_at(canvas, x, y)->text);
            used[canvas_at(canvas, x, y)->style.ink] = true;
        }
        end_line(text);
    }
    buffer_add(text, "-- roles (capitals are bold):");
    for (Ink ink = 0; ink < INK_COUNT; ink++)
        if (used[ink])
            buffer_format(text, "  %s %s", roles[ink].letter, roles[ink].name);
    end_line(text);
    for (int y = 0; y < canvas->height; y++) {
        for (int x = 0; x < canvas->width; x++)
            add_role(text, canvas_at(canvas, x, y));
        end_line(text);
    }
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
    return same;
}
