#include "draw/choice.h"

#include "base/buffer.h"

void choice_draw(Pen *pen, const char *text, bool chosen, Target target)
{
    if (chosen) {
        pen_button(pen, BOLD(SELECTED), phrase("[%s]", text).text, target);
        pen->line.x--;
        pen->line.width++;
    } else {
        rect_take_left(&pen->line, 1);
        /* A leading digit is its key. */
        int key_length = *text >= '1' && *text <= '9';
        pen_button(pen, BOLD(ACCENT), phrase("%.*s", key_length, text).text, target);
        pen_button(pen, key_length ? STYLE(PLAIN) : STYLE(DIM), text + key_length, target);
    }
}
