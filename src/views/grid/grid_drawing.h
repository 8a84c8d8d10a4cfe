/* What the cells and the margins of one grid are both drawn from. */
#ifndef NORMLAB_VIEWS_GRID_GRID_DRAWING_H
#define NORMLAB_VIEWS_GRID_GRID_DRAWING_H

#include "session/cursor.h"
#include "views/grid/grid.h"
#include "views/grid/grid_layout.h"

typedef struct {
    Canvas *canvas;
    const Session *session;
    const GridLayout *layout;
    const GridPane *pane;
    const Pass *pass;
    const double *values;
    const Margins *margins;
    HeatScale heat;
    bool output;
    bool covered; /* its numbers are the answer to a question */
    bool secret;  /* so is the norm */
    Region lit;
    int margin_x;
} Drawing;

static inline Rect cell_area(const Drawing *d, size_t column, int y, int height)
{
    int width = d->layout->cell_width;
    return (Rect){d->pane->area.x + d->pane->label_width +
                      (int)(column - d->layout->columns.begin) * width,
                  y, width, height};
}

/* Where a cell's number stands. The place after it is for a mark. */
static inline Rect number_area(const Drawing *d, Rect cell)
{
    int digits = d->layout->digits;
    return (Rect){cell.x + (cell.width - digits) / 2, cell.y + (cell.height - 1) / 2, digits, 1};
}

static inline void draw_number(const Drawing *d, Rect place, Style style, const char *text,
                               const char *mark)
{
    canvas_label(d->canvas, place, ALIGN_RIGHT, style, text);
    canvas_put(d->canvas, place.x + place.width, place.y, style, mark);
}

static inline void draw_footer_label(const Drawing *d, int y, Style style, const char *text)
{
    Rect label = {d->pane->area.x, y, d->pane->label_width, 1};
    rect_take_left(
        &label, CLAMP(label.width - canvas_measure(d->canvas, text), 0, label.width > 6 ? 2 : 1));
    canvas_label(d->canvas, label, ALIGN_LEFT, style, text);
    if (d->pane->statistics)
        canvas_put(d->canvas, d->margin_x, y, STYLE(DIM), "│");
}

#endif
