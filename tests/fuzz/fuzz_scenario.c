#include "fuzz.h"
#include "lesson/check.h"
#include "lesson/load.h"
#include "lesson/reference.h"

enum { MOST_CELLS_CHECKED = 4096 };

static void report(void *context, const Error *problem)
{
    (void)context;
    fuzz_require_safe(problem->message);
}

static bool is_quick(const Scenario *scenario)
{
    for (size_t step = 0; step <= scenario->step_count; step++)
        if (shape_cells(&scenario->steps[step].content.shape) > MOST_CELLS_CHECKED)
            return false;
    return true;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *text = fuzz_text(data, size);
    Error error = {0};
    Scenario *scenario = load_from_text(
        "fuzz", text, &(LoadOptions){.layout = LAYOUT_AUTO, .self_contained = true}, &error);
    REQUIRE(scenario || *error.message);
    fuzz_require_safe(scenario ? scenario->title : error.message);
    if (scenario && is_quick(scenario) && !reference_mentions_race(text))
        check_scenario(scenario, report, NULL);
    scenario_free(scenario);
    free(text);
    return 0;
}
