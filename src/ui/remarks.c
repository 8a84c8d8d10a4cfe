#include "ui/remarks.h"

#include "base/number.h"
#include "base/text.h"
#include "engine/pinned.h"
#include "engine/pytorch.h"
#include "lesson/labels.h"

static void add(Remarks *remarks, Importance importance, Style style, Phrase text)
{
    if (*text.text)
        remarks->at[remarks->count++] = (Remark){text, style, importance};
}

static Phrase describe_deviation(const App *app)
{
    const Result *result = &app->now.result;
    if (result->standard)
        return (Phrase){{0}};
    if (result->deviation.size == 0)
        return phrase("No difference from the standard fp64 result.");
    return phrase("Differs from standard fp64 by up to %s, at %s.",
                  number_digits(result->deviation.size, 3).text,
                  label_cell(&app->now.scene, result->deviation.cell).text);
}

/* A set that is not a row or a column has no place in the margins. */
static Phrase describe_set(const App *app)
{
    const Pass *pass = &app->now.result.pass;
    const Sharing *sharing = &pass->sharing;
    const Focus *focus = &app->analysis.focus;
    if (sharing->down != DOWN_SAMPLE || sharing->positions == 1)
        return (Phrase){{0}};
    double rms = moments_rms(focus->output);
    double std = moments_std(focus->output);
    Pinned pinned = pinned_statistics(pass, focus->output.mean, std, rms);
    return phrase("Output over %s: mean %s%s  %s %s%s",
                  label_region(&app->now.scene, sharing, focus->region).text,
                  number_fit(focus->output.mean, 7, rms).text, pinned.mean ? "✓" : "",
                  pass->centred ? "std" : "rms", number_fit(pass->centred ? std : rms, 7, rms).text,
                  pinned.std || pinned.rms ? "✓" : "");
}

static Phrase describe_obstacle(const App *app)
{
    const Pass *pass = &app->now.result.pass;
    Phrase obstacle = pinned_obstacle(pass, app->analysis.focus.set, app->analysis.focus.output);
    if (notes_collapsed(pass))
        return (Phrase){{0}};
    if (*obstacle.text)
        return phrase("Not pinned: %s.", obstacle.text);
    bool elsewhere = pinned_has_affine(pass, (Range){0, pass->sharing.features});
    return phrase("%s", elsewhere ? "Where a ✓ is missing, γ and β have moved it." : "");
}

static Phrase describe_layer(const App *app, int width)
{
    const Result *result = &app->now.result;
    /* That PyTorch raises an error could be the answer. */
    if (app->tutor.asking) {
        Recipe recipe = recipe_of(result);
        return pytorch_nearest(&recipe);
    }
    Phrase layer = pytorch_line(result);
    Number sets = number_grouped(result_sets(result));
    Number parameters = number_grouped(result_parameters(result));
    const char *ending = plural(result_sets(result));
    Phrase whole = phrase("%s · %s set%s of statistics · %s parameters", layer.text, sets.text,
                          ending, parameters.text);
    if (text_width(whole.text) > width)
        whole =
            phrase("%s · %s set%s · %s parameters", layer.text, sets.text, ending, parameters.text);
    return text_width(whole.text) <= width ? whole : layer;
}

/* The settings that neither the bar nor the layer's line shows. */
static Phrase describe_settings(const App *app)
{
    const Settings *settings = &app->now.result.pass.settings;
    Settings shown = settings_standard(*settings);
    shown.devices = 1;
    shown.mask = false;
    Phrase changes = settings_describe_changes(settings, &shown);
    return *changes.text ? phrase("Also set: %s.", changes.text) : changes;
}

Remarks remarks_gather(const App *app, int width)
{
    Remarks remarks = {0};
    const Notes *notes = &app->analysis.notes;
    if (app_hides(app, HIDE_NORM))
        return remarks;
    if (!app_hides(app, HIDE_OUTPUT)) {
        for (size_t i = 0; i < notes->count; i++)
            add(&remarks,
                i == 0 && notes_collapsed(&app->now.result.pass) ? REMARK_VITAL : REMARK_URGENT,
                BOLD(WARN), notes->note[i]);
        add(&remarks, REMARK_URGENT, STYLE(PLAIN), describe_set(app));
        add(&remarks, REMARK_URGENT, STYLE(WARN), describe_deviation(app));
        add(&remarks, REMARK_URGENT, STYLE(WARN), describe_obstacle(app));
    }
    add(&remarks, REMARK_BACKGROUND, STYLE(DIM), describe_layer(app, width));
    add(&remarks, REMARK_BACKGROUND, STYLE(DIM), describe_settings(app));
    return remarks;
}
