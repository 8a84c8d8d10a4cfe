/* Goes through the choice of format as well, since anything that is text ends up as a table. */
#include "formats/formats.h"
#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    fuzz_reader(data, size, formats_read);
    return 0;
}
