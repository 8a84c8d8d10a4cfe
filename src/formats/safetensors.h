/* Safetensors files. Only the chosen tensor is read, so a whole checkpoint opens quickly. */
#ifndef NORMLAB_FORMATS_SAFETENSORS_H
#define NORMLAB_FORMATS_SAFETENSORS_H

#include "formats/array.h"

bool safetensors_recognize(const Source *source, const char *preview);
bool safetensors_read(Source *source, const ReadOptions *options, Array *array, Error *error);

#endif
