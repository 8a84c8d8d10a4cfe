#include "app/lecture.h"

void lecture_toggle(App *app, int unused)
{
    (void)unused;
    app->preferences.presenting = !app->preferences.presenting;
    app->tutor.page = 0;
    app_say(app, app->preferences.presenting ? "Lecture mode: PgDn and PgUp drive it, L leaves."
                                             : "Lecture mode is off.");
}

void lecture_next_theme(App *app, int unused)
{
    (void)unused;
    app->preferences.theme = (app->preferences.theme + 1) % THEME_COUNT;
    app_say(app, "Theme: %s", theme_names[app->preferences.theme]);
}

void lecture_toggle_motion(App *app, int unused)
{
    (void)unused;
    app->preferences.still = !app->preferences.still;
    app_say(app, "Motion is %s.", app->preferences.still ? "off" : "on");
}
