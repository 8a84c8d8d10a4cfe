/* An array too large for JSON is saved beside its scenario: the data of `x.json` as
 * `x.data-CHECKSUM.npy`. New values thus never overwrite those that the scenario on disk still
 * names, and a file that anyone else wrote or changed is told by its name not fitting. */
#ifndef NORMLAB_LESSON_SIDE_FILE_H
#define NORMLAB_LESSON_SIDE_FILE_H

#include "engine/values.h"
#include "lesson/scene.h"

typedef struct {
    char *path;         /* NULL: the array is small, or was never given. The caller frees it */
    const char *name;   /* the end of the path: what the scenario calls it */
    const char *ending; /* the end of the name, which needs no escape in JSON */
    bool is_table;      /* CSV, because the samples' names are too large for JSON as well */
    const Scene *scene;
    ArrayId array;
} SideFile;

Values side_file_values(const Scene *scene, ArrayId array);
SideFile side_file_for(const Scene *scene, ArrayId array, const char *scenario_path);
/* Never replaces a file. */
bool side_file_write(const SideFile *file, Error *error);
/* Leaves it if a .json file in its folder, such as a copy of the scenario, still names it. */
void side_file_remove(const SideFile *file);

#endif
