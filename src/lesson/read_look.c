#include "lesson/reader.h"

static bool read_cursor(const Reader *reader, const Node *node, Cell *cursor)
{
    size_t place[2];
    if (!node_counts(node, place, 2, reader->error))
        return false;
    *cursor = (Cell){place[0], place[1]};
    if (cursor->row < shape_rows(&reader->shape) && cursor->column < reader->shape.features)
        return true;
    return NODE_FAIL(node, reader->error, "lies outside the grid; the last cell is [%zu, %zu]",
                     shape_rows(&reader->shape) - 1, reader->shape.features - 1);
}

static bool sets_an_option(const Node *step, const ViewInfo *view)
{
    for (size_t i = 0; i < view->options.count; i++)
        if (node_child(step, view->options.rows[i].key).json)
            return true;
    return false;
}

/* A step that names no view opens the one that its other keys are about. */
static int implied_view(ViewList views, const Node *step, int current)
{
    if (sets_an_option(step, views.at[current]))
        return current;
    for (size_t view = 0; view < views.count; view++)
        if (sets_an_option(step, views.at[view]))
            return (int)view;
    for (size_t group = CHANGE_SETTING + 1; group < OPTION_GROUPS; group++)
        if (node_child(step, option_groups[group].key).json)
            return look_find_subject(views, (ChangeKind)group);
    return current;
}

/* Every view's options are checked, and those of the look's view are kept. */
static bool read_view_options(const Reader *reader, const Node *step, Look *look)
{
    ViewList views = reader->scenario->views;
    for (size_t view = 0; view < views.count; view++) {
        Options options = views.at[view]->options;
        for (size_t i = 0; i < options.count; i++) {
            Node node = node_child(step, options.rows[i].key);
            double unused;
            if (node.json &&
                !node_option(&node, &options.rows[i],
                             (int)view == look->view ? &look->options[i] : &unused, reader->error))
                return false;
        }
    }
    return true;
}

bool read_parts(const Reader *reader, const Node *step, unsigned *parts)
{
    Node list = node_child(step, "show");
    if (!list.json)
        return true;
    *parts = 0;
    for (Node item = node_first(&list); cJSON_IsArray(list.json) && item.json;
         item = node_next(&list, &item)) {
        int part;
        if (!node_choice(&item, NAMES(part_names), &part, reader->error))
            return false;
        *parts |= PART_BIT(part);
    }
    return node_list(&list, reader->error);
}

bool read_look(const Reader *reader, const Node *step, Look *look)
{
    ViewList views = reader->scenario->views;
    const char *keys[MOST_VIEWS];
    Node named = node_child(step, "view");
    Node panel = node_child(step, "panel");
    Node cursor = node_child(step, "cursor");
    int view = implied_view(views, step, look->view);
    if (named.json && !node_choice(&named, look_view_names(views, keys), &view, reader->error))
        return false;
    if (named.json || view != look->view)
        *look = look_at_view(views, view, look->cursor);
    if (node_child(step, "data").json)
        look->cursor = (Cell){0};
    const ViewInfo *info = views.at[view];
    if ((panel.json && !node_choice(&panel, info->panels, &look->panel, reader->error)) ||
        !read_view_options(reader, step, look))
        return false;
    if (!panel.json && info->panel_for && sets_an_option(step, info))
        look->panel = info->panel_for(look);
    return !cursor.json || read_cursor(reader, &cursor, &look->cursor);
}
