#include "read/tables/tsplib.h"

#include "read/tables/time_table.h"
#include "read/tables/tsplib_weights.h"

#include <math.h>
#include <string.h>

typedef struct {
    mission_draft *draft;
    slice rest, line; /* the lines still to come, and what is left of the present one */
    place where;
    bool is_orienteering;
    int nodes, depot, weight_type, weight_format;
    int axes; /* of the coordinates */
    double limit;
    double *coordinates, *times, *scores;
} instance;

static bool next_line(instance *file) {
    file->where.line++;
    return take_line(&file->rest, &file->line);
}

static bool next_number(instance *file, const char *what, double *number) {
    slice word;
    while (!(word = take_word(&file->line)).length)
        if (!next_line(file))
            return FAIL_AT(file->draft->error, file->where, "the file ends where %s should be; is it cut off?", what);
    return parse_number(word, number) ||
           FAIL_AT(file->draft->error, file->where, "'%.*s' stands where %s should be; is DIMENSION right?",
                   QUOTED(word), what);
}

static bool next_node(instance *file, int *node_index) {
    double number;
    if (!next_number(file, "a node's number", &number)) return false;
    if (number < 1 || number > file->nodes || number != floor(number))
        return FAIL_AT(file->draft->error, file->where, "there is no node %g; they run from 1 to %d", number,
                       file->nodes);
    *node_index = (int)number - 1;
    return true;
}

/* Reads a line for each node: its number, then `width` numbers. */
static bool read_node_lines(instance *file, int width, double **values) {
    bool *seen = TAKE_ZEROS(file->draft->pool, bool, file->nodes);
    *values = TAKE(file->draft->pool, double, (size_t)file->nodes *width);
    if (file->draft->pool->failed) return FAIL_MEMORY(file->draft->error);
    for (int i = 0, index; i < file->nodes; i++) {
        if (!next_node(file, &index)) return false;
        if (seen[index])
            return FAIL_AT(file->draft->error, file->where, "node %d is listed twice; keep one", index + 1);
        seen[index] = true;
        for (int k = 0; k < width; k++)
            if (!next_number(file, width == 1 ? "a score" : "a coordinate", &(*values)[(size_t)index * width + k]))
                return false;
    }
    return true;
}

static bool read_weights(instance *file) {
    if (file->weight_format < 0)
        return FAIL_AT(file->draft->error, file->where, "the weights have no EDGE_WEIGHT_FORMAT; add it above");
    size_t nodes = file->nodes;
    if (!(file->times = TAKE(file->draft->pool, double, nodes *nodes))) return FAIL_MEMORY(file->draft->error);
    for (size_t row = 0; row < nodes; row++) {
        if (!draft_spend(file->draft, (int64_t)VALUE_WORK * file->nodes)) return false;
        for (size_t column = 0; column < nodes; column++) {
            double *weight = &file->times[row * nodes + column];
            if (!tsplib_lists(file->weight_format, row, column)) continue;
            if (!next_number(file, "a weight", weight)) return false;
            if (file->weight_format != TSPLIB_FULL_MATRIX) file->times[column * nodes + row] = *weight;
        }
        file->times[row * nodes + row] = 0; /* files have any large number there */
    }
    return true;
}

static bool read_depot(instance *file) {
    double end;
    if (!next_node(file, &file->depot) || !next_number(file, "-1", &end)) return false;
    return end == -1 || FAIL_AT(file->draft->error, file->where, "there is a second depot; keep one, and then -1");
}

static bool read_section(instance *file, slice name) {
    double *ignored;
    if (!file->nodes)
        return FAIL_AT(file->draft->error, file->where, "%.*s comes before DIMENSION; move that above", QUOTED(name));
    if (slice_is(name, "NODE_SCORE_SECTION")) return read_node_lines(file, 1, &file->scores);
    if (slice_is(name, "DISPLAY_DATA_SECTION")) return read_node_lines(file, 2, &ignored);
    if (slice_is(name, "EDGE_WEIGHT_SECTION")) return read_weights(file);
    if (slice_is(name, "DEPOT_SECTION")) return read_depot(file);
    if (slice_is(name, "NODE_COORD_SECTION")) {
        file->axes = tsplib_axes(file->weight_type);
        return read_node_lines(file, file->axes, &file->coordinates);
    }
    return FAIL_AT(file->draft->error, file->where, "%.*s is not supported; remove it", QUOTED(name));
}

static bool read_choice(instance *file, const char *what, slice value, const char *choices, int *index) {
    const node *text = node_new_text(file->draft->pool, value, file->where);
    return text ? node_choice(text, what, choices, index, file->draft->error) : FAIL_MEMORY(file->draft->error);
}

/* An orienteering instance is read as one, whatever its file is called. */
static bool read_type(instance *file, slice value) {
    int type;
    if (!read_choice(file, "TYPE", take_word(&value), file->is_orienteering ? "OP" : "OP|TSP|ATSP", &type))
        return false;
    file->is_orienteering = type == 0;
    return true;
}

/* Keys that say nothing of the problem, such as NAME and COMMENT, are ignored. */
static bool read_key(instance *file, slice name, slice value) {
    sortie_error *error = file->draft->error;
    if (slice_is(name, "TYPE")) return read_type(file, value);
    if (slice_is(name, "EDGE_WEIGHT_TYPE"))
        return read_choice(file, "EDGE_WEIGHT_TYPE", value, TSPLIB_TYPES, &file->weight_type);
    if (slice_is(name, "EDGE_WEIGHT_FORMAT") && !slice_is(value, "FUNCTION"))
        return read_choice(file, "EDGE_WEIGHT_FORMAT", value, TSPLIB_FORMATS, &file->weight_format);
    if (slice_is(name, "COST_LIMIT"))
        return (parse_number(value, &file->limit) && file->limit >= 0 && file->limit <= SORTIE_MAX_NUMBER) ||
               FAIL_AT(error, file->where, "COST_LIMIT must be a number from 0 to 1e9");
    if (!slice_is(name, "DIMENSION")) return true;
    if (file->nodes) return FAIL_AT(error, file->where, "DIMENSION is given twice; keep one");
    return (parse_int(value, &file->nodes) && file->nodes >= 1 && file->nodes <= SORTIE_MAX_POINTS) ||
           FAIL_AT(error, file->where, "DIMENSION must be from 1 to the limit of %d points", SORTIE_MAX_POINTS);
}

static bool read_lines(instance *file) {
    while (slice_trim(file->line).length || next_line(file)) {
        slice line = slice_trim(file->line);
        const char *colon = memchr(line.at, ':', line.length);
        slice name = slice_trim_end((slice){line.at, colon ? (size_t)(colon - line.at) : line.length});
        file->line = slice_of("");
        if (slice_is(name, "EOF")) break;
        if (!line.length) continue;
        if (slice_ends_with(name, "_SECTION") ? !read_section(file, name)
            : colon ? !read_key(file, name, slice_trim(slice_after(line, colon + 1 - line.at)))
                    : !FAIL_AT(file->draft->error, file->where,
                               "'%.*s' is neither KEY : VALUE nor a section; is DIMENSION right?", QUOTED(line)))
            return false;
    }
    return true;
}

static const char *what_is_missing(const instance *file) {
    if (file->is_orienteering && isnan(file->limit)) return "COST_LIMIT";
    if (file->weight_type < 0) return "EDGE_WEIGHT_TYPE";
    if (file->weight_type == TSPLIB_EXPLICIT && !file->times) return "EDGE_WEIGHT_SECTION";
    if (file->weight_type != TSPLIB_EXPLICIT && !file->coordinates) return "NODE_COORD_SECTION";
    return file->scores || !file->is_orienteering ? NULL : "NODE_SCORE_SECTION";
}

static bool measure_row(int from, double *times, int count, void *context) {
    const instance *file = context;
    tsplib_measure(file->weight_type, file->coordinates, from, count, times);
    return true;
}

static bool install(instance *file) {
    bool is_explicit = file->weight_type == TSPLIB_EXPLICIT;
    if (!is_explicit && file->axes != tsplib_axes(file->weight_type))
        return FAIL_AT(file->draft->error, file->where, "EDGE_WEIGHT_TYPE comes after the coordinates; move it above");
    table_rows rows = {file->nodes, is_explicit ? file->times : NULL, measure_row, file};
    return time_table_install(rows, NULL, file->draft->where, file->draft);
}

static bool set_orienteering(const instance *file, mission_draft *draft) {
    draft->rules.deadline = file->limit;
    draft->rules.objective = SORTIE_SCORE_ONLY;
    for (int i = 0; i < file->nodes; i++) {
        sortie_point point = {draft->place_names[i], {i, 0}, .value = file->scores[i]};
        if (!draft_add(draft, i == file->depot ? SORTIE_START : SORTIE_PRIZE, point, draft->where)) return false;
    }
    return true;
}

static bool read_instance(slice text, bool is_orienteering, mission_draft *draft) {
    instance file = {.draft = draft,
                     .rest = text,
                     .line = slice_of(""),
                     .where = {draft->where.file, 0, 0},
                     .is_orienteering = is_orienteering,
                     .weight_type = -1,
                     .weight_format = -1,
                     .limit = NAN};
    if (!read_lines(&file)) return false;
    const char *missing = what_is_missing(&file);
    if (missing) return FAIL_AT(draft->error, file.where, "there is no %s; is the file cut off?", missing);
    if (!install(&file)) return false;
    draft->rules.end = SORTIE_END_AT_START;
    if (file.is_orienteering) return set_orienteering(&file, draft);
    draft->has_prizes_at_spare_places = draft->prize_defaults.required = true;
    return true;
}

bool tsplib_read(slice text, mission_draft *draft) {
    return read_instance(text, false, draft);
}

bool oplib_read(slice text, mission_draft *draft) {
    return read_instance(text, true, draft);
}

bool is_tsplib(slice text) {
    slice value = find_early_key(text, "TYPE"), type = value.at ? take_word(&value) : value;
    return slice_is(type, "TSP") || slice_is(type, "ATSP");
}

bool is_oplib(slice text) {
    return find_early_key(text, "DIMENSION").at != NULL;
}
