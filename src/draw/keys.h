/* What the user can press and click. A key is a Unicode character, or one of these. */
#ifndef NORMLAB_DRAW_KEYS_H
#define NORMLAB_DRAW_KEYS_H

#include "base/common.h"

enum {
    PRESS_TAB = '\t',
    PRESS_ENTER = '\n',
    PRESS_CTRL_R = 0x12,
    PRESS_CTRL_U = 0x15,
    PRESS_ESCAPE = 0x1B,
    PRESS_BACKSPACE = 0x7F,
    PRESS_UP = 0x110000,
    PRESS_DOWN,
    PRESS_LEFT,
    PRESS_RIGHT,
    PRESS_PAGE_UP,
    PRESS_PAGE_DOWN,
    PRESS_HOME,
    PRESS_END,
    PRESS_BACK_TAB,
    PRESS_PASTE, /* text is about to arrive */
};

typedef enum {
    TARGET_NOTHING,
    TARGET_KEY,
    TARGET_CELL,
    TARGET_ROW, /* the rest of a row of the grid */
    TARGET_VIEW,
    TARGET_ITEM,
    TARGET_TAB
} TargetKind;

typedef struct {
    TargetKind kind;
    int index; /* the key, the view, the item, the tab, or which array the cell is in */
    Cell cell;
} Target;

#endif
