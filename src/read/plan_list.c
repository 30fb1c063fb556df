/* A bare list of stops, as YAML, JSON, CSV or lines of text. */
#include "read/plan.h"
#include "read/text/document.h"
#include "read/text/sheet.h"
#include "view/kinds.h"

#include <math.h>
#include <string.h>

enum { MOST_STOPS = 10 * SORTIE_MAX_POINTS };

static bool make_room(loaded_plan *loaded, size_t count, sortie_error *error) {
    if (count > MOST_STOPS) return FAIL(error, "the list is past the limit of %d stops", MOST_STOPS);
    loaded->whole.plan.stops = loaded->stops = TAKE(&loaded->whole.pool, sortie_stop, count);
    return !loaded->whole.pool.failed || FAIL_MEMORY(error);
}

static bool is_filled(const node *value) {
    return value && value->text[0];
}

/* `kind`, `name` and `floor` may be NULL or empty. */
static bool add_stop(loaded_plan *loaded, const node *kind, const node *name, sortie_position at, const node *floor,
                     sortie_error *error) {
    if (is_filled(kind) && node_is(kind, VIA_KIND)) return true;
    sortie_stop *stop = &loaded->stops[loaded->whole.plan.stop_count++];
    *stop = unknown_stop(SORTIE_PRIZE);
    stop->name = is_filled(name) ? name->text : NULL;
    stop->at = at;
    if (floor && !plan_name_floor(loaded, &stop->at, floor->text, error)) return false;
    return !is_filled(kind) || LOCATED(read_stop_kind(kind->text, &stop->kind, error), error, kind->where);
}

/* ---- YAML and JSON --------------------------------------------------------------------------------------------- */

static const node *get_either(const node *mapping, const char *key, const char *other) {
    return node_get(mapping, key) ? node_get(mapping, key) : node_get(mapping, other);
}

static bool read_entry(const node *entry, loaded_plan *loaded, sortie_error *error) {
    const node *at = entry->kind == NODE_LIST ? entry : get_either(entry, "at", "pose");
    const node *name = entry->kind == NODE_TEXT ? entry : get_either(entry, "name", "label");
    double pose[3];
    if (!at || node_numbers(at, pose, 3) < 2) pose[0] = pose[1] = NAN;
    return add_stop(loaded, node_get(entry, "kind"), name, (sortie_position){pose[0], pose[1]},
                    node_get(entry, "floor"), error);
}

static bool read_document(slice text, const char *path, loaded_plan *loaded, sortie_error *error) {
    const node *root;
    if (!document_parse(text, (place){path, 1, 1}, NULL, &loaded->whole.pool, &root, error)) return false;
    const node *list = root->kind == NODE_LIST ? root : get_either(root, "stops", "waypoints");
    if (!list || list->kind == NODE_TEXT)
        return FAIL_AT(error, root->where, "there are no stops here; give a plan, or a list of names");
    int stride = list->kind == NODE_MAPPING ? 2 : 1;
    bool read = make_room(loaded, list->count / stride, error);
    for (int i = stride - 1; read && i < list->count; i += stride) read = read_entry(list->items[i], loaded, error);
    return read;
}

/* ---- CSV ------------------------------------------------------------------------------------------------------- */

static int find_column(const node *header, const char *title) {
    for (int i = 0; i < header->count; i++)
        if (node_is(header->items[i], title)) return i;
    return -1;
}

static bool is_header(const node *row) {
    return row->count > 1 && find_column(row, "name") >= 0;
}

static const node *cell_of(const sheet *table, int row, const char *title) {
    int column = find_column(table->header, title);
    return column >= 0 && column < table->rows[row]->count ? table->rows[row]->items[column] : NULL;
}

static double number_in(const node *cell) {
    double number;
    return cell && parse_number(slice_of(cell->text), &number) ? number : NAN;
}

static bool read_sheet(const sheet *table, loaded_plan *loaded, sortie_error *error) {
    bool read = make_room(loaded, table->count, error);
    for (int i = 0; read && i < table->count; i++) {
        sortie_position at = {number_in(cell_of(table, i, "x")), number_in(cell_of(table, i, "y"))};
        read = add_stop(loaded, cell_of(table, i, "kind"), cell_of(table, i, "name"), at, cell_of(table, i, "floor"),
                        error);
    }
    return read;
}

/* ---- A name a line --------------------------------------------------------------------------------------------- */

/* Takes the next line that is neither blank nor a comment, less what a spreadsheet puts around it. */
static bool take_entry(slice *rest, slice *entry) {
    while (take_line(rest, entry)) {
        *entry = slice_trim(*entry);
        while (entry->length && strchr(",;", entry->at[entry->length - 1])) entry->length--;
        if (begins_with(*entry, "# ")) continue;
        if (entry->length > 1 && entry->at[0] == '"' && entry->at[entry->length - 1] == '"')
            *entry = (slice){entry->at + 1, entry->length - 2};
        if (entry->length) return true;
    }
    return false;
}

static bool read_lines(slice text, loaded_plan *loaded, sortie_error *error) {
    slice entry, rest = text;
    if (take_entry(&rest, &entry) && slice_is(entry, "name")) text = rest;
    size_t count = 0;
    for (rest = text; count <= MOST_STOPS && take_entry(&rest, &entry);) count++;
    bool read = make_room(loaded, count, error);
    while (read && take_entry(&text, &entry)) {
        const node *name = node_new_text(&loaded->whole.pool, entry, (place){0});
        read = name ? add_stop(loaded, NULL, name, (sortie_position){NAN, NAN}, NULL, error) : FAIL_MEMORY(error);
    }
    return read;
}

static bool is_list_document(slice text, const char *path) {
    if (has_ending(path, DOCUMENT_ENDINGS)) return true;
    slice first;
    if (!take_entry(&text, &first)) return false;
    static const char *const BEGINNINGS[] = {"[", "{", "- ", "---", "stops:", "waypoints:"};
    for (int i = 0; i < COUNT_OF(BEGINNINGS); i++)
        if (begins_with(first, BEGINNINGS[i])) return true;
    return false;
}

static bool read_list(slice text, const char *path, loaded_plan *loaded, sortie_error *error) {
    if (is_list_document(text, path)) return read_document(text, path, loaded, error);
    if (!is_utf8(text)) return FAIL(error, "the list is not UTF-8 text; save it as that");
    sheet table;
    sortie_error fault;
    if (sheet_read(text, path, SHEET_SEPARATORS, is_header, "", NULL, &loaded->whole.pool, &table, &fault))
        return read_sheet(&table, loaded, error);
    if (!table.header && fault.code == SORTIE_BAD_INPUT) return read_lines(text, loaded, error);
    if (error) *error = fault;
    return false;
}

bool plan_list_read(slice text, const char *path, loaded_plan *loaded, sortie_error *error) {
    loaded->is_list = true;
    loaded->whole.plan = (sortie_plan){SORTIE_UNKNOWN, .score = NAN,      .score_bound = NAN,
                                       .time = NAN,    .time_bound = NAN, .reason = {.needs = NAN, .message = ""}};
    sortie_plan *plan = &loaded->whole.plan;
    plan->total = plan->total_bound = plan->travel = plan->travel_bound = NAN;
    bool read = read_list(text, path, loaded, error) && (plan->stop_count || FAIL(error, "the list has no stops"));
    return LOCATED(read, error, ((place){path, 0, 0}));
}
