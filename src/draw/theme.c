#include "draw/theme.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

const char *const theme_names[THEME_COUNT] = {"dark", "light", "contrast"};

enum { BLACK, RED, GREEN, YELLOW, BLUE, MAGENTA, CYAN, WHITE, NONE = COLOUR_DEFAULT };
enum { PURE_BLACK = 16, PURE_WHITE = 231, FIRST_GREY = 232 };

/* A dark picture is dark in every theme. */
#define GREYS 16, 233, 235, 236, 238, 239, 241, 243, 244, 246, 247, 249, 251, 252, 254, 231

/* In the order of Ink. */
// clang-format off
static const int palettes[THEME_COUNT][INK_COUNT] = {
    [THEME_DARK] = {
        NONE, 246, 240, 75, 114, 209, 80, 213, 147, 227, 24, 231,
        215, 177, 111, 78,
        67, 137, 72, 139, 174, 109, 143, 103,
        117, 75, 32, 25, 24, 236, 94, 130, 166, 208, 222, GREYS},
    [THEME_LIGHT] = {
        NONE, 242, 249, 25, 28, 160, 23, 127, 56, 94, 153, 236,
        130, 91, 26, 28,
        110, 180, 115, 182, 217, 152, 186, 146,
        19, 26, 33, 75, 153, 255, 223, 216, 208, 166, 124, GREYS},
    [THEME_CONTRAST] = {
        NONE, 252, 245, 51, 46, 208, 87, 219, 189, 226, 19, 231,
        214, 219, 117, 84,
        39, 214, 48, 213, 210, 123, 227, 147,
        159, 51, 39, 27, 19, 16, 88, 160, 202, 214, 229, GREYS},
};

static const int basic[INK_COUNT] = {
    NONE, NONE, NONE, CYAN, GREEN, RED, CYAN, MAGENTA, YELLOW, YELLOW, BLUE, WHITE,
    RED, MAGENTA, CYAN, GREEN,
    BLUE, YELLOW, GREEN, MAGENTA, RED, CYAN, YELLOW, BLUE,
    CYAN, CYAN, BLUE, BLUE, NONE, NONE, NONE, RED, RED, YELLOW, YELLOW,
    BLACK, BLACK, BLACK, BLACK, BLACK, BLACK, BLACK, BLACK,
    WHITE, WHITE, WHITE, WHITE, WHITE, WHITE, WHITE, WHITE};
// clang-format on

/* Some terminals say "text;background" here, where 7 and 15 are white. */
ThemeId theme_guess(void)
{
    const char *colours = getenv("COLORFGBG");
    const char *background = colours ? strrchr(colours, ';') : NULL;
    return background && (strcmp(background, ";7") == 0 || strcmp(background, ";15") == 0)
               ? THEME_LIGHT
               : THEME_DARK;
}

static double luminance(int index)
{
    static const double weights[] = {0.0722, 0.7152, 0.2126};
    double sum = 0;
    for (int channel = 0; channel < 3; channel++) {
        double level = (theme_rgb(index) >> 8 * channel & 0xFF) / 255.0;
        sum += weights[channel] *
               (level <= 0.04045 ? level / 12.92 : pow((level + 0.055) / 1.055, 2.4));
    }
    return sum;
}

double theme_contrast(int first, int second)
{
    double ratio = (luminance(first) + 0.05) / (luminance(second) + 0.05);
    return fmax(ratio, 1 / ratio);
}

static int legible_on(int paper)
{
    if (paper < PURE_BLACK)
        return paper == BLACK || paper == BLUE || paper == RED || paper == MAGENTA ? WHITE : BLACK;
    return theme_contrast(paper, PURE_WHITE) > theme_contrast(paper, PURE_BLACK) ? PURE_WHITE
                                                                                 : PURE_BLACK;
}

Paint theme_paint(ThemeId theme, ColourDepth depth, Style style)
{
    if (depth == COLOURS_NONE)
        return (Paint){NONE, NONE, .reverse = style.paper != INK_PLAIN && style.paper < INK_HEAT};
    const int *palette = depth == COLOURS_256 ? palettes[theme] : basic;
    Paint paint = {palette[style.ink], palette[style.paper]};
    if (paint.text == NONE && paint.background != NONE)
        paint.text = legible_on(paint.background);
    return paint;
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
