/* Nested lists as Python prints them: a list, a NumPy array, or tensor([[…]], grad_fn=…). A bare
 * JSON array is one of these too. */
#ifndef NORMLAB_FORMATS_PASTED_H
#define NORMLAB_FORMATS_PASTED_H

#include "formats/array.h"

bool pasted_recognize(const Source *source, const char *preview);
bool pasted_read(Source *source, const ReadOptions *options, Array *array, Error *error);

#endif
