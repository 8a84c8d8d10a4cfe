#include "lesson/reader.h"

#include "base/text.h"
#include "lesson/live_text.h"

#include <string.h>

static bool read_text(Reader *reader, const Node *node, void (*make_safe)(char *),
                      const char **text)
{
    const char *given;
    if (!node->json)
        return true;
    if (!node_string(node, &given, reader->error))
        return false;
    char *copy = pool_adopt(&reader->scenario->memory, memory_copy_text(given));
    make_safe(copy);
    *text = copy;
    return true;
}

bool read_line(Reader *reader, Node node, const char **text)
{
    return read_text(reader, &node, text_make_safe, text);
}

bool read_prose(Reader *reader, Node node, const char **text)
{
    if (!read_text(reader, &node, text_make_safe_lines, text))
        return false;
    Context syntax_only = {.step = reader->step};
    return !node.json || live_text_fill(*text, &syntax_only, NULL, reader->error) ||
           node_locate(&node, reader->error);
}

bool read_object(const Reader *reader, const Node *node, KeySetId keys)
{
    Names names = key_sets[keys].keys;
    bool has_settings = keys == KEYS_SCENARIO || keys == KEYS_STEP || keys == KEYS_SOLUTION;
    for (size_t i = 0; has_settings && i < settings_options.count; i++)
        if (node_child(node, settings_options.rows[i].key).json)
            return NODE_FAIL(node, reader->error, "\"%s\" is a setting; put it inside \"%s\"",
                             settings_options.rows[i].key,
                             keys == KEYS_SCENARIO ? "settings" : "set");
    if (!node_object(node, names, reader->error))
        return false;
    for (const Key *key = names.rows; key < (const Key *)names.rows + names.count; key++)
        if (key->required && !cJSON_GetObjectItemCaseSensitive(node->json, key->name))
            return NODE_FAIL(node, reader->error, "the key \"%s\" is missing. %s", key->name,
                             key->help);
    return true;
}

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

static bool read_look(const Reader *reader, const Node *step, Look *look)
{
    static const char *const stages[STAGE_COUNT] = {"mark", "centre", "divide", "affine"};
    Node view = node_child(step, "view");
    Node panel = node_child(step, "panel");
    Node stage = node_child(step, "stage");
    Node cursor = node_child(step, "cursor");
    int view_index = node_child(step, "race").json ? VIEW_TRAIN : (int)look->view;
    if (stage.json)
        view_index = VIEW_STAGES;
    int stage_index = (int)look->stage;
    if (view.json && !node_choice(&view, NAMES(view_names), &view_index, reader->error))
        return false;
    if (view.json || view_index != (int)look->view)
        *look = (Look){.view = (ViewId)view_index, .cursor = look->cursor};
    if (panel.json && !node_choice(&panel, view_panels(look->view), &look->panel, reader->error))
        return false;
    if (stage.json && !node_choice(&stage, NAMES(stages), &stage_index, reader->error))
        return false;
    look->stage = stage.json ? (Stage)stage_index : look->stage;
    if (node_child(step, "data").json)
        look->cursor = (Cell){0};
    return !cursor.json || read_cursor(reader, &cursor, &look->cursor);
}

static bool read_step(Reader *reader, const Node *node, Step *step)
{
    *step = (Step){.title = "", .text = "", .caption = "", .look = step[-1].look};
    return read_object(reader, node, KEYS_STEP) &&
           read_line(reader, node_child(node, "title"), &step->title) &&
           read_prose(reader, node_child(node, "text"), &step->text) &&
           read_prose(reader, node_child(node, "caption"), &step->caption) &&
           read_content(reader, node, &step->content) &&
           read_changes(reader, node, "set", &step->changes) &&
           read_look(reader, node, &step->look) && read_exercises(reader, node, step);
}

/* Comes first, because a later version's keys would otherwise be reported as misspelt. */
static bool read_version(const Node *root, Error *error)
{
    Node node = node_child(root, "version");
    size_t version = SCENARIO_VERSION;
    if (node.json && !node_count(&node, &version, error))
        return false;
    return version == SCENARIO_VERSION ||
           NODE_FAIL(&node, error, "this normlab reads version %d, not %zu%s", SCENARIO_VERSION,
                     version, version ? "; upgrade normlab" : "");
}

bool read_scenario(Reader *reader, const cJSON *root_json)
{
    Scenario *scenario = reader->scenario;
    Node root = node_root(root_json, "");
    Node steps = node_child(&root, "steps");
    Node lesson = node_child(&root, "lesson");
    size_t number;
    if (!read_version(&root, reader->error) || !read_object(reader, &root, KEYS_SCENARIO) ||
        (steps.json && !node_list(&steps, reader->error)) ||
        (lesson.json && !node_count(&lesson, &number, reader->error)))
        return false;
    scenario->step_count = node_size(&steps);
    if (scenario->step_count > SCENARIO_MOST_STEPS)
        return NODE_FAIL(&steps, reader->error, "%zu steps is past the limit of %d",
                         scenario->step_count, SCENARIO_MOST_STEPS);
    scenario->steps = pool_small(&scenario->memory, scenario->step_count + 1, sizeof(Step));
    Step *base = &scenario->steps[0];
    *base = (Step){.title = "", .text = "", .caption = ""};
    if (!read_line(reader, node_child(&root, "title"), &scenario->title) ||
        !read_line(reader, node_child(&root, "summary"), &scenario->summary) ||
        !read_line(reader, node_child(&root, "next"), &scenario->next) ||
        !read_content(reader, &root, &base->content) ||
        !read_changes(reader, &root, "settings", &base->changes))
        return false;
    for (Node step = node_first(&steps); step.json; step = node_next(&steps, &step)) {
        reader->step = step.index + 1;
        if (!read_step(reader, &step, &scenario->steps[reader->step]))
            return false;
    }
    return true;
}
