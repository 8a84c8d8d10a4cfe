#include "lesson/views.h"

#include "engine/forward.h"

#define VIEW_NAME(id, name, title, ...) {#name, title, {__VA_ARGS__}},
const ViewName view_names[VIEW_COUNT] = {VIEW_LIST(VIEW_NAME)};

Names view_panels(ViewId view)
{
    Names panels = {view_names[view].panels, sizeof(const char *), 0};
    while (panels.count < VIEW_MOST_PANELS && view_names[view].panels[panels.count])
        panels.count++;
    return panels;
}

double stage_value(const Pass *pass, Cell cell, int stage)
{
    double x = pass->x[cell.row * pass->sharing.features + cell.column];
    if (stage == STAGE_MARK || !pass->normalizes)
        return x;
    if (stage == STAGE_CENTRE)
        return x - pass_centre(pass, sharing_set_of(&pass->sharing, cell));
    return stage == STAGE_DIVIDE ? forward_normalized(pass, cell) : forward_cell(pass, cell);
}

bool look_is_at(const Look *look, ViewId view, const char *panel)
{
    return look->view == view && look->panel == names_find(view_panels(view), panel);
}
