#include "lesson/save.h"

#include "base/text.h"
#include "formats/json_write.h"
#include "formats/npy.h"
#include "lesson/scenario.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MOST_INLINE_VALUES = 1 << 18 };

typedef struct {
    const Scene *scene;
    const char *title;
    char *side_files[ARRAY_COUNT];
} Saving;

static Values values_of(const Scene *scene, ArrayId array)
{
    const Shape *shape = &scene->experiment.shape;
    const double *at = scene_array(scene, array);
    return scene_arrays[array].per_feature ? values_of_list(at, shape->features)
                                           : values_of_tensor(shape, at);
}

static void add_labels(JsonObject *object, const char *key, Labels labels)
{
    if (labels.count)
        json_write_strings(json_key(object, key),
                           (Names){labels.names, sizeof(const char *), labels.count});
}

static void add_options(JsonObject *object, const char *key, Options options, const void *values,
                        const void *defaults)
{
    if (options_equal(options, values, defaults))
        return;
    JsonObject changed = json_open(json_key(object, key), JSON_ONE_LINE);
    json_add_options(&changed, options, values, defaults);
    json_close(&changed);
}

static bool write_scenario(FILE *stream, const void *context, Error *error)
{
    (void)error;
    const Saving *saving = context;
    const Scene *scene = saving->scene;
    const Experiment *experiment = &scene->experiment;
    JsonObject root = json_open(stream, 0);
    json_write_number(json_key(&root, "version"), SCENARIO_VERSION);
    json_write_string(json_key(&root, "title"), saving->title);
    json_write_string(json_key(&root, "layout"), layouts[experiment->shape.layout].name);
    add_labels(&root, "samples", scene->naming.samples);
    add_labels(&root, "positions", scene->naming.positions);
    add_labels(&root, "features", scene->naming.features);
    if (experiment->lengths)
        json_write_counts(json_key(&root, "lengths"), experiment->lengths,
                          experiment->shape.samples);
    for (ArrayId array = 0; array < ARRAY_COUNT; array++) {
        Values values = values_of(scene, array);
        const char *side_file = saving->side_files[array];
        if (side_file)
            json_write_string(json_key(&root, scene_arrays[array].key),
                              strrchr(side_file, '/') ? strrchr(side_file, '/') + 1 : side_file);
        else if (values.at)
            json_write_values(json_key(&root, scene_arrays[array].key), &values);
    }
    Scene fresh = {0};
    scene_reset(&fresh);
    for (const OptionGroup *group = option_groups; group < option_groups + OPTION_GROUPS; group++)
        add_options(&root, group->key, *group->options, option_group_values(group, scene),
                    option_group_values(group, &fresh));
    json_close(&root);
    return true;
}

static bool write_side_file(FILE *stream, const void *values, Error *error)
{
    (void)error;
    npy_write(stream, values, DTYPE_FP64);
    return true;
}

static char *unused_side_path(const char *path, const char *key)
{
    int stem = (int)(strlen(path) - (text_has_extension(path, ".json") ? strlen(".json") : 0));
    for (int copy = 1;; copy++) {
        Buffer name = {0};
        buffer_format(&name, "%.*s.%s%s.npy", stem, path, key,
                      copy > 1 ? phrase("-%d", copy).text : "");
        if (access(name.bytes, F_OK) != 0)
            return buffer_take(&name);
        buffer_free(&name);
    }
}

bool save_scene(const Scene *scene, const char *title, const char *path, OutputMode mode,
                Error *error)
{
    Saving saving = {.scene = scene, .title = title};
    bool saved = true;
    for (ArrayId array = 0; saved && array < ARRAY_COUNT; array++) {
        Values values = values_of(scene, array);
        if (!values.at || dims_count(values.dims) <= MOST_INLINE_VALUES)
            continue;
        char *side_file = unused_side_path(path, scene_arrays[array].key);
        saved = output_write(side_file, OUTPUT_NEVER_REPLACE, write_side_file, &values, error);
        if (saved)
            saving.side_files[array] = side_file;
        else
            free(side_file);
    }
    saved = saved && output_write(path, mode, write_scenario, &saving, error);
    for (ArrayId array = 0; array < ARRAY_COUNT; array++) {
        if (!saved && saving.side_files[array])
            unlink(saving.side_files[array]);
        free(saving.side_files[array]);
    }
    return saved;
}
