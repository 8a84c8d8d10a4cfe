#include "session/session.h"

#include <stdarg.h>
#include <stdio.h>

Hidden session_hidden(const Session *session)
{
    bool asking = session->tutor.asking;
    Hide hide = asking ? session_step(session)->prediction.hide : HIDE_NOTHING;
    return (Hidden){.output = hide == HIDE_OUTPUT, .norm = hide == HIDE_NORM, .extras = asking};
}

const Step *session_step(const Session *session)
{
    return &session->scenario->steps[session->scene->step];
}

const ViewInfo *session_view(const Session *session)
{
    return session->views.at[session->look.view];
}

void session_show_view(Session *session, int view)
{
    Look left = session->look;
    if (view == left.view)
        return;
    session->parked[left.view] = left;
    session->look = session->parked[view];
    session->look.cursor = left.cursor;
    session->look.array = ARRAY_DATA;
    if (session_hidden(session).norm || session_hidden(session).output)
        session_say(session, "The views stay covered: a answers, and n skips.");
}

void session_say(Session *session, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(session->status.text, sizeof session->status.text, format, arguments);
    va_end(arguments);
}
