#include "lesson/keys.h"

#define TEXT "'type': 'string'"
#define NUMBER "'type': 'number'"
#define COUNT "'type': 'integer', 'minimum': 0"
#define REF(name) "'$ref': '#/definitions/" name "'"
#define LIST_OF(item) "'type': 'array', 'items': {" item "}"
#define TENSOR "'anyOf': [{" REF("numbers") "}, {" TEXT "}, {" REF("generator") "}]"
#define OPERAND "'type': ['number', 'string', 'array', 'boolean']"

// clang-format off
#define CONTENT_KEYS(needs_data) \
    {"data", TENSOR, "A nested list, a data file's path relative to this file, or a generator", needs_data}, \
    {"tensor", TEXT, "Which tensor, where the data file holds several"}, \
    {"header", "'type': 'boolean'", "Whether the data file's table has a header line; guessed if left out"}, \
    {"labels", "'type': 'boolean'", "Whether the data file's table has a label column; guessed if left out"}, \
    {"layout", REF("layout"), "The data's axes: NC, NLC, NCL, NCHW or NHWC"}, \
    {"lengths", LIST_OF(COUNT), "For each sample, how many positions are real and not padding"}, \
    {"samples", REF("names"), "A name for each sample"}, \
    {"positions", REF("names"), "A name for each position, or for each row of the grid"}, \
    {"features", REF("names"), "A name for each feature"}, \
    {"gamma", TENSOR, "The learned scale of each feature; 1 if left out"}, \
    {"beta", TENSOR, "The learned shift of each feature; 0 if left out"}, \
    {"running_mean", TENSOR, "BatchNorm's running mean of each feature; 0 if left out"}, \
    {"running_var", TENSOR, "BatchNorm's running variance of each feature; 1 if left out"}, \
    {"grad_output", TENSOR, "The gradient arriving at the output, shaped as the data"}
// clang-format on

const size_t keys_of_content = sizeof(Key[]){CONTENT_KEYS(false)} / sizeof(Key);

static const Key scenario_keys[] = {
    {"$schema", TEXT, "For editors; normlab ignores it"},
    {"version", "'const': 1", "The version of this format: 1"},
    {"title", TEXT, "Shown at the top of the screen"},
    {"summary", TEXT, "One line, for lists of scenarios"},
    {"lesson", COUNT, "A built-in scenario's place in the course"},
    {"next", TEXT, "The scenario to offer at the end: a built-in's name, or a relative path"},
    {"settings", REF("file_settings"),
     "The settings before any step; `layout` and `lengths` may stand here too"},
    {"steps", LIST_OF(REF("step")), "The lesson"},
    CONTENT_KEYS(true),
};

static const Key step_keys[] = {
    {"title", TEXT, "Shown above the text"},
    {"text", TEXT, "What the step says, with live values in braces"},
    {"caption", TEXT, "One line that replaces the text in lecture mode"},
    {"set", REF("settings"),
     "Settings, added to those of the steps before; null restores a default"},
    {"edit", LIST_OF(REF("edit")), "Changes to the numbers, made after `set`"},
    {"race", REF("race"), "Settings of the training race; opens the Train view"},
    {"view", REF("view"), "The view, from here on"},
    {"panel", TEXT, "The panel of that view"},
    {"stage", "'enum': ['mark', 'centre', 'divide', 'affine']",
     "mark, centre, divide or affine; opens the Stages view"},
    {"cursor", LIST_OF(COUNT) ", 'minItems': 2, 'maxItems': 2",
     "The cursor's row and column in the grid, from 0"},
    {"expect", LIST_OF(REF("expectation")), "What must be true here, for `normlab check`"},
    {"predict", REF("prediction"), "A question to answer before the step is revealed"},
    {"task", REF("task"), "Something to do, which the app watches for"},
    CONTENT_KEYS(false),
};

static const Key generator_keys[] = {
    {"shape", LIST_OF(COUNT) ", 'minItems': 1, 'maxItems': 4", "The size of each axis", true},
    {"seed", COUNT, "Chooses the Gaussian values; 0 if left out"},
    {"sample_scale", REF("cycle"), "Multiplies each sample; a short list repeats"},
    {"feature_scale", REF("cycle"), "Multiplies each feature; a short list repeats"},
    {"sample_offset", REF("cycle"), "Is added to each sample, after scaling"},
    {"feature_offset", REF("cycle"), "Is added to each feature, after scaling"},
    {"decimals", COUNT ", 'maximum': 15", "Rounds the values, so that they can be checked by hand"},
};

static const Key edit_keys[] = {
    {"array", REF("array"),
     "data (if left out), grad_output, gamma, beta, running_mean or running_var"},
    {"sample", COUNT, "Only this sample, from 0"},
    {"row", COUNT, "Only this row of the grid, from 0"},
    {"column", COUNT, "Only this feature, from 0"},
    {"value", REF("number"), "Sets those cells"},
    {"scale", REF("number"), "Multiplies those cells"},
    {"shift", REF("number"), "Adds to those cells"},
    {"feed", COUNT ", 'maximum': 10000",
     "Instead: trains BatchNorm's running statistics on the batch, this many times"},
};

static const Key expectation_keys[] = {
    {"value", TEXT, "An expression; every element of it must pass", true},
    {"near", OPERAND, "A number, a list or an expression that it must match"},
    {"equals", OPERAND, "The same as `near`; it reads better with an expression"},
    {"differs", OPERAND, "At least one element must not match this"},
    {"above", OPERAND, "A strict lower bound"},
    {"below", OPERAND, "A strict upper bound"},
    {"within", NUMBER ", 'minimum': 0",
     "The largest difference that still matches; 1e-9 if left out"},
};

static const Key prediction_keys[] = {
    {"question", TEXT, "Shown in place of the step's text", true},
    {"hide", "'enum': ['output', 'norm', 'nothing']",
     "What is covered until the reveal: output (if left out), norm or nothing"},
    {"choices", LIST_OF(REF("choice")) ", 'minItems': 2, 'maxItems': 9", "The possible answers"},
    {"answer", OPERAND, "Instead of choices: the number asked for, as an expression"},
    {"within", NUMBER ", 'minimum': 0", "How near a number must be; 0.01 if left out"},
    {"why", TEXT, "The reason for that number"},
};

static const Key choice_keys[] = {
    {"text", TEXT, "The answer", true},
    {"correct", "'type': 'boolean'", "At least one choice is"},
    {"why", TEXT, "The reason; every wrong choice needs one"},
};

static const Key task_keys[] = {
    {"text", TEXT, "What to do", true},
    {"until", LIST_OF(REF("expectation")) ", 'minItems': 1",
     "The task is done when all of these hold", true},
    {"hints", LIST_OF(TEXT), "Given one at a time"},
    {"solution", REF("solution"), "One way to do it, which `normlab check` tries", true},
    {"done", TEXT, "Shown on success"},
};

static const Key solution_keys[] = {
    {"set", REF("settings"), "As in a step"},
    {"edit", LIST_OF(REF("edit")), "As in a step"},
    {"race", REF("race"), "As in a step"},
};

const KeySet key_sets[KEYS_COUNT] = {
    [KEYS_SCENARIO] = {"scenario", NAMES_OF(scenario_keys)},
    [KEYS_STEP] = {"step", NAMES_OF(step_keys)},
    [KEYS_GENERATOR] = {"generator", NAMES_OF(generator_keys)},
    [KEYS_EDIT] = {"edit", NAMES_OF(edit_keys)},
    [KEYS_EXPECTATION] = {"expectation", NAMES_OF(expectation_keys)},
    [KEYS_PREDICTION] = {"prediction", NAMES_OF(prediction_keys)},
    [KEYS_CHOICE] = {"choice", NAMES_OF(choice_keys)},
    [KEYS_TASK] = {"task", NAMES_OF(task_keys)},
    [KEYS_SOLUTION] = {"solution", NAMES_OF(solution_keys)},
};
