#include "views/inside/later_word.h"

#include "draw/plot.h"
#include "views/transformers.h"

enum { WORD_WIDTH = 9, WIDEST = 100, HEAD_LINES = 2, TALL_ROW = 3 };

static const struct {
    size_t lane;
    Mode mode;
} columns[LATER_WORD_COLUMNS] = {
    {0, MODE_EVAL}, {1, MODE_EVAL}, {2, MODE_EVAL}, {2, MODE_TRAIN}, {3, MODE_EVAL}};

bool later_word_measure(LaterWord *test, const RaceOutcome *outcome, const Tap *tap, size_t row,
                        Error *error)
{
    *test = (LaterWord){*tap, *tap, row};
    tap_swap_word(&test->after, row);
    for (size_t column = 0; column < LATER_WORD_COLUMNS; column++) {
        test->before.lane = columns[column].lane;
        if (!tap_vary(outcome->learnt[columns[column].lane], &test->before, columns[column].mode,
                      row, test->moved[column], error))
            return false;
    }
    return true;
}

/* An earlier row that moves is the trouble, however little it does. */
static void draw_cell(Canvas *canvas, Rect cell, double moved, bool is_earlier)
{
    Rect middle = rect_centre(cell, cell.width, 1);
    if (moved == 0 || !isfinite(moved)) {
        canvas_label(canvas, middle, ALIGN_CENTRE, STYLE(DIM), moved == 0 ? "still" : "blew up");
        return;
    }
    Style style = is_earlier ? (Style){.paper = INK_MOVED, .bold = true} : STYLE(PLAIN);
    canvas_fill(canvas, cell, style, " ");
    canvas_label(canvas, middle, ALIGN_CENTRE, style,
                 phrase("%s%s", moved < 0.005 ? "<0.01" : number_decimals(moved, 2).text,
                        is_earlier ? "•" : " ")
                     .text);
}

static void draw_column(Canvas *canvas, Rect area, const LaterWord *test, size_t column, Range rows)
{
    size_t lane = columns[column].lane;
    Racer racer = tap_racer(lane);
    bool has_room = canvas_measure(canvas, norms[NORM_BATCH].title) <= area.width;
    const char *title = has_room ? norms[racer.norm].title : norms[racer.norm].short_title;
    const char *mode = columns[column].mode == MODE_EVAL ? "eval" : "train";
    const char *below = norms[racer.norm].keeps_running ? mode : "";
    Style style = plot_style(transformers_series(lane));
    if (racer.over == OVER_SAMPLE) {
        title = "Wrong";
        below = "axis";
    }
    canvas_label(canvas, rect_take_top(&area, 1), ALIGN_CENTRE, style, title);
    canvas_label(canvas, rect_take_top(&area, 1), ALIGN_CENTRE, style, below);
    int pitch = area.height / (int)range_length(rows);
    for (size_t row = rows.begin; row < rows.end; row++)
        draw_cell(canvas, rect_take_top(&area, pitch), test->moved[column][row], row < test->row);
}

void later_word_draw(Canvas *canvas, Rect area, const LaterWord *test)
{
    Pen pen = {canvas, rect_take_top(&area, 1)};
    if (test->after.sentence.words[test->row - 1] == test->before.sentence.words[test->row - 1]) {
        pen_write(&pen, STYLE(PLAIN),
                  phrase("No other word could stand for \"%s\": ↑ or ↓ chooses another.",
                         tap_row_name(&test->before, test->row))
                      .text);
        return;
    }
    pen_write(&pen, BOLD(PLAIN),
              phrase("%s → %s", tap_row_name(&test->before, test->row),
                     tap_row_name(&test->after, test->row))
                  .text);
    pen_write(&pen, STYLE(PLAIN),
              phrase(": how far each row moves after norm %zu", test->before.norm + 1).text);
    size_t all = tap_rows(&test->before);
    size_t shown = CLAMP((size_t)MAX(area.height - HEAD_LINES, 0), 1, all);
    size_t first = MAX(test->row + 1, shown) - shown;
    Range rows = {first, first + shown};
    int pitch = area.height >= HEAD_LINES + TALL_ROW * (int)all ? TALL_ROW : 1;
    area = rect_centre(area, WIDEST, HEAD_LINES + pitch * (int)shown);
    Rect words = rect_take_left(&area, WORD_WIDTH);
    rect_take_top(&words, HEAD_LINES);
    for (size_t row = rows.begin; row < rows.end; row++)
        canvas_label(
            canvas, rect_centre(rect_take_top(&words, pitch), WORD_WIDTH, 1), ALIGN_LEFT,
            row == test->row ? BOLD(ACCENT) : STYLE(PLAIN),
            phrase("%s%s", row == test->row ? "▶ " : "  ", tap_row_name(&test->after, row)).text);
    int width = area.width / LATER_WORD_COLUMNS;
    for (size_t column = 0; column < LATER_WORD_COLUMNS; column++) {
        rect_take_left(&area, 1);
        draw_column(canvas, rect_take_left(&area, width - 1), test, column, rows);
    }
}
