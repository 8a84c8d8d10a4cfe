#include "app/cursor.h"

#include "app/edits.h"
#include "base/number.h"
#include "lesson/labels.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

/* In the Map view, this many presses cross the tensor. */
enum { MAP_STRIDES = 32 };

void cursor_keep_inside(App *app)
{
    const Shape *shape = &app->now.result.shape;
    Cell *cursor = &app->look.cursor;
    *cursor =
        (Cell){MIN(cursor->row, shape_rows(shape) - 1), MIN(cursor->column, shape->features - 1)};
    if (app->look.view != VIEW_GRID)
        app->cursor_array = ARRAY_DATA;
    if (app->look.view != VIEW_STAGES)
        app->animation = (Animation){.position = app->look.stage};
}

static size_t nudge(size_t index, bool forwards, size_t stride, size_t count)
{
    return forwards ? MIN(index + stride, count - 1) : index - MIN(index, stride);
}

Cell cursor_member(Region region, size_t index)
{
    size_t width = range_length(region.columns);
    return (Cell){region.rows.begin + index / width, region.columns.begin + index % width};
}

size_t cursor_member_index(Region region, Cell cell)
{
    return (cell.row - region.rows.begin) * range_length(region.columns) + cell.column -
           region.columns.begin;
}

/* For views that show the cursor's set as a list: one axis walks the set, the other the sets. */
static void move_by_sets(App *app, bool within_set, bool forwards)
{
    const Sharing *sharing = &app->now.result.pass.sharing;
    size_t set = sharing_set_of(sharing, app->look.cursor);
    size_t member = cursor_member_index(sharing_region(sharing, set), app->look.cursor);
    Region region =
        sharing_region(sharing, within_set ? set : nudge(set, forwards, 1, sharing_sets(sharing)));
    size_t members = range_length(region.rows) * range_length(region.columns);
    app->look.cursor = cursor_member(region, within_set ? nudge(member, forwards, 1, members)
                                                        : MIN(member, members - 1));
}

void cursor_move(App *app, int direction)
{
    const Shape *shape = &app->now.result.shape;
    Cell *cursor = &app->look.cursor;
    size_t rows = shape_rows(shape);
    bool vertical = direction == TOWARDS_TOP || direction == TOWARDS_BOTTOM;
    bool forwards = direction == TOWARDS_RIGHT || direction == TOWARDS_BOTTOM;
    bool in_map = app->look.view == VIEW_MAP;
    if (look_is_at(&app->look, VIEW_GRADIENT, "parts") || app->look.view == VIEW_STAGES)
        move_by_sets(app, vertical == (app->look.view == VIEW_GRADIENT), forwards);
    else if (!vertical)
        cursor->column = nudge(cursor->column, forwards,
                               in_map ? MAX(shape->features / MAP_STRIDES, 1) : 1, shape->features);
    else if (app->cursor_array == ARRAY_GAMMA)
        app->cursor_array = forwards ? ARRAY_BETA : ARRAY_DATA;
    else if (app->cursor_array == ARRAY_BETA)
        app->cursor_array = forwards ? ARRAY_BETA : ARRAY_GAMMA;
    else if (forwards && cursor->row + 1 == rows)
        app->cursor_array = ARRAY_GAMMA;
    else
        cursor->row = nudge(cursor->row, forwards, in_map ? MAX(rows / MAP_STRIDES, 1) : 1, rows);
}

static void land(App *app, Cell cell, const char *what)
{
    app->look.cursor = cell;
    app->cursor_array = ARRAY_DATA;
    if (what)
        app_say(app, "%s is at %s: %s", what, label_cell(&app->now.scene, cell).text,
                number_digits(scene_value(&app->now.scene, ARRAY_DATA, cell), 6).text);
}

void cursor_jump(App *app, int place)
{
    const Analysis *analysis = &app->analysis;
    Error error;
    if (place == JUMP_FIRST || place == JUMP_LAST)
        land(app, place == JUMP_FIRST ? (Cell){0} : (Cell){SIZE_MAX, SIZE_MAX}, NULL);
    else if (!analysis_need(&app->analysis, &app->now, PART_SURVEYS, app->reference, &error))
        app_say(app, "%s", error.message);
    else if (place == JUMP_LARGEST && look_is_at(&app->look, VIEW_MAP, "difference") &&
             analysis->difference.rows)
        land(app, analysis->difference.largest, NULL);
    else if (place == JUMP_LARGEST)
        land(app, analysis->input.largest, "The largest input");
    else if (analysis->input.non_finite)
        land(app, analysis->input.first_non_finite, "The first non-finite input");
    else if (analysis->output.non_finite)
        land(app, analysis->output.first_non_finite,
             "The input behind the first non-finite output");
    else
        app_say(app, "Every value is finite.");
}

/* Either the tensor's own indexes, or a row and a column of the grid. */
static bool go_to(App *app, const char *typed, Error *error)
{
    const Shape *shape = &app->now.result.shape;
    size_t index[SHAPE_MAX_RANK];
    int count = 0;
    for (typed += strspn(typed, " ,[]"); isdigit((unsigned char)*typed) && count < SHAPE_MAX_RANK;
         typed += strspn(typed, " ,[]")) {
        char *end;
        index[count++] = strtoul(typed, &end, 10);
        typed = end;
    }
    Dims dims =
        count == shape->dims.rank ? shape->dims : (Dims){2, {shape_rows(shape), shape->features}};
    if (count == 0 && !*typed)
        return true;
    if (*typed || count != dims.rank)
        return FAIL(error, "Type %d whole numbers, such as 0, 2.", MAX(shape->dims.rank, 2));
    size_t flat = 0;
    for (int axis = 0; axis < count; axis++) {
        if (index[axis] >= dims.size[axis])
            return FAIL(error, "%zu is out of range; use 0 to %zu there.", index[axis],
                        dims.size[axis] - 1);
        flat = flat * dims.size[axis] + index[axis];
    }
    flat = count == shape->dims.rank ? shape_grid_index(shape, flat) : flat;
    land(app, (Cell){flat / shape->features, flat % shape->features}, NULL);
    return true;
}

void cursor_ask(App *app, int unused)
{
    (void)unused;
    const Shape *shape = &app->now.result.shape;
    dialog_prompt(app,
                  phrase("Go to indexes (%s, %s):", layouts[shape->layout].name,
                         dims_describe(shape->dims).text)
                      .text,
                  go_to, 0);
}

void cursor_click(App *app, ArrayId array, Cell cell)
{
    Cell *cursor = &app->look.cursor;
    if (array != ARRAY_DATA)
        cell.row = shape_rows(&app->now.result.shape) - 1;
    bool again =
        array == app->cursor_array && cell.row == cursor->row && cell.column == cursor->column;
    *cursor = cell;
    app->cursor_array = array;
    if (again && (app->look.view == VIEW_GRID || app->look.view == VIEW_GRADIENT))
        edits_ask(app, EDIT_CELL);
}

void cursor_show_view(App *app, int view)
{
    if (view != (int)app->look.view) {
        app->look = (Look){.view = (ViewId)view, .cursor = app->look.cursor};
        if (app_hides(app, HIDE_NORM) || app_hides(app, HIDE_OUTPUT))
            app_say(app, "The views stay covered: a answers, and n skips.");
    }
    if (app->look.view != VIEW_STAGES)
        app->animation.playing = false;
}

void cursor_turn_view(App *app, int direction)
{
    cursor_show_view(app, ((int)app->look.view + direction + VIEW_COUNT) % VIEW_COUNT);
}

void cursor_turn_panel(App *app, int unused)
{
    (void)unused;
    app->look.panel = (app->look.panel + 1) % (int)view_panels(app->look.view).count;
    if (look_is_at(&app->look, VIEW_MAP, "difference") && !app->reference)
        app->look.panel = 0;
}
