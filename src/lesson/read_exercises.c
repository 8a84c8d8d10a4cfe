#include "lesson/reader.h"

#include "base/number.h"
#include "base/text.h"
#include "lesson/expression.h"

#include <math.h>
#include <string.h>

#define DEFAULT_WITHIN 1e-9
#define DEFAULT_ANSWER_WITHIN 0.01

static bool spell_numbers(const Reader *reader, const Node *node, Buffer *text)
{
    Array array = {0};
    bool read = node_array(node, &array, reader->error);
    for (size_t i = 0; read && i < array.count; i++)
        buffer_format(text, "%s%s", i ? "," : "[", number_exact(array.values[i]).text);
    buffer_add(text, "]");
    array_free(&array);
    return read;
}

/* A number, a list or an expression; all are kept as expressions. */
static bool read_operand(const Reader *reader, Node node, const char **expression)
{
    Buffer text = {0};
    bool read = true;
    if (cJSON_IsString(node.json))
        buffer_add(&text, cJSON_GetStringValue(node.json));
    else if (cJSON_IsNumber(node.json))
        buffer_add(&text, number_exact(cJSON_GetNumberValue(node.json)).text);
    else
        read = cJSON_IsArray(node.json)
                   ? spell_numbers(reader, &node, &text)
                   : node_mismatch(&node, "a number, a list or an expression", reader->error);
    *expression = pool_adopt(&reader->scenario->memory, buffer_take(&text));
    Value value = {0};
    read = read &&
           (expression_scan(*expression, &reader->scenario->references, &value, reader->error) ||
            node_locate(&node, reader->error));
    value_free(&value);
    return read;
}

/* The choice or switch that an expression names and nothing more, or NULL. */
static const Option *named_option(const Reader *reader, const char *expression)
{
    Value value = {0};
    Error ignored;
    expression_scan(expression, &reader->scenario->references, &value, &ignored);
    const Option *option = value.option;
    value_free(&value);
    return option_has_names(option) ? option : NULL;
}

/* A setting such as the norm is compared with a value as `set` spells it, or with a setting. */
static bool read_comparison(const Reader *reader, Node node, Expectation *expectation)
{
    const Option *option = named_option(reader, expectation->value);
    const char *text = cJSON_GetStringValue(node.json);
    if (option && expectation->relation >= RELATION_ABOVE)
        return NODE_FAIL(&node, reader->error, "%s is not a number; use equals or differs",
                         option->key);
    if (option)
        expectation->within = 0;
    const Option *other = option && text ? named_option(reader, text) : NULL;
    if (!option || other == option ||
        (other && option->kind == OPTION_SWITCH && other->kind == OPTION_SWITCH))
        return read_operand(reader, node, &expectation->other);
    double value;
    if (!node_option(&node, option, &value, reader->error))
        return false;
    expectation->other =
        pool_adopt(&reader->scenario->memory, memory_copy_text(number_exact(value).text));
    return true;
}

static bool read_within(const Reader *reader, const Node *owner, double fallback, double *within)
{
    Node node = node_child(owner, "within");
    *within = fallback;
    return !node.json ||
           node_option(&node, &(Option){.kind = OPTION_REAL, .initial = fallback, .high = INFINITY},
                       within, reader->error);
}

/* One entry can give several relations, such as both bounds. */
static bool read_expectation(const Reader *reader, const Node *node, Expectation **next)
{
    Expectation common = {
        .path = pool_adopt(&reader->scenario->memory, memory_copy_text(node->path.text))};
    if (!read_object(reader, node, KEYS_EXPECTATION) ||
        !read_operand(reader, node_child(node, "value"), &common.value) ||
        !read_within(reader, node, DEFAULT_WITHIN, &common.within))
        return false;
    const Expectation *first = *next;
    for (common.relation = 0; common.relation < RELATION_COUNT; common.relation++) {
        Node other = node_child(node, relation_names[common.relation]);
        if (other.json && !read_comparison(reader, other, &common))
            return false;
        if (other.json)
            *(*next)++ = common;
    }
    return *next > first || NODE_FAIL(node, reader->error, "checks nothing; add %s",
                                      names_list(NAMES(relation_names)).text);
}

static bool read_expectations(const Reader *reader, Node list, Expectations *expectations)
{
    if (!list.json)
        return true;
    if (!node_list(&list, reader->error))
        return false;
    Expectation *first =
        pool_small(&reader->scenario->memory, node_size(&list) * RELATION_COUNT, sizeof *first);
    Expectation *next = first;
    for (Node item = node_first(&list); item.json; item = node_next(&list, &item))
        if (!read_expectation(reader, &item, &next))
            return false;
    *expectations = (Expectations){first, (size_t)(next - first)};
    return true;
}

static bool read_choices(Reader *reader, const Node *list, Prediction *prediction)
{
    size_t count = node_size(list);
    if (!cJSON_IsArray(list->json) || count < 2 || count > MOST_CHOICES)
        return node_mismatch(list, "a list of 2 to 9 choices", reader->error);
    Guess *choices = pool_small(&reader->scenario->memory, count, sizeof *choices);
    bool any_correct = false;
    for (Node item = node_first(list); item.json; item = node_next(list, &item)) {
        Guess *choice = &choices[item.index];
        Node correct = node_child(&item, "correct");
        choice->why = "";
        if (!read_object(reader, &item, KEYS_CHOICE) ||
            !read_prose(reader, node_child(&item, "text"), &choice->text) ||
            !read_prose(reader, node_child(&item, "why"), &choice->why) ||
            (correct.json && !node_boolean(&correct, &choice->correct, reader->error)))
            return false;
        if (!choice->correct && !*choice->why)
            return NODE_FAIL(&item, reader->error, "a wrong choice needs a \"why\"");
        any_correct |= choice->correct;
    }
    prediction->choices = choices;
    prediction->choice_count = count;
    return any_correct || NODE_FAIL(list, reader->error, "no choice has \"correct\": true");
}

static bool read_prediction(Reader *reader, const Node *node, Prediction *prediction)
{
    static const char *const hides[] = {"output", "norm", "nothing", "both"};
    Node hide = node_child(node, "hide");
    Node choices = node_child(node, "choices");
    Node answer = node_child(node, "answer");
    int hide_index = HIDE_OUTPUT;
    prediction->why = "";
    if (!read_object(reader, node, KEYS_PREDICTION) ||
        !read_prose(reader, node_child(node, "question"), &prediction->question) ||
        !read_prose(reader, node_child(node, "why"), &prediction->why) ||
        !read_prose(reader, node_child(node, "hint"), &prediction->hint) ||
        !read_within(reader, node, DEFAULT_ANSWER_WITHIN, &prediction->within) ||
        (hide.json && !node_choice(&hide, NAMES(hides), &hide_index, reader->error)))
        return false;
    prediction->hide = (Hide)hide_index;
    if (!choices.json == !answer.json)
        return NODE_FAIL(node, reader->error, "give either \"choices\" or an \"answer\"");
    return choices.json ? read_choices(reader, &choices, prediction)
                        : read_operand(reader, answer, &prediction->answer);
}

static bool read_task(Reader *reader, const Node *node, Task *task)
{
    Node hints = node_child(node, "hints");
    Node solution = node_child(node, "solution");
    Node until = node_child(node, "until");
    task->done = "";
    if (!read_object(reader, node, KEYS_TASK) ||
        !read_prose(reader, node_child(node, "text"), &task->text) ||
        !read_prose(reader, node_child(node, "done"), &task->done) ||
        !read_expectations(reader, until, &task->until) ||
        !read_object(reader, &solution, KEYS_SOLUTION) ||
        !read_changes(reader, &solution, "set", &task->solution) ||
        (hints.json && !node_list(&hints, reader->error)))
        return false;
    const char **texts = pool_small(&reader->scenario->memory, node_size(&hints), sizeof *texts);
    for (Node hint = node_first(&hints); hint.json; hint = node_next(&hints, &hint))
        if (!read_prose(reader, hint, &texts[hint.index]))
            return false;
    task->hints = (Labels){texts, node_size(&hints)};
    for (size_t i = 0; i < task->until.count; i++) {
        const Expectation *goal = &task->until.at[i];
        task->aims_at_start |= goal->relation <= RELATION_EQUALS &&
                               text_starts_with(goal->other, "output") &&
                               strstr(goal->other, "@start");
    }
    return task->until.count > 0 ||
           node_mismatch(&until, "at least one expectation", reader->error);
}

bool read_exercises(Reader *reader, const Node *node, Step *step)
{
    Node prediction = node_child(node, "predict");
    Node task = node_child(node, "task");
    return read_expectations(reader, node_child(node, "expect"), &step->expectations) &&
           (!prediction.json || read_prediction(reader, &prediction, &step->prediction)) &&
           (!task.json || read_task(reader, &task, &step->task));
}
