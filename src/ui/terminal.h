/* The terminal. This is the only user of ncurses: it shows a canvas, and reads keys and clicks. */
#ifndef NORMLAB_UI_TERMINAL_H
#define NORMLAB_UI_TERMINAL_H

#include "ui/canvas.h"
#include "ui/theme.h"

typedef struct Terminal Terminal;

typedef enum { INPUT_NONE, INPUT_KEY, INPUT_CLICK, INPUT_RESIZE, INPUT_HANG_UP } InputKind;

typedef struct {
    InputKind kind;
    int key, x, y;
} Input;

/* Whether there is one to open. With `data_on_stdin`, keys come from /dev/tty. */
bool terminal_check(bool data_on_stdin, Error *error);
/* From here until terminal_close, any abrupt end of the process gives the terminal back. */
Terminal *terminal_open(Error *error);
void terminal_close(Terminal *terminal);

void terminal_size(int *width, int *height);
void terminal_show(Terminal *terminal, const Canvas *canvas, ThemeId theme);
/* A negative timeout waits for ever. */
Input terminal_read(Terminal *terminal, double timeout_seconds);

#endif
