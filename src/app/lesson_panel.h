/* The lesson panel: a rule with the step's title, and its text in pages. Text is never cut. */
#ifndef NORMLAB_APP_LESSON_PANEL_H
#define NORMLAB_APP_LESSON_PANEL_H

#include "app/app.h"
#include "draw/canvas.h"

typedef enum { PANEL_PLAIN, PANEL_NAMES_VIEW, PANEL_SLIDE } PanelKind;

/* 0 where there is nothing to say. */
int lesson_panel_height(const Canvas *canvas, const App *app);
int lesson_panel_pages(const Canvas *canvas, Rect panel, const App *app);
void lesson_panel_draw(Canvas *canvas, Rect panel, const App *app, PanelKind kind);

#endif
