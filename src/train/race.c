#include "train/race.h"

#include "base/parallel.h"
#include "engine/moments.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define TARGET_SCALE 0.88
#define SECONDS_PER_ROW_AND_BLOCK 2e-7

enum { HELD_OUT_ROWS = 1024, LOSSES_AVERAGED = 20, FAR_FACTOR = 10, ROWS_OF_OVERHEAD = 8 };
enum { STREAM_TARGET, STREAM_WEIGHTS, STREAM_DATA, STREAM_HELD_OUT };
enum {
    TARGET_MATRIX = NETWORK_WIDTH * NETWORK_WIDTH,
    HELD_OUT_CELLS = HELD_OUT_ROWS * NETWORK_WIDTH
};

static void draw_examples(const Race *race, Random *random, size_t rows, double *x, double *y)
{
    random_normals(random, x, rows * NETWORK_WIDTH, 1);
    Product one_row = {1, NETWORK_WIDTH, NETWORK_WIDTH};
    for (size_t start = 0; start < rows * NETWORK_WIDTH; start += NETWORK_WIDTH) {
        double hidden[NETWORK_WIDTH];
        dense_forward(one_row, x + start, race->target_weights, hidden);
        for (size_t i = 0; i < NETWORK_WIDTH; i++)
            hidden[i] = tanh(hidden[i]) / TARGET_SCALE;
        dense_forward(one_row, hidden, race->target_weights + TARGET_MATRIX, y + start);
    }
}

static Random stream(const Race *race, uint64_t which)
{
    return random_seeded((uint64_t)race->settings.seed, which);
}

static bool prepare_data(Race *race, Error *error)
{
    if (!doubles_reserve(&race->memory, 2 * (size_t)(TARGET_MATRIX + HELD_OUT_CELLS), error))
        return false;
    race->held_out_x = race->memory.at;
    race->held_out_y = race->held_out_x + HELD_OUT_CELLS;
    race->target_weights = race->held_out_y + HELD_OUT_CELLS;
    Random random = stream(race, STREAM_TARGET);
    random_normals(&random, race->target_weights, 2 * (size_t)TARGET_MATRIX,
                   1 / sqrt(NETWORK_WIDTH));
    random = stream(race, STREAM_HELD_OUT);
    draw_examples(race, &random, HELD_OUT_ROWS, race->held_out_x, race->held_out_y);
    race->baseline =
        moments_of_run(race->held_out_y, HELD_OUT_CELLS).squares / (double)HELD_OUT_CELLS;
    return true;
}

/* Leaves the gradients ready for the next update, so that they can be shown before it. */
static double run_next_batch(const Race *race, Run *run)
{
    Network *network = &run->network;
    draw_examples(race, &run->data, network->rows, network->input, run->target);
    double loss = network_forward(network, run->target, network->rows, MODE_TRAIN);
    network_backward(network, run->target);
    return loss;
}

static bool start_run(const Race *race, Run *run, Error *error)
{
    LayerPlan layers[RACE_LONGEST_PLAN];
    NetworkPlan plan = race_network_plan(&race->settings, &run->racer, layers);
    Random weights = stream(race, STREAM_WEIGHTS);
    size_t blocks = (size_t)race->settings.layers;
    size_t steps = (size_t)race->settings.steps;
    size_t total = plan.rows * NETWORK_WIDTH + 4 * blocks + steps;
    if (!network_build(&run->network, &plan, &weights, error) ||
        !doubles_reserve(&run->memory, total, error))
        return false;
    doubles_fill(run->memory.at, total, NAN);
    doubles_fill(run->evaluation, RACE_EVALUATIONS, NAN);
    run->target = run->memory.at;
    run->loss = run->target + plan.rows * NETWORK_WIDTH;
    run->initial = (LayerSizes){run->loss + steps, run->loss + steps + blocks};
    run->live = (LayerSizes){run->initial.gradient + blocks, run->initial.gradient + 2 * blocks};
    run->data = stream(race, STREAM_DATA);
    run->loss[0] = run_next_batch(race, run);
    network_measure(&run->network, run->initial.activation, run->initial.gradient);
    network_measure(&run->network, run->live.activation, run->live.gradient);
    return true;
}

Race *race_start(RaceSettings settings, Error *error)
{
    return race_start_paced(settings, NULL, error);
}

Race *race_start_paced(RaceSettings settings, Pace *pace, Error *error)
{
    Race *race = memory_try(1, sizeof *race, error);
    if (!race)
        return NULL;
    *race = (Race){.settings = race_settings_resolve(settings),
                   .run_count = race_racer_count(&settings),
                   .pace = pace};
    bool started = prepare_data(race, error);
    for (size_t i = 0; started && i < race->run_count; i++) {
        race->runs[i].racer = race_racer(&race->settings, i);
        started = pace_count(pace, 1) && start_run(race, &race->runs[i], error);
    }
    if (started)
        return race;
    race_free(race);
    return NULL;
}

void race_free(Race *race)
{
    if (!race)
        return;
    for (size_t i = 0; i < race->run_count; i++) {
        network_free(&race->runs[i].network);
        doubles_free(&race->runs[i].memory);
    }
    doubles_free(&race->memory);
    free(race);
}

static double evaluate(const Race *race, Network *network)
{
    double total = 0;
    for (size_t first = 0; first < HELD_OUT_ROWS && pace_count(race->pace, 1);
         first += network->rows) {
        size_t rows = MIN(network->rows, HELD_OUT_ROWS - first);
        memcpy(network->input, race->held_out_x + first * NETWORK_WIDTH,
               rows * NETWORK_WIDTH * sizeof(double));
        total += (double)rows * network_forward(network, race->held_out_y + first * NETWORK_WIDTH,
                                                rows, MODE_EVAL);
    }
    return total / (double)HELD_OUT_ROWS;
}

int race_evaluation_step(const Race *race, int evaluation)
{
    return (race->settings.steps * (evaluation + 1) + RACE_EVALUATIONS - 1) / RACE_EVALUATIONS;
}

static void update_weights(const Race *race, Run *run)
{
    run->stopped = run->stopped || !isfinite(run->loss[run->steps_done]);
    int step = ++run->steps_done;
    double warmup_factor = step < run->racer.warmup ? (double)step / run->racer.warmup : 1;
    if (!run->stopped)
        dense_adam(&run->network.parameters, race->settings.lr * warmup_factor, step);
}

static void take_step(const Race *race, Run *run)
{
    if (!run->midway)
        update_weights(race, run);
    run->midway = true;
    int step = run->steps_done;
    while (race->settings.kind != RACE_DEPTH && run->evaluations_done < RACE_EVALUATIONS &&
           race_evaluation_step(race, run->evaluations_done) <= step) {
        double loss = run->stopped ? NAN : evaluate(race, &run->network);
        if (pace_stopped(race->pace))
            return;
        run->evaluation[run->evaluations_done++] = loss;
    }
    if (step < race->settings.steps && !run->stopped)
        run->loss[step] = run_next_batch(race, run);
    run->midway = false;
}

static void advance_run(void *context, size_t index)
{
    Race *race = context;
    /* The costliest runs come last, and should start first. */
    Run *run = &race->runs[race->run_count - 1 - index];
    bool moved = false;
    for (; (run->midway || run->steps_done < race->goal) && pace_count(race->pace, 1); moved = true)
        take_step(race, run);
    if (moved && !run->midway)
        network_measure(&run->network, run->live.activation, run->live.gradient);
}

void race_advance(Race *race, int steps)
{
    if (race->goal == race->steps_done)
        race->goal += MIN(steps, race->settings.steps - race->steps_done);
    pace_begin(race->pace, 0);
    parallel_for(race->run_count, advance_run, race);
    if (!pace_stopped(race->pace))
        race->steps_done = race->goal;
}

bool race_finished(const Race *race)
{
    return race->steps_done == race->settings.steps;
}

int race_steps_in(const Race *race, double seconds)
{
    double rows = 0;
    for (size_t i = 0; i < race->run_count; i++)
        rows += race->runs[i].racer.batch_size + ROWS_OF_OVERHEAD;
    return (int)MAX(1, seconds / (rows * race->settings.layers * SECONDS_PER_ROW_AND_BLOCK));
}

double race_train_loss(const Run *run)
{
    int end = MAX(run->steps_done, 1);
    int count = MIN(end, LOSSES_AVERAGED);
    return moments_of_run(run->loss + end - count, (size_t)count).mean;
}

double race_final_loss(const Race *race, const Run *run)
{
    if (race->settings.kind == RACE_DEPTH || run->evaluations_done == 0)
        return race_train_loss(run);
    return run->evaluation[run->evaluations_done - 1];
}

bool race_far_above_baseline(const Race *race, const Run *run)
{
    return race_finished(race) && race_train_loss(run) > (double)FAR_FACTOR * race->baseline;
}

bool race_diverged(const Race *race, const Run *run)
{
    double loss = race_train_loss(run);
    return run->stopped || !isfinite(loss) ||
           (race_far_above_baseline(race, run) && loss > run->loss[0]);
}

RaceOutcome race_outcome(const Race *race)
{
    RaceOutcome outcome = {.settings = race->settings, .baseline = race->baseline};
    for (size_t i = 0; i < race->run_count; i++) {
        const Run *run = &race->runs[i];
        outcome.of_run[OUTCOME_FINAL_LOSS][i] = race_final_loss(race, run);
        outcome.of_run[OUTCOME_TRAIN_LOSS][i] = race_train_loss(run);
        outcome.of_run[OUTCOME_FIRST_GRADIENT][i] = run->live.gradient[0];
        outcome.of_run[OUTCOME_LAST_GRADIENT][i] = run->live.gradient[race->settings.layers - 1];
        const Pass *norm = network_last_norm(&run->network);
        outcome.of_run[OUTCOME_GAMMA_SPREAD][i] =
            norm ? moments_std(moments_of_run(norm->gamma, norm->sharing.features)) : NAN;
        outcome.of_run[OUTCOME_BETA_SIZE][i] =
            norm ? moments_rms(moments_of_run(norm->beta, norm->sharing.features)) : NAN;
    }
    return outcome;
}
