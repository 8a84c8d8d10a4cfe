#include "base/text.h"
#include "fuzz.h"
#include "lesson/live_text.h"
#include "lesson/load.h"

static Context make_context(void)
{
    static Facts facts;
    Error error;
    if (!facts.scenario)
        facts.scenario = load_built_in("backward-pass", &LOAD_DEFAULTS, &error);
    REQUIRE(facts.scenario);
    size_t step = facts.scenario->step_count - 1;
    return (Context){&facts, step, facts_at(&facts, step, &error)};
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Context context = make_context();
    char *text = fuzz_text(data, size);
    text_make_safe_lines(text);
    Buffer filled = {0};
    Error error = {0};
    bool well_formed = live_text_fill(text, &(Context){.step = context.step}, NULL, &error);
    bool fills = live_text_fill(text, &context, &filled, &error);
    REQUIRE(fills ? well_formed : *error.message != '\0');
    int width = 2 + (int)(size % 60);
    for (const char *at = buffer_text(&filled); *at;) {
        const char *line = at;
        size_t length = text_next_line(&at, width);
        REQUIRE(at > line && length <= text_prefix(line, width));
    }
    buffer_free(&filled);
    free(text);
    return 0;
}
