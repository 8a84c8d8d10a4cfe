/* Keys, clicks and resizes, from a terminal that terminal.c has opened. */
#ifndef NORMLAB_APP_KEYBOARD_H
#define NORMLAB_APP_KEYBOARD_H

typedef enum {
    INPUT_NONE,
    INPUT_KEY,
    INPUT_CLICK,
    INPUT_WHEEL,
    INPUT_RESIZE,
    INPUT_HANG_UP
} InputKind;

typedef struct {
    InputKind kind;
    int key, x, y; /* the wheel's key is PRESS_UP or PRESS_DOWN */
} Input;

/* A negative timeout waits for ever. */
Input keyboard_read(int descriptor, double timeout_seconds);

#endif
