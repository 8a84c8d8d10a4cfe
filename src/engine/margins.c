#include "engine/margins.h"

#include "base/parallel.h"
#include "engine/fast/columns.h"
#include "engine/fast/tasks.h"

/* With fewer rows than this to a task, its column sums would outweigh its share of the grid. */
enum { FEWEST_ROWS_PER_TASK = 64 };

typedef struct {
    const Margins *margins;
    const Sharing *sharing;
    RowSource *source;
    void *context;
    size_t tasks;
    ColumnMoments columns[MOST_TASKS];
} Job;

static void measure_rows(void *context, size_t task)
{
    Job *job = context;
    const Margins *margins = job->margins;
    size_t features = job->sharing->features;
    ColumnMoments columns = column_moments_start(
        features, margins->scratch.at + task * features * COLUMN_MOMENTS_DOUBLES);
    Range rows = range_part(job->sharing->rows, job->tasks, task);
    for (size_t row = rows.begin; row < rows.end; row++) {
        const double *values = job->source(job->context, row);
        Moments moments = moments_of_run(values, features);
        margins->row_mean[row] = moments.mean;
        margins->row_std[row] = moments_std(moments);
        margins->row_rms[row] = moments_rms(moments);
        if (!sharing_is_masked(job->sharing, row))
            column_moments_add(&columns, values);
    }
    column_moments_flush(&columns);
    job->columns[task] = columns;
}

size_t margins_tasks(const Sharing *sharing)
{
    return CLAMP(sharing->rows / FEWEST_ROWS_PER_TASK, 1, tasks_for(sharing));
}

bool margins_measure(Margins *margins, const Sharing *sharing, RowSource *source, void *context,
                     Error *error)
{
    size_t features = sharing->features;
    Job job = {.margins = margins, .sharing = sharing, .source = source, .context = context};
    job.tasks = margins_tasks(sharing);
    if (!doubles_reserve(&margins->storage, 3 * sharing->rows + 2 * features, error) ||
        !doubles_reserve(&margins->scratch, job.tasks * features * COLUMN_MOMENTS_DOUBLES, error))
        return false;
    margins->row_mean = margins->storage.at;
    margins->row_std = margins->row_mean + sharing->rows;
    margins->row_rms = margins->row_std + sharing->rows;
    margins->col_mean = margins->row_rms + sharing->rows;
    margins->col_std = margins->col_mean + features;

    parallel_for(job.tasks, measure_rows, &job);
    for (size_t column = 0; column < features; column++) {
        Moments moments = {0};
        for (size_t task = 0; task < job.tasks; task++)
            moments = moments_merge(moments, job.columns[task].columns[column]);
        margins->col_mean[column] = moments.mean;
        margins->col_std[column] = moments_std(moments);
    }
    return true;
}

typedef struct {
    const double *cells;
    size_t features;
} StoredGrid;

static const double *stored_row(void *context, size_t row)
{
    const StoredGrid *grid = context;
    return grid->cells + row * grid->features;
}

bool margins_of_grid(Margins *margins, const Sharing *sharing, const double *grid, Error *error)
{
    return margins_measure(margins, sharing, stored_row, &(StoredGrid){grid, sharing->features},
                           error);
}

void margins_free(Margins *margins)
{
    doubles_free(&margins->storage);
    doubles_free(&margins->scratch);
}
