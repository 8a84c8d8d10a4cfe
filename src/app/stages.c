#include "app/stages.h"

#include "app/cursor.h"

#include <math.h>

#define SLIDE_SECONDS 1.2
#define REST_SECONDS 0.9

void stages_play(App *app, int unused)
{
    (void)unused;
    bool stop = app->animation.playing;
    cursor_show_view(app, VIEW_STAGES);
    if (!stop)
        app->look.stage = STAGE_MARK;
    app->animation =
        (Animation){.position = app->look.stage, .playing = !stop, .rest = REST_SECONDS};
}

void stages_step(App *app, int direction)
{
    if (app->look.view == VIEW_STAGES)
        app->look.stage = (Stage)CLAMP((int)app->look.stage + direction, STAGE_MARK, STAGE_AFFINE);
    cursor_show_view(app, VIEW_STAGES);
    app->animation.playing = false;
}

double stages_position(const App *app)
{
    return app->preferences.still ? (double)app->look.stage : app->animation.position;
}

bool stages_are_moving(const App *app)
{
    return app->look.view == VIEW_STAGES &&
           (app->animation.playing || stages_position(app) != (double)app->look.stage);
}

bool stages_tick(App *app, double seconds)
{
    Animation *animation = &app->animation;
    if (!stages_are_moving(app))
        return false;
    double goal = app->look.stage;
    double gap = goal - animation->position;
    double stride = seconds / SLIDE_SECONDS * fmax(1, fabs(gap));
    animation->position = fabs(gap) <= stride ? goal : animation->position + copysign(stride, gap);
    if (gap != 0)
        return true;
    animation->rest -= seconds;
    if (animation->rest > 0)
        return false;
    animation->rest = REST_SECONDS;
    app->look.stage = MIN(app->look.stage + 1, STAGE_AFFINE);
    animation->playing = app->look.stage < STAGE_AFFINE;
    return true;
}
