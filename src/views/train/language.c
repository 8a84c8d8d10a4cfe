#include "views/train/language.h"

#include "views/transformers.h"

enum { WIDTH = 40 };

static const struct {
    const char *rule, *right, *wrong;
} rules[] = {
    {"The number fits the animal.", "two shy dogs bark", "one shy dogs bark"},
    {"Each animal makes its own sound.", "one cow moos and two owls hoot",
     "one cow moos and two owls quack"},
    {"The sound belongs to the first animal.", "two dogs near one cat bark",
     "two dogs near one cat meows"},
};

static void draw_example(Canvas *canvas, Rect line, const char *text)
{
    Sentence sentence;
    Error ignored;
    sentence_parse(text, &sentence, &ignored);
    sentence.words[sentence.length++] = WORD_STOP;
    rect_take_left(&line, 2);
    transformers_draw_sentence(canvas, line, &sentence);
}

void language_draw_rules(Canvas *canvas, Rect area)
{
    int count = COUNT_OF(rules);
    /* On a tall screen each line gets an empty one, and the rules stand further apart. */
    int pitch = area.height >= 9 * count ? 2 : 1;
    int gap = pitch == 2 ? 3 : area.height >= 4 * count - 1;
    area = rect_centre(area, WIDTH, (3 * pitch + gap) * count - gap);
    for (int i = 0; i < count; i++) {
        canvas_label(canvas, rect_take_top(&area, pitch), ALIGN_LEFT, BOLD(PLAIN), rules[i].rule);
        draw_example(canvas, rect_take_top(&area, pitch), rules[i].right);
        draw_example(canvas, rect_take_top(&area, pitch), rules[i].wrong);
        rect_take_top(&area, gap);
    }
}
