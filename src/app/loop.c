#include "app/loop.h"

#include "app/footer.h"
#include "app/frame.h"
#include "app/terminal.h"
#include "base/clock.h"

#include <math.h>

#define LOADING_REPORT_SECONDS 0.1

typedef struct {
    App *app;
    Terminal *terminal;
    Canvas canvas;
    double last_advance, last_report;
} Loop;

static void paint(Loop *loop)
{
    int width;
    int height;
    terminal_size(&width, &height);
    canvas_resize(&loop->canvas, width, height);
    frame_fit(loop->app, &loop->canvas);
    frame_draw(&loop->canvas, loop->app);
    terminal_show(loop->terminal, &loop->canvas, loop->app->theme);
}

/* Keys pressed during a long load are dropped, except the one that cancels it. */
static bool watch_loading(void *context, double fraction)
{
    Loop *loop = context;
    if (clock_now() - loop->last_report < LOADING_REPORT_SECONDS)
        return true;
    loop->last_report = clock_now();
    footer_draw_loading(&loop->canvas, fraction);
    terminal_show(loop->terminal, &loop->canvas, loop->app->theme);
    for (;;) {
        Input input = terminal_read(loop->terminal, 0);
        if (input.kind == INPUT_NONE || input.kind == INPUT_HANG_UP || input.key == PRESS_ESCAPE)
            return input.kind == INPUT_NONE;
    }
}

/* True if the screen needs painting. */
static bool wait_and_act(Loop *loop)
{
    App *app = loop->app;
    double interval = app_patience(app);
    double due = loop->last_advance + interval;
    Input input = terminal_read(loop->terminal, interval < 0 ? -1 : fmax(due - clock_now(), 0));
    double now = clock_now();
    const Glyph *clicked = canvas_at(&loop->canvas, input.x, input.y);
    loop->last_report = now;
    if (input.kind == INPUT_HANG_UP)
        app->quitting = true;
    else if (input.kind == INPUT_KEY)
        app_press(app, input.key);
    else if (input.kind == INPUT_CLICK && clicked)
        app_click(app, clicked->target);
    else if (input.kind == INPUT_WHEEL)
        app_scroll(app, clicked ? clicked->target : (Target){0}, input.key == PRESS_UP);

    bool changed = input.kind != INPUT_NONE;
    /* What this input set moving starts now, not when the file was last looked at. */
    if (app_patience(app) >= 0 && app_patience(app) < interval) {
        loop->last_advance = now;
        return true;
    }
    if (interval >= 0 && (now >= due || !changed))
        changed |= app_advance(app, now - loop->last_advance);
    if (interval < 0 || now >= due || input.kind == INPUT_NONE)
        loop->last_advance = now;
    return changed;
}

bool loop_run(App *app, bool unicode, Error *error)
{
    Loop loop = {.app = app,
                 .terminal = terminal_open(error),
                 .canvas = {.ascii = !unicode},
                 .last_advance = clock_now()};
    if (!loop.terminal)
        return false;
    loop.canvas.colours = terminal_colours(loop.terminal);
    app->session.document.watcher = (Watcher){watch_loading, &loop};
    app_report(app, app_settle(app, error), error);
    for (bool stale = true; !app->quitting; stale = wait_and_act(&loop)) {
        if (stale)
            paint(&loop);
        if (app_idle(app))
            paint(&loop);
    }
    app->session.document.watcher = (Watcher){0};
    canvas_free(&loop.canvas);
    terminal_close(loop.terminal);
    return true;
}
