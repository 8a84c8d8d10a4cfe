/* Proving a scenario: every step computes, every text fills, every expectation holds, and every
 * task starts unsolved and is solved by its solution. */
#ifndef NORMLAB_LESSON_CHECK_H
#define NORMLAB_LESSON_CHECK_H

#include "lesson/expect.h"

typedef struct {
    size_t expectations, tasks;
    Verdict verdict; /* the worst one */
} CheckSummary;

/* Told of each problem, and of each remark that does not make the check fail. */
typedef void CheckReport(void *context, const Error *problem);

CheckSummary check_scenario(const Scenario *scenario, CheckReport *report, void *context);

#endif
