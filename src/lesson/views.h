/* The views that a step can choose, in the order of their tabs, and the panels of each. A new view
 * is a row here, and a file in ui/ that defines view_<name>. */
#ifndef NORMLAB_LESSON_VIEWS_H
#define NORMLAB_LESSON_VIEWS_H

#include "base/names.h"
#include "engine/pass.h"

// clang-format off
#define VIEW_LIST(VIEW) \
    VIEW(GRID,     grid,     "Grid",     "cells") \
    VIEW(COMPARE,  compare,  "Compare",  "maps", "blind", "sizes") \
    VIEW(GRADIENT, gradient, "Gradient", "parts", "jacobian") \
    VIEW(TRAIN,    train,    "Train",    "loss", "layers", "initial", "blocks") \
    VIEW(RUNNING,  running,  "Running",  "statistics") \
    VIEW(STAGES,   stages,   "Stages",   "dots") \
    VIEW(MAP,      map,      "Map",      "tensor", "histogram", "difference")
// clang-format on

#define VIEW_ID(id, ...) VIEW_##id,
typedef enum { VIEW_LIST(VIEW_ID) VIEW_COUNT } ViewId;

enum { VIEW_MOST_PANELS = 4 };

typedef struct {
    const char *key, *title;
    const char *panels[VIEW_MOST_PANELS];
} ViewName;

extern const ViewName view_names[VIEW_COUNT];

Names view_panels(ViewId view);

typedef enum { STAGE_MARK, STAGE_CENTRE, STAGE_DIVIDE, STAGE_AFFINE, STAGE_COUNT } Stage;

/* What a cell has become by the end of a stage. */
double stage_value(const Pass *pass, Cell cell, int stage);

/* Where the user is looking. */
typedef struct {
    ViewId view;
    int panel;
    Stage stage;
    Cell cursor;
} Look;

bool look_is_at(const Look *look, ViewId view, const char *panel);

#endif
