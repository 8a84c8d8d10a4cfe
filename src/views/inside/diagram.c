#include "views/inside/diagram.h"

#include "draw/plot.h"
#include "views/transformers.h"

enum { WIDEST = 84, MARGIN = 2, SUM_WIDTH = 3, NORM_WIDTH = 9, BLOCK_LINES = 3, GUESSES = 2 };
/* On a tall screen the wires have this many more lines between them, at most. */
enum { MOST_AIR = 3 };

static void draw_box(Canvas *canvas, int middle, int y, Style style, const char *name)
{
    Phrase text = phrase(" %s ", name);
    canvas_put(canvas, middle - canvas_measure(canvas, text.text) / 2, y, style, text.text);
}

static void draw_norm(Canvas *canvas, int middle, int y, size_t norm, const Tap *tap)
{
    Ink ink = plot_style(transformers_series(tap->lane)).ink;
    if (norm == tap->norm)
        draw_box(canvas, middle, y, (Style){.paper = ink, .bold = true},
                 phrase("▶norm %zu", norm + 1).text);
    else
        draw_box(canvas, middle, y, (Style){.ink = ink}, phrase("norm %zu", norm + 1).text);
}

/* x + f(norm(x)), from the fork at the left of `half` to the sum at its right. */
static void draw_half(Canvas *canvas, Rect half, int air, size_t norm, const Tap *tap)
{
    int sum = half.x + half.width - SUM_WIDTH;
    Rect path = {half.x, half.y + 1 + air, sum + 2 - half.x, 1};
    canvas_fill(canvas, (Rect){half.x, half.y + 1, 1, air}, STYLE(DIM), "│");
    canvas_fill(canvas, (Rect){sum + 1, half.y + 1, 1, air}, STYLE(DIM), "│");
    canvas_fill(canvas, path, STYLE(DIM), "─");
    canvas_put(canvas, path.x, path.y, STYLE(DIM), "└");
    canvas_put(canvas, sum + 1, path.y, STYLE(DIM), "┘");
    canvas_label(canvas, path, ALIGN_CENTRE, STYLE(DIM), " skip path ");
    canvas_put(canvas, half.x, half.y, STYLE(PLAIN), "┬");
    canvas_put(canvas, sum, half.y, BOLD(PLAIN), "(+)");
    const char *name = norm % 2 ? "MLP" : "attention";
    int name_width = canvas_measure(canvas, name) + 2;
    int wire = (sum - half.x - NORM_WIDTH - name_width) / 3;
    draw_norm(canvas, half.x + 1 + wire + NORM_WIDTH / 2, half.y, norm, tap);
    draw_box(canvas, sum - MAX(wire, 1) - (name_width + 1) / 2, half.y,
             (Style){.paper = INK_FAINT, .bold = true}, name);
}

/* The wire comes in at the top left, and leaves at the bottom left. */
static void draw_block(Canvas *canvas, Rect area, int air, size_t block, const Tap *tap)
{
    enum { LONGER_NAME = sizeof "attention" - sizeof "MLP" };
    int right = area.x + area.width - 1;
    int back = area.y + 2 * (1 + air);
    canvas_fill(canvas, (Rect){right, area.y, 1, back - area.y}, STYLE(PLAIN), "│");
    canvas_fill(canvas, (Rect){area.x, back + 1, 1, air}, STYLE(PLAIN), "│");
    for (int y = area.y; y <= back; y += back - area.y) {
        canvas_fill(canvas, (Rect){area.x, y, area.width, 1}, STYLE(PLAIN), "─");
        canvas_put(canvas, area.x, y, STYLE(PLAIN), y == area.y ? "└→" : "┌");
        canvas_put(canvas, right, y, STYLE(PLAIN), y == area.y ? "┐" : "┘");
    }
    canvas_label(canvas, (Rect){area.x, back, area.width, 1}, ALIGN_CENTRE, STYLE(DIM),
                 phrase(" out of block %zu ", block + 1).text);
    area = rect_inset(area, MARGIN);
    draw_half(canvas, rect_take_left(&area, (area.width + LONGER_NAME) / 2), air, 2 * block, tap);
    rect_take_left(&area, 1);
    draw_half(canvas, area, air, 2 * block + 1, tap);
}

static void draw_guesses(Pen *pen, const Tapped *tapped)
{
    double above = INFINITY;
    for (int place = 0; place < GUESSES; place++) {
        int best = -1;
        for (int word = 0; word < LANGUAGE_WORDS; word++)
            if (tapped->next[word] < above && (best < 0 || tapped->next[word] > tapped->next[best]))
                best = word;
        if (best < 0)
            return;
        above = tapped->next[best];
        pen_write(pen, BOLD(PLAIN), phrase(" \"%s\"", language_words[best]).text);
        pen_write(pen, STYLE(DIM), phrase(" %.0f%%", 100 * above).text);
    }
}

static void draw_head(Canvas *canvas, Rect line, size_t norm, const Tap *tap, const Tapped *tapped)
{
    Pen pen = {canvas, line};
    pen_write(&pen, STYLE(PLAIN), "└→────────────→ next word:");
    draw_norm(canvas, line.x + MARGIN + 1 + NORM_WIDTH / 2, line.y, norm, tap);
    draw_guesses(&pen, tapped);
}

void diagram_draw(Canvas *canvas, Rect area, size_t blocks, const Tap *tap, const Tapped *tapped)
{
    size_t shown = CLAMP((size_t)MAX(area.height - 2, 0) / BLOCK_LINES, 1, blocks);
    size_t first = MIN(MAX(tap->norm / 2 + 1, shown) - shown, blocks - shown);
    int air = CLAMP((area.height - 2) / (BLOCK_LINES * (int)blocks) - 1, 0, MOST_AIR);
    int lines = BLOCK_LINES * (1 + air);
    area = rect_centre(area, WIDEST, 2 + lines * (int)shown);
    Rect top = rect_take_top(&area, 1);
    canvas_label(canvas, rect_take_right(&top, first ? (int)sizeof "after 1 blocks" : 0),
                 ALIGN_RIGHT, STYLE(DIM), phrase("after %zu block%s", first, plural(first)).text);
    canvas_label(canvas, top, ALIGN_LEFT, BOLD(PLAIN), sentence_spell(&tap->sentence).text);
    for (size_t block = first; block < first + shown; block++)
        draw_block(canvas, rect_take_top(&area, lines), air, block, tap);
    size_t left = blocks - first - shown;
    if (left)
        canvas_label(canvas, area, ALIGN_LEFT, STYLE(DIM),
                     phrase("└→ %zu more block%s", left, plural(left)).text);
    else
        draw_head(canvas, area, 2 * blocks, tap, tapped);
}
