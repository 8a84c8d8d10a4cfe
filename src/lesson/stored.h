/* A scenario file without steps, read so that it can be compared with a scene. Saving reads both
 * the file that it would replace, and what it is about to write. */
#ifndef NORMLAB_LESSON_STORED_H
#define NORMLAB_LESSON_STORED_H

#include "lesson/scenario.h"

#include <cJSON.h>

typedef struct {
    Missing missing; /* set beforehand, to read it as --missing would */
    char *text;
    cJSON *root; /* NULL: there is no file, and the scene is empty */
    Scenario *scenario;
    Scene scene;
} Stored;

/* Refuses any other kind of file. Free the zeroed `stored` whether or not these succeed. */
bool stored_read(Stored *stored, const char *path, ViewList views, Error *error);
/* Reads stored->text as if it lay at `path`. */
bool stored_parse(Stored *stored, const char *path, ViewList views, Error *error);
void stored_free(Stored *stored);

#endif
