#include "base/parallel.h"

#include "base/clock.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <unistd.h>

/* A sleeping thread takes about this long to wake, so we spin this long before sleeping. */
#define SPIN_SECONDS 2e-4

enum { MOST_THREADS = 32 };

typedef struct {
    ParallelTask *task;
    void *context;
    size_t count;
    atomic_size_t next, done;
} Queue;

static size_t parallel_threads(void)
{
    const char *asked = getenv("NORMLAB_THREADS");
    long count = asked ? strtol(asked, NULL, 10) : 0;
    if (count < 1)
        count = sysconf(_SC_NPROCESSORS_ONLN);
    return (size_t)CLAMP(count, 1, MOST_THREADS);
}

static void *run_queued_tasks(void *argument)
{
    Queue *queue = argument;
    for (size_t index = queue->next++; index < queue->count; index = queue->next++) {
        queue->task(queue->context, index);
        queue->done++;
    }
    return NULL;
}

void parallel_for(size_t count, ParallelTask *task, void *context)
{
    Queue queue = {.task = task, .context = context, .count = count};
    pthread_t helpers[MOST_THREADS];
    size_t threads = count > 1 ? parallel_threads() : 1;
    size_t started = 0;
    while (started + 1 < MIN(threads, count) &&
           pthread_create(&helpers[started], NULL, run_queued_tasks, &queue) == 0)
        started++;
    run_queued_tasks(&queue);
    double until = started ? clock_now() + SPIN_SECONDS : 0;
    while (queue.done < count && clock_now() < until)
        continue;
    for (size_t i = 0; i < started; i++)
        pthread_join(helpers[i], NULL);
}
