/* What in a table that has been read may not be what its author meant. */
#ifndef NORMLAB_FORMATS_TABLE_NOTICES_H
#define NORMLAB_FORMATS_TABLE_NOTICES_H

#include "formats/dialect.h"

/* The doubt that matters most, or "". */
Phrase table_notice(const char *text, const Dialect *dialect, const Array *array);

#endif
