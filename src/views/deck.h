/* The views of one session, each with its state. */
#ifndef NORMLAB_VIEWS_DECK_H
#define NORMLAB_VIEWS_DECK_H

#include "views/list.h"

typedef struct {
    void *state;
    bool has_come_up; /* some update has been completed */
    bool current;     /* the last one was, and saw the counts below */
    size_t revision, arrivals;
} Card;

/* Starts zeroed. */
typedef struct {
    Card cards[MOST_VIEWS];
} Deck;

/* The session's view, or the one that stands in for it while a question covers it or the data does
 * not suit it. */
int deck_shown(const Session *session);
/* Brings a view up to date with the session, unless the pace stops it, and frees those that are not
 * shown. */
bool deck_update(Deck *deck, const Session *session, int view, Error *error);
/* Until the view shown is up to date, it is blank and still. */
void deck_draw(const Deck *deck, const Session *session, Canvas *canvas, Rect area);
bool deck_is_moving(const Deck *deck, const Session *session);
bool deck_animate(Deck *deck, Session *session, double seconds);
void deck_free(Deck *deck);

#endif
