#include "views/deck.h"

#include "session/training.h"

#include <stdlib.h>

int deck_shown(const Session *session)
{
    Hidden hidden = session_hidden(session);
    bool covered = hidden.norm || (hidden.output && !view_at(session->look.view)->covers_output);
    const View *view = view_at(session->look.view);
    return covered || (view->obstacle && view->obstacle(session)) ? 0 : session->look.view;
}

static void discard(Deck *deck, int view)
{
    if (deck->cards[view].state && view_at(view)->free)
        view_at(view)->free(deck->cards[view].state);
    free(deck->cards[view].state);
    deck->cards[view] = (Card){0};
}

bool deck_update(Deck *deck, const Session *session, int index, Error *error)
{
    const View *view = view_at(index);
    Card *card = &deck->cards[index];
    for (int other = 0; other < (int)views_known.count; other++)
        if (other != index && other != deck_shown(session))
            discard(deck, other);
    News news = {.scene = !card->current || card->revision != session->revision,
                 .step = card->arrivals != session->arrivals,
                 .view = !card->has_come_up};
    if (!card->state)
        card->state = memory_small(1, view->state_size);
    pace_begin(session->pace, 0);
    bool updated = !view->update || view->update(card->state, session, news, error);
    card->current = updated && !pace_stopped(session->pace);
    if (card->current)
        *card = (Card){card->state, true, true, session->revision, session->arrivals};
    return updated;
}

static bool is_ready(const Deck *deck, const Session *session)
{
    const Card *card = &deck->cards[deck_shown(session)];
    return card->current && card->revision == session->revision;
}

void deck_draw(const Deck *deck, const Session *session, Canvas *canvas, Rect area)
{
    int shown = deck_shown(session);
    RaceSettings race;
    if (training_is_awaited(session, &race) && !view_at(shown)->info.is_slide)
        canvas_label(
            canvas, rect_centre(area, area.width, 1), ALIGN_CENTRE, STYLE(PLAIN),
            phrase("Training the transformers: %d%%", training_errand_percent(&session->training))
                .text);
    else if (is_ready(deck, session))
        view_at(shown)->draw(deck->cards[shown].state, session, canvas, area);
}

bool deck_is_moving(const Deck *deck, const Session *session)
{
    int shown = deck_shown(session);
    return is_ready(deck, session) && view_at(shown)->is_moving &&
           view_at(shown)->is_moving(deck->cards[shown].state, session);
}

bool deck_animate(Deck *deck, Session *session, double seconds)
{
    int shown = deck_shown(session);
    return deck_is_moving(deck, session) &&
           view_at(shown)->animate(deck->cards[shown].state, session, seconds);
}

void deck_free(Deck *deck)
{
    for (int view = 0; view < (int)views_known.count; view++)
        discard(deck, view);
}
