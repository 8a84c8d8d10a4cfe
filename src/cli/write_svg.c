#include "app/frame.h"
#include "cli/writers.h"
#include "draw/theme.h"

#include <string.h>

enum {
    COLUMNS = 80,
    CELL_WIDTH = 12,
    CELL_HEIGHT = 24,
    FONT_SIZE = 20,
    BASELINE = 18,
    MARGIN = 12
};
enum { DARK_PAPER = 0x181818, DARK_INK = 0xE4E4E4, LIGHT_PAPER = 0xFFFFFF, LIGHT_INK = 0x1C1C1C };

/* A word of ASCII is one piece of text; anything else is placed alone, as fonts differ on it. */
static void write_words(FILE *stream, const Canvas *canvas, int y, Range run, int ink)
{
    for (int x = (int)run.begin; x < (int)run.end;) {
        const Glyph *glyph = canvas_at(canvas, x, y);
        if (!*glyph->text || *glyph->text == ' ') {
            x++;
            continue;
        }
        int end = x + 1;
        while (!glyph->text[1] && end < (int)run.end && glyph[end - x].text[0] > ' ' &&
               !glyph[end - x].text[1])
            end++;
        fprintf(stream, "<text x=\"%d\" y=\"%d\" fill=\"#%06x\"%s%s>", x * CELL_WIDTH,
                y * CELL_HEIGHT + BASELINE, (unsigned)ink,
                glyph->style.bold ? " font-weight=\"bold\"" : "",
                glyph->style.underline ? " text-decoration=\"underline\"" : "");
        for (; x < end; x++, glyph++) {
            if (strchr("<>&\"'", *glyph->text))
                fprintf(stream, "&#%d;", *glyph->text);
            else
                fputs(glyph->text, stream);
        }
        fputs("</text>\n", stream);
    }
}

static void write_canvas(FILE *stream, const Canvas *canvas, ThemeId theme)
{
    int width = canvas->width * CELL_WIDTH + 2 * MARGIN;
    int height = canvas->height * CELL_HEIGHT + 2 * MARGIN;
    bool light = theme == THEME_LIGHT;
    fprintf(stream,
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%d\" viewBox=\"0 0 %d "
            "%d\" font-family=\"DejaVu Sans Mono, Menlo, Consolas, monospace\" font-size=\"%d\">\n",
            width, height, width, height, FONT_SIZE);
    fprintf(
        stream,
        "<rect width=\"%d\" height=\"%d\" fill=\"#%06x\"/>\n<g transform=\"translate(%d %d)\">\n",
        width, height, light ? (unsigned)LIGHT_PAPER : (unsigned)DARK_PAPER, MARGIN, MARGIN);
    for (int y = 0; y < canvas->height; y++) {
        for (int x = 0, end = 0; x < canvas->width; x = end) {
            Style style = canvas_at(canvas, x, y)->style;
            while (end < canvas->width && style_equal(style, canvas_at(canvas, end, y)->style))
                end++;
            Paint paint = theme_paint(theme, COLOURS_256, style);
            if (paint.background != COLOUR_DEFAULT)
                fprintf(stream,
                        "<rect x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\" fill=\"#%06x\"/>\n",
                        x * CELL_WIDTH, y * CELL_HEIGHT, (end - x) * CELL_WIDTH, CELL_HEIGHT,
                        (unsigned)theme_rgb(paint.background));
            int plain = light ? LIGHT_INK : DARK_INK;
            write_words(stream, canvas, y, (Range){(size_t)x, (size_t)end},
                        paint.text == COLOUR_DEFAULT ? plain : theme_rgb(paint.text));
        }
    }
    fputs("</g>\n</svg>\n", stream);
}

/* A slide is the lecture screen of the real app, revealed, and with its race run to the end. */
bool write_svg(FILE *stream, const void *context, Error *error)
{
    const Printing *printing = context;
    /* The app frees what it is given, so it gets a copy that owns nothing. */
    Scenario *borrowed = memory_small(1, sizeof *borrowed);
    *borrowed = *printing->scenario;
    borrowed->memory = (Pool){0};
    borrowed->files = (Stamps){0};
    borrowed->step_count = printing->opening->step;
    App *app = app_open(borrowed, printing->opening,
                        (Preferences){.presenting = true, .still = true, .sandboxed = true}, error);
    if (!app)
        return false;
    app->session.tutor.asking = false;
    if (!app_settle(app, error)) {
        app_close(app);
        return false;
    }
    while (app_advance(app, 0))
        continue;
    Canvas canvas = {.width = COLUMNS};
    canvas_resize(&canvas, COLUMNS, frame_slide_height(&canvas, app));
    frame_draw_slide(&canvas, app);
    write_canvas(stream, &canvas, printing->theme);
    canvas_free(&canvas);
    app_close(app);
    return true;
}
