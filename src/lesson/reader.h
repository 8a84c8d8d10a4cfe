/* What the files that read a scenario's JSON share. Only lesson/ includes this. */
#ifndef NORMLAB_LESSON_READER_H
#define NORMLAB_LESSON_READER_H

#include "formats/node.h"
#include "lesson/keys.h"
#include "lesson/load.h"

typedef struct {
    Scenario *scenario;
    const LoadOptions *options;
    size_t step; /* being read */
    Shape shape; /* of the data at that step */
    Names step_keys;
    Error *error;
} Reader;

/* read_scenario.c */
bool read_scenario(Reader *reader, const cJSON *root);

/* read_look.c: each changes what the step has inherited. */
bool read_parts(const Reader *reader, const Node *step, unsigned *parts);
bool read_look(const Reader *reader, const Node *step, Look *look);

/* reader.c. These leave the result as it is where the key is missing. */
bool read_line(Reader *reader, Node node, const char **text);
/* Text that may have several lines, and live values, which must be well formed. */
bool read_prose(Reader *reader, Node node, const char **text);
bool read_object(const Reader *reader, const Node *node, KeySetId keys);

/* read_dataset.c */
bool read_dataset(Reader *reader, const Node *owner, Dataset *dataset);
/* Makes an array the data, and empties it. */
bool read_take_data(Reader *reader, Array *array, Layout layout, Dataset *dataset);

/* read_generator.c */
bool read_generator(const Reader *reader, const Node *node, Layout layout, Array *array);

/* read_pictures.c */
bool read_pictures(const Reader *reader, const Node *node, Layout layout, Array *array);

/* read_changes.c: the owner's settings under `settings_key`, its other options and its edits. */
bool read_changes(Reader *reader, const Node *owner, const char *settings_key, Changes *changes);

/* read_exercises.c: the step's expectations, prediction and task. */
bool read_exercises(Reader *reader, const Node *node, Step *step);

#endif
