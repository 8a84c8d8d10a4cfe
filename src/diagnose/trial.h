/* Trying candidates against the evidence in one layout. A candidate is fitted on a small sample of
 * the cells, and only then run over all of them. */
#ifndef NORMLAB_DIAGNOSE_TRIAL_H
#define NORMLAB_DIAGNOSE_TRIAL_H

#include "diagnose/diagnose.h"
#include "engine/pass.h"

enum { SAMPLE_ROWS = 48, SAMPLE_COLUMNS = 24 };

typedef struct {
    const Evidence *evidence;
    Shape shape;
    const double *x, *y; /* in grid order */
    Doubles arranged;
    Pass pass;
    /* The sample, chosen by trial_measure. */
    size_t rows[SAMPLE_ROWS + 1], columns[SAMPLE_COLUMNS + 1];
    size_t row_count, column_count;
} Trial;

/* Starts from a zeroed trial. Free it whether or not this succeeds. */
bool trial_start(Trial *trial, const Evidence *evidence, Shape shape, Error *error);
void trial_free(Trial *trial);
/* Measures the sets under these settings, and samples the cells. */
bool trial_measure(Trial *trial, Settings settings, Error *error);
/* Fills in the candidate's γ and β, which `memory` owns, and its errors. */
bool trial_verify(Trial *trial, Candidate *candidate, Pool *memory, Error *error);

typedef struct {
    double gamma, beta;
    double size; /* the RMS of the column's y, where γ or β was fitted to it; else 0 */
} ColumnAffine;

/* What one cell's tolerance depends on. */
typedef struct {
    double x, y, mean, scale, x_hat;
    ColumnAffine column;
} CellValues;

/* How far rounding and printing alone could have moved this cell's y. */
double trial_tolerance(const Trial *trial, const Candidate *candidate, CellValues cell);

/* Least squares for y = γ·x̂ + β in one column. Starts zeroed. */
typedef struct {
    double count, x, y, xx, xy, yy; /* means, and sums about them */
} LineFit;

void line_fit_add(LineFit *fit, double x_hat, double y);
/* The column's γ and β: given, fitted or absent, as the candidate has them. */
ColumnAffine trial_affine(const Trial *trial, const Candidate *candidate, size_t column,
                          const LineFit *fit);

#endif
