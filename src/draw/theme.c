#include "draw/theme.h"

const char *const theme_names[THEME_COUNT] = {"dark", "light", "contrast"};

enum { BLACK, RED, GREEN, YELLOW, BLUE, MAGENTA, CYAN, WHITE, NONE = COLOUR_DEFAULT };
enum { PURE_BLACK = 16, PURE_WHITE = 231, FIRST_GREY = 232 };

typedef struct {
    int text[INK_SELECTED]; /* in the order of Ink */
    Paint selected, non_finite;
    int series[SERIES_INKS];
    int heat_text[HEAT_STEPS], heat[HEAT_STEPS];
    int lit_text, lit[HEAT_STEPS];
} Palette;

// clang-format off
static const Palette palettes[THEME_COUNT] = {
    [THEME_DARK] = {
        .text = {NONE, 245, 33, 35, 172, 37, 170},
        .selected = {PURE_WHITE, 25}, .non_finite = {PURE_WHITE, 90},
        .series = {NONE, 172, 170, 33},
        .heat_text = {PURE_WHITE, 153, 111, 250, 216, 223, PURE_WHITE},
        .heat = {19, 17, 235, 235, 235, 52, 88},
        .lit_text = PURE_BLACK, .lit = {75, 117, 153, 255, 223, 215, 208},
    },
    [THEME_LIGHT] = {
        .text = {NONE, 242, 25, 28, 130, 23, 127},
        .selected = {PURE_WHITE, 25}, .non_finite = {PURE_WHITE, 90},
        .series = {NONE, 130, 127, 25},
        .heat_text = {17, 17, 17, 238, 52, 52, 52},
        .heat = {117, 153, 195, 255, 230, 223, 216},
        .lit_text = PURE_WHITE, .lit = {20, 25, 24, 238, 94, 130, 124},
    },
    [THEME_CONTRAST] = {
        .text = {NONE, NONE, NONE, NONE, NONE, NONE, NONE},
        .selected = {PURE_BLACK, 226}, .non_finite = {PURE_WHITE, 53},
        .series = {NONE, 208, 201, 39},
        .heat_text = {PURE_WHITE, PURE_WHITE, PURE_WHITE, PURE_WHITE, PURE_WHITE, PURE_WHITE, PURE_WHITE},
        .heat = {20, 18, 17, PURE_BLACK, 52, 88, 124},
        .lit_text = PURE_BLACK, .lit = {51, 123, 195, PURE_WHITE, 230, 228, 226},
    },
};

static const Palette basic = {
    .text = {NONE, NONE, CYAN, GREEN, RED, CYAN, MAGENTA},
    .selected = {BLACK, CYAN}, .non_finite = {WHITE, MAGENTA},
    .series = {NONE, RED, MAGENTA, CYAN},
    .heat_text = {WHITE, WHITE, NONE, NONE, NONE, WHITE, WHITE},
    .heat = {BLUE, BLUE, NONE, NONE, NONE, RED, RED},
    .lit_text = BLACK, .lit = {CYAN, CYAN, CYAN, WHITE, YELLOW, YELLOW, YELLOW},
};
// clang-format on

Paint theme_paint(ThemeId theme, ColourDepth depth, Ink ink)
{
    const Palette *palette = depth == COLOURS_256 ? &palettes[theme] : &basic;
    if (depth == COLOURS_NONE)
        return (Paint){NONE, NONE, .reverse = ink >= INK_LIT || ink == INK_SELECTED};
    if (ink >= INK_LIT)
        return (Paint){palette->lit_text, .background = palette->lit[ink - INK_LIT]};
    if (ink >= INK_HEAT)
        return (Paint){palette->heat_text[ink - INK_HEAT],
                       .background = palette->heat[ink - INK_HEAT]};
    if (ink == INK_SELECTED || ink == INK_NON_FINITE)
        return ink == INK_SELECTED ? palette->selected : palette->non_finite;
    return (Paint){ink >= INK_SERIES ? palette->series[ink - INK_SERIES] : palette->text[ink],
                   .background = NONE};
}

int theme_rgb(int index)
{
    if (index >= FIRST_GREY)
        return (8 + 10 * (index - FIRST_GREY)) * 0x010101;
    int rgb = 0;
    for (int weight = 36; weight > 0; weight /= 6) {
        int level = (index - PURE_BLACK) / weight % 6;
        rgb = rgb << 8 | (level ? 55 + 40 * level : 0);
    }
    return rgb;
}
