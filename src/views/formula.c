#include "views/formula.h"

#include "base/number.h"
#include "engine/pinned.h"
#include "lesson/labels.h"
#include "session/cursor.h"

#include <float.h>
#include <math.h>

enum { MOST_TERMS = 20, MOST_DIGITS = 6, FEWEST_DIGITS = 3 };

typedef struct {
    Number text;
    Style style;
    const char *name;
} Term;

typedef struct {
    Term terms[MOST_TERMS];
    int count;
    int digits;
    bool tight; /* no spaces around the operators */
} Formula;

static void add(Formula *formula, Number text, Style style, const char *name)
{
    formula->terms[formula->count++] = (Term){text, style, name};
}

static void add_sign(Formula *formula, const char *sign)
{
    Number text = {{0}};
    for (size_t used = 0; *sign; sign++)
        if (*sign != ' ' || !formula->tight)
            text.text[used++] = *sign;
    add(formula, text, STYLE(PLAIN), "");
}

/* "− (−3)" is written "+ 3". */
static void add_signed(Formula *formula, double value, int digits, Style style, const char *name)
{
    add_sign(formula, signbit(value) && !isnan(value) ? " − " : " + ");
    add(formula, number_digits(fabs(value), digits), style, name);
}

static void add_quotient(Formula *formula, const Pass *pass, double x, size_t set, bool covered)
{
    double variance = pass->variance[set];
    /* Where the mean dwarfs the spread, x and μ need the digits in which they differ. */
    double lost = variance > 0 ? log10(fabs(pass->mean[set]) / sqrt(variance)) : 0;
    int digits = formula->digits + (lost > 2 ? (int)MIN(lost - 2, DBL_DIG - MOST_DIGITS) : 0);
    if (pass->subtracts_mean)
        add_sign(formula, "(");
    add(formula, number_digits(x, digits), BOLD(PLAIN), "x");
    if (pass->subtracts_mean) {
        add_signed(formula, -pass->mean[set], digits, BOLD(MEAN), "μ");
        add_sign(formula, ")");
    }
    add_sign(formula, pass->settings.eps_position == EPS_INSIDE ? " / √(" : " / (√");
    /* An overflow would give the answer away. */
    add(formula,
        covered && !isfinite(variance) ? (Number){"?"} : number_digits(variance, formula->digits),
        BOLD(SPREAD), pass->centred ? "σ²" : "mean x²");
    add_signed(formula, pass->settings.eps, FEWEST_DIGITS, STYLE(PLAIN), "ε");
    add_sign(formula, ")");
}

static Formula build(const Session *session, int digits, bool tight)
{
    const Result *result = session_result(session);
    const Pass *pass = &result->pass;
    Cell cell = session->look.cursor;
    size_t index = cell.row * result->shape.features + cell.column;
    bool affine = pinned_has_affine(pass, (Range){0, result->shape.features});
    Formula formula = {.digits = digits, .tight = tight};
    if (affine) {
        add(&formula, number_digits(pass->gamma[cell.column], digits), BOLD(WARN), "γ");
        add_sign(&formula, " × ");
    }
    if (pass->normalizes)
        add_quotient(&formula, pass, pass->x[index], cursor_set(session),
                     session_hidden(session).output);
    else
        add(&formula, (Number){"x"}, BOLD(PLAIN), "");
    if (affine && settings_use_beta(&pass->settings))
        add_signed(&formula, pass->beta[cell.column], digits, BOLD(WARN), "β");
    add_sign(&formula, " = ");
    double y = result->output.at[index];
    add(&formula,
        session_hidden(session).output ? (Number){"?"}
                                       : number_fit(y, 9, result->output_margins.row_rms[cell.row]),
        BOLD(ACCENT), "y");
    return formula;
}

static int width_of(const Canvas *canvas, const Formula *formula)
{
    int width = 0;
    for (int i = 0; i < formula->count; i++)
        width += canvas_measure(canvas, formula->terms[i].text.text);
    return width;
}

static Phrase origin(const Session *session, bool briefly)
{
    const Pass *pass = session_pass(session);
    Phrase source = label_region(session->scene, &pass->sharing, cursor_region(session));
    if (!pass->normalizes)
        return phrase(briefly ? "unchanged" : "no norm: the output is the input");
    if (pass->uses_running)
        return phrase(briefly ? "running" : "running μ and σ²");
    return phrase(briefly ? "%.0s%s" : "%s from %s", pass->centred ? "μ and σ²" : "mean x²",
                  source.text);
}

void formula_draw(Canvas *canvas, Rect area, const Session *session)
{
    Pen pen = {canvas, rect_take_top(&area, 1)};
    Phrase cell = phrase("%s = ", label_cell(session->scene, session->look.cursor).text);
    if (session_hidden(session).norm)
        return;
    if (sharing_is_masked(&session->scene->result.pass.sharing, session->look.cursor.row)) {
        pen_write(&pen, STYLE(PLAIN),
                  phrase("%s0: masked padding joins no statistics", cell.text).text);
        return;
    }
    int room = pen.line.width - canvas_measure(canvas, cell.text);
    Formula formula = build(session, MOST_DIGITS, false);
    for (int digits = MOST_DIGITS; digits >= FEWEST_DIGITS && width_of(canvas, &formula) > room;
         digits--)
        formula = build(session, digits, true);
    if (width_of(canvas, &formula) <= room)
        pen_write(&pen, BOLD(ACCENT), cell.text);
    for (const Term *term = formula.terms; term < formula.terms + formula.count; term++) {
        int left = pen.line.x;
        pen_write(&pen, term->style, term->text.text);
        if (area.height > 0)
            canvas_put(canvas, (left + pen.line.x - canvas_measure(canvas, term->name) + 1) / 2,
                       area.y, (Style){.ink = term->style.ink}, term->name);
    }
    rect_take_left(&pen.line, 2);
    Phrase source = origin(session, !pen_fits(&pen, origin(session, false).text));
    pen.line.width = MIN(pen.line.width, canvas_measure(canvas, source.text) + 4);
    if (pen_fits(&pen, source.text))
        canvas_label(canvas, pen.line, ALIGN_RIGHT, STYLE(DIM), source.text);
}
