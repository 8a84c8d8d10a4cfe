#include "lesson/views.h"

#define VIEW_NAME(id, name, title, ...) {#name, title, {__VA_ARGS__}},
const ViewName view_names[VIEW_COUNT] = {VIEW_LIST(VIEW_NAME)};

Names view_panels(ViewId view)
{
    Names panels = {view_names[view].panels, sizeof(const char *), 0};
    while (panels.count < VIEW_MOST_PANELS && view_names[view].panels[panels.count])
        panels.count++;
    return panels;
}

bool look_is_at(const Look *look, ViewId view, const char *panel)
{
    return look->view == view && look->panel == names_find(view_panels(view), panel);
}
