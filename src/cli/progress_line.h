/* A line on standard error that shows how far a long job has come. It appears only on a terminal,
 * and only once the job has taken a moment. */
#ifndef NORMLAB_CLI_PROGRESS_LINE_H
#define NORMLAB_CLI_PROGRESS_LINE_H

#include "formats/source.h"

typedef struct {
    const char *doing;
    double next_report;
    bool shown;
} ProgressLine;

/* The first report comes after `delay` seconds. */
ProgressLine progress_line_start(const char *doing, double delay);
/* A Watcher's report, with a ProgressLine as its context. */
bool progress_line_report(void *context, double fraction);
void progress_line_finish(const ProgressLine *line);

#endif
