#include "app/keyboard.h"

#include "base/common.h"
#include "draw/keys.h"

#include <curses.h>
#include <math.h>
#include <poll.h>
#include <signal.h>
#include <string.h>
#include <sys/select.h>
#include <unistd.h>

enum { WHOLE_KEY_MILLISECONDS = 100, LONGEST_SEQUENCE = 32, CTRL_L = 0x0C };

static Input key_input(int key)
{
    return (Input){key ? INPUT_KEY : INPUT_NONE, .key = key};
}

static Input read_mouse(void)
{
    MEVENT event;
    if (getmouse(&event) != OK)
        return key_input(0);
    if (event.bstate & BUTTON1_PRESSED)
        return (Input){INPUT_CLICK, .x = event.x, .y = event.y};
#ifdef BUTTON5_PRESSED
    if (event.bstate & BUTTON5_PRESSED)
        return (Input){INPUT_WHEEL, PRESS_DOWN, event.x, event.y};
#endif
    return event.bstate & BUTTON4_PRESSED ? (Input){INPUT_WHEEL, PRESS_UP, event.x, event.y}
                                          : key_input(0);
}

static const struct {
    int key, curses;
    const char *sequence;
} special_keys[] = {
    {PRESS_UP, KEY_UP, "A"},
    {PRESS_DOWN, KEY_DOWN, "B"},
    {PRESS_RIGHT, KEY_RIGHT, "C"},
    {PRESS_LEFT, KEY_LEFT, "D"},
    {PRESS_PAGE_UP, KEY_PPAGE, "5~"},
    {PRESS_PAGE_DOWN, KEY_NPAGE, "6~"},
    {PRESS_HOME, KEY_HOME, "H"},
    {PRESS_END, KEY_END, "F"},
    {PRESS_BACK_TAB, KEY_BTAB, "Z"},
    {PRESS_ENTER, KEY_ENTER, "M"},
    {PRESS_BACKSPACE, KEY_BACKSPACE, "3~"},
};

/* A sequence that terminfo does not list (F5 on a vt100) must not arrive as Esc, [, 1, 5 and ~. */
static Input read_escape(void)
{
    timeout(0);
    int next = getch();
    if (next != '[' && next != 'O') {
        if (next != ERR)
            ungetch(next);
        return key_input(PRESS_ESCAPE);
    }
    char sequence[LONGEST_SEQUENCE] = {0};
    for (size_t i = 0; i + 1 < sizeof sequence && (next = getch()) != ERR; i++) {
        sequence[i] = (char)next;
        if (next >= '@' && next != '[')
            break;
    }
    for (size_t i = 0; i < COUNT_OF(special_keys); i++)
        if (strcmp(special_keys[i].sequence, sequence) == 0)
            return key_input(special_keys[i].key);
    return key_input(0);
}

static bool has_event(int descriptor, int events)
{
    struct pollfd watch = {.fd = descriptor, .events = POLLIN};
    return poll(&watch, 1, 0) > 0 && (watch.revents & events);
}

static bool has_hung_up(int descriptor)
{
    return !isatty(descriptor) || has_event(descriptor, POLLHUP | POLLERR);
}

/* Once a key has begun to arrive, the rest of its bytes are waited for. */
static int take_key(int descriptor, wint_t *code)
{
    timeout(has_event(descriptor, POLLIN) ? WHOLE_KEY_MILLISECONDS : 0);
    return get_wch(code);
}

/* As get_wch. That looks for a resize and then sleeps, and so sleeps through one that comes in
 * between. Here the signal is held back until the sleep has begun. */
static int wait_for_key(int descriptor, double seconds, wint_t *code)
{
    sigset_t resize;
    sigset_t usual;
    sigemptyset(&resize);
    sigaddset(&resize, SIGWINCH);
    pthread_sigmask(SIG_BLOCK, &resize, &usual);
    int kind = take_key(descriptor, code);
    if (kind == ERR) {
        fd_set keyboard;
        FD_ZERO(&keyboard);
        FD_SET(descriptor, &keyboard);
        struct timespec limit = {(time_t)seconds, (long)(fmod(seconds, 1) * 1e9)};
        pselect(descriptor + 1, &keyboard, NULL, NULL, seconds < 0 ? NULL : &limit, &usual);
        kind = take_key(descriptor, code);
    }
    pthread_sigmask(SIG_SETMASK, &usual, NULL);
    return kind;
}

Input keyboard_read(int descriptor, double timeout_seconds)
{
    wint_t code;
    int kind = wait_for_key(descriptor, timeout_seconds, &code);
    if (kind == ERR)
        return (Input){.kind = has_hung_up(descriptor) ? INPUT_HANG_UP : INPUT_NONE};
    if (kind == KEY_CODE_YES) {
        for (size_t i = 0; i < COUNT_OF(special_keys); i++)
            if ((int)code == special_keys[i].curses)
                return key_input(special_keys[i].key);
        return code == KEY_MOUSE ? read_mouse()
                                 : (Input){.kind = code == KEY_RESIZE ? INPUT_RESIZE : INPUT_NONE};
    }
    if (code == CTRL_L) {
        clearok(curscr, TRUE);
        return (Input){.kind = INPUT_RESIZE};
    }
    if (code == PRESS_ESCAPE)
        return read_escape();
    return key_input(code == '\r' ? PRESS_ENTER : (code == '\b' ? PRESS_BACKSPACE : (int)code));
}
