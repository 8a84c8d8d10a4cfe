#include "lesson/reader.h"

static bool read_step(Reader *reader, const Node *node, Step *step)
{
    *step = (Step){
        .title = "", .text = "", .caption = "", .look = step[-1].look, .parts = step[-1].parts};
    return read_object(reader, node, KEYS_STEP) &&
           read_line(reader, node_child(node, "title"), &step->title) &&
           read_prose(reader, node_child(node, "text"), &step->text) &&
           read_prose(reader, node_child(node, "caption"), &step->caption) &&
           read_prose(reader, node_child(node, "more"), &step->more) &&
           read_prose(reader, node_child(node, "notes"), &step->notes) &&
           read_dataset(reader, node, &step->dataset) &&
           read_changes(reader, node, "set", &step->changes) &&
           read_parts(reader, node, &step->parts) && read_look(reader, node, &step->look) &&
           read_exercises(reader, node, step);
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
    Node minutes = node_child(&root, "minutes");
    Node core = node_child(&root, "core");
    size_t number;
    bool is_core;
    reader->step_keys = keys_with_views(KEYS_STEP, scenario->views, &scenario->memory);
    if (!read_version(&root, reader->error) || !read_object(reader, &root, KEYS_SCENARIO) ||
        (steps.json && !node_list(&steps, reader->error)) ||
        (minutes.json && !node_count(&minutes, &scenario->minutes, reader->error)) ||
        (core.json && !node_boolean(&core, &is_core, reader->error)) ||
        (lesson.json && !node_count(&lesson, &number, reader->error)))
        return false;
    scenario->step_count = node_size(&steps);
    if (scenario->step_count > SCENARIO_MOST_STEPS)
        return NODE_FAIL(&steps, reader->error, "%zu steps is past the limit of %d",
                         scenario->step_count, SCENARIO_MOST_STEPS);
    scenario->steps = pool_small(&scenario->memory, scenario->step_count + 1, sizeof(Step));
    Step *base = &scenario->steps[0];
    *base = scenario_first_step(scenario->views);
    if (!read_line(reader, node_child(&root, "title"), &scenario->title) ||
        !read_line(reader, node_child(&root, "summary"), &scenario->summary) ||
        !read_line(reader, node_child(&root, "next"), &scenario->next) ||
        !read_dataset(reader, &root, &base->dataset) ||
        !read_changes(reader, &root, "settings", &base->changes))
        return false;
    for (Node step = node_first(&steps); step.json; step = node_next(&steps, &step)) {
        reader->step = step.index + 1;
        scenario->references.step = reader->step;
        scenario->references.quotes_race = false;
        if (!read_step(reader, &step, &scenario->steps[reader->step]))
            return false;
        scenario->steps[reader->step].quotes_race = scenario->references.quotes_race;
    }
    references_sort(&scenario->references);
    return true;
}
