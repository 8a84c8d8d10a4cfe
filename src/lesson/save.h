/* Saving a scene as a new scenario. */
#ifndef NORMLAB_LESSON_SAVE_H
#define NORMLAB_LESSON_SAVE_H

#include "base/output.h"
#include "lesson/scene.h"

/* A tensor too large for JSON goes to a new .npy file beside the scenario. */
bool save_scene(const Scene *scene, const char *title, const char *path, OutputMode mode,
                Error *error);

#endif
