#include "session/carry.h"

static double value_in(const Scene *scene, const OptionGroup *group, const Option *option)
{
    return option_get(option, option_group_values(group, scene));
}

Changes carry_options(const Session *session, const Scenario *fresh)
{
    Scene own = {0};
    scene_reset(&own);
    for (size_t step = 0; step <= scenario_nearest_step(fresh, session->scene->step); step++)
        scenario_outline_step(fresh, step, &own);
    Change *changes = NULL;
    size_t count = 0;
    for (ChangeKind kind = 0; (int)kind < OPTION_GROUPS; kind++) {
        const OptionGroup *group = &option_groups[kind];
        for (size_t i = 0; i < group->options->count; i++) {
            const Option *option = &group->options->rows[i];
            double before = value_in(&session->own, group, option);
            Change change = {kind, option, .value = value_in(session->scene, group, option)};
            Scene trial = own;
            Error ignored;
            if (change.value == before || value_in(&own, group, option) != before ||
                !scene_apply(&trial, &change, &ignored) ||
                !settings_resolve(&trial.experiment.settings, &trial.experiment.shape, &ignored))
                continue;
            scene_apply(&own, &change, &ignored);
            changes = memory_resize(changes, count + 1, sizeof change);
            changes[count++] = change;
        }
    }
    return (Changes){changes, count};
}

Look carry_look(const Session *session, const Scenario *fresh)
{
    const Look *before = &session_step(session)->look;
    const Look *after = &fresh->steps[scenario_nearest_step(fresh, session->scene->step)].look;
    bool same = before->view == after->view && before->panel == after->panel;
    for (size_t i = 0; i < MOST_VIEW_OPTIONS; i++)
        same &= before->options[i] == after->options[i];
    Look look = same ? session->look : *after;
    bool same_cursor =
        before->cursor.row == after->cursor.row && before->cursor.column == after->cursor.column;
    look.cursor = same_cursor ? session->look.cursor : after->cursor;
    return look;
}
