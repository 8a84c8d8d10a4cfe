/* The Compare view: one input under several norms. Each panel has a file of its own. */
#include "views/compare/panels.h"
#include "views/view.h"

enum { PANEL_MAPS, PANEL_BLIND, PANEL_SIZES, PANEL_OUTPUTS, PANEL_CUBE };

enum { BLANK_LINE_FROM = 16 };

static const struct {
    const char *name;
    void (*draw)(const Compare *compare, const Session *session, Canvas *canvas, Rect area);
} panels[] = {{"maps", maps_draw},
              {"blind", blind_draw},
              {"sizes", sizes_draw},
              {"outputs", outputs_draw},
              {"cube", cube_draw}};

static const Option options[] = {
    [NORMS_OPTION] = {"norms", OPTION_SET, .choices = NAMES_OF(norms),
                      .find_alias = norm_find_alias,
                      .help = "The norms to compare; two show as full outputs. Opens Compare"},
    [PROBES_OPTION] = {"probes", OPTION_SET, .choices = NAMES_OF(probe_infos),
                       .help = "The rows of Compare's `blind` panel; all if left out"},
    [AMOUNTS_OPTION] = {"amounts", OPTION_SWITCH,
                        .help = "Whether Compare's `blind` panel shows how far outputs move"},
};

static int panel_for(const Look *look)
{
    if (look->panel != PANEL_MAPS && look->panel != PANEL_OUTPUTS)
        return look->panel;
    int count = 0;
    for (int norm = 0; norm < NORM_COUNT; norm++)
        count += option_set_has(look->options[NORMS_OPTION], norm);
    return count == 2 ? PANEL_OUTPUTS : PANEL_MAPS;
}

static void draw(const void *state, const Session *session, Canvas *canvas, Rect area)
{
    area = rect_inset(area, 1);
    double chosen = session->look.options[NORMS_OPTION];
    Norm current = session_pass(session)->settings.norm;
    bool left_out = chosen > 0 && current != NORM_NONE && !option_set_has(chosen, (int)current);
    Rect top = rect_take_top(&area, left_out || area.height >= BLANK_LINE_FROM);
    if (left_out)
        canvas_label(canvas, top, ALIGN_RIGHT, STYLE(DIM),
                     phrase("%s is left out: t adds it", norms[current].title).text);
    panels[session->look.panel].draw(state, session, canvas, area);
}

static bool measure_probes(Compare *compare, const Session *session, Error *error)
{
    for (Probe probe = 0; probe < PROBE_COUNT; probe++) {
        if (compare->knows_probe[probe] || !blind_shows(session, probe))
            continue;
        if (!compare_blindness(&compare->comparison, &session->scene->experiment,
                               (Range){probe, probe + 1}, error))
            return false;
        compare->knows_probe[probe] = true;
    }
    return true;
}

/* Measures only what the panel shows, and only once for a scene. */
static bool update(void *state, const Session *session, News news, Error *error)
{
    Compare *compare = state;
    Comparison *comparison = &compare->comparison;
    const Experiment *experiment = &session->scene->experiment;
    if (news.scene) {
        *compare = (Compare){.comparison = *comparison};
        if (!compare_norms(comparison, experiment, error))
            return false;
    }
    switch (session->look.panel) {
    case PANEL_MAPS:
        compare->knows_alone = compare->knows_alone || compare_alone(comparison, experiment, error);
        return compare->knows_alone;
    case PANEL_SIZES:
        compare->knows_sizes =
            compare->knows_sizes || compare_batch_sizes(comparison, experiment, error);
        return compare->knows_sizes;
    case PANEL_BLIND:
        return measure_probes(compare, session, error);
    case PANEL_CUBE:
        return true;
    default:
        outputs_measure(compare, session);
        return true;
    }
}

static void release(void *state)
{
    compare_free(&((Compare *)state)->comparison);
}

static bool toggle_norm(const Press *press)
{
    Session *session = press->session;
    Norm current = session_pass(session)->settings.norm;
    Lineup lineup = lineup_chosen(press->state, session);
    double others = 0;
    bool was_in = false;
    for (int i = 0; i < lineup.count; i++) {
        was_in |= lineup.at[i] == current;
        if (lineup.at[i] != current)
            others = option_set_with(others, (int)lineup.at[i]);
    }
    if (others == 0)
        return FAIL(press->error, "%s is the only one left. Choose another norm, and t adds it.",
                    norms[current].title);
    session->look.options[NORMS_OPTION] = was_in ? others : option_set_with(others, (int)current);
    session->look.panel = panel_for(&session->look);
    session_say(session, "%s is %s the comparison.", norms[current].title,
                was_in ? "out of" : "in");
    return true;
}

static bool toggle_amounts(const Press *press)
{
    Look *look = &press->session->look;
    look->options[AMOUNTS_OPTION] =
        look->panel != PANEL_BLIND || look->options[AMOUNTS_OPTION] == 0;
    look->panel = PANEL_BLIND;
    return true;
}

// clang-format off
static const ViewAction actions[] = {
    {{SECTION_OWN, "t", "Take the current norm out of the comparison, or add it", {'t'}, "t add/drop", 5},
     toggle_norm},
    {{SECTION_OWN, "#", "Show how far each change moves the output", {'#'}}, toggle_amounts},
};
// clang-format on

const View view_compare = {
    {"compare", "Compare", "The norms side by side", NAMES_OF(panels), TABLE_OF(options),
     .panel_for = panel_for},
    sizeof(Compare),
    update,
    draw,
    release,
    TABLE_OF(actions),
};
