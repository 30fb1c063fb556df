/* A list of ways, each with its two ends and its time, turned into a table. */
#include "read/tables/time_cells.h"

#include <jansson.h>
#include <stdlib.h>
#include <string.h>

#define FROM_WORDS "from origin orig source src start i"
#define TO_WORDS "to destination dest dst target end j"
#define TIME_WORDS "time times duration durations seconds minutes hours sec secs min mins traveltime"

enum { MOST_PLACES = 2000, FROM = 0, TO, TIME, FIELDS };

static bool mentions(const char *heading, const char *words) {
    for (slice rest = slice_of(heading), part; (part = take_name_part(&rest)).length;)
        if (is_among(part, words)) return true;
    return false;
}

static int find_column(const node *header, const char *words, int but, int nor) {
    for (int i = 0; i < header->count; i++)
        if (i != but && i != nor && mentions(header->items[i]->text, words)) return i;
    return -1;
}

bool is_header_of_pairs(const node *header) {
    enum { MOST_COLUMNS = 20 };
    int from = header->count > 2 && header->count <= MOST_COLUMNS ? find_column(header, FROM_WORDS, -1, -1) : -1;
    return from >= 0 && find_column(header, TO_WORDS, from, -1) >= 0;
}

static int compare_numbers(const void *a, const void *b) {
    int first = 0, second = 0;
    parse_int(slice_of((*(const node *const *)a)->text), &first);
    parse_int(slice_of((*(const node *const *)b)->text), &second);
    return COMPARE(first, second);
}

/* Gives each place its index in `indexes`, and its name in `names`: by number, or else as they appear. */
static bool list_places(const time_cells *ways, const int *fields, json_t *indexes, node *names, sortie_error *error) {
    names->count = 0;
    for (int end = FROM; end <= TO; end++)
        for (int i = 0; i < ways->count; i++) {
            const node *name = row_cell(ways->rows[i], fields[end]);
            if (!name->text[0]) return FAIL_AT(error, ways->rows[i]->where, "this way lacks an end; name both");
            if (json_object_get(indexes, name->text)) continue;
            if (names->count == MOST_PLACES)
                return FAIL_AT(error, name->where, "a list of ways is past the limit of %d places", MOST_PLACES);
            if (json_object_set_new_nocheck(indexes, name->text, json_integer(names->count))) return FAIL_MEMORY(error);
            names->items[names->count++] = name;
        }
    if (!are_numbers(names->items, names->count)) return true;
    qsort(names->items, names->count, sizeof *names->items, compare_numbers);
    for (int i = 0; i < names->count; i++) json_integer_set(json_object_get(indexes, names->items[i]->text), i);
    return true;
}

/* Where every pair is listed just once, its time holds both ways. Otherwise what is not listed is no way. */
static bool fill_gaps(const node **rows, int count, place where, sortie_error *error) {
    static const node NO_WAY = {.text = "inf"};
    int pairs_with[3] = {0}; /* so many directions */
    for (int from = 0; from < count; from++)
        for (int to = 0; to < from; to++) pairs_with[!!rows[from]->items[to] + !!rows[to]->items[from]]++;
    bool is_mirrored = pairs_with[1] && !pairs_with[2];
    if (is_mirrored && pairs_with[0])
        return FAIL_AT(error, where,
                       "no way is listed in both directions; add a row for each way back, with inf if there is none");
    for (int from = 0; from < count; from++)
        for (int to = 0; to < count; to++) {
            const node **cell = &rows[from]->items[to];
            if (!*cell) *cell = is_mirrored && from != to ? rows[to]->items[from] : &NO_WAY;
        }
    return true;
}

static bool place_ways(time_cells *cells, const int *fields, json_t *indexes, const node *names, mission_draft *draft) {
    const node **rows = TAKE(draft->pool, const node *, names->count);
    for (int i = 0; i < names->count; i++) {
        node *row = rows ? node_new_group(draft->pool, NODE_LIST, names->count, names->items[i]->where) : NULL;
        if (!(row && (rows[i] = row))) return FAIL_MEMORY(draft->error);
        for (int j = 0; j < names->count; j++) row->items[j] = NULL;
    }
    for (int i = 0; i < cells->count; i++) {
        const node *way = cells->rows[i], *from = way->items[fields[FROM]], *to = way->items[fields[TO]];
        const node *row = rows[json_integer_value(json_object_get(indexes, from->text))];
        const node **cell = &row->items[json_integer_value(json_object_get(indexes, to->text))];
        if (*cell && strcmp((*cell)->text, row_cell(way, fields[TIME])->text) != 0)
            return FAIL_AT(draft->error, way->where, "the way from '%.60s' to '%.60s' has two times; keep one",
                           from->text, to->text);
        *cell = row_cell(way, fields[TIME]);
    }
    *cells = (time_cells){cells->where, names->count, rows, names->items, .csv = cells->csv, .unit = cells->unit};
    return fill_gaps(rows, names->count, cells->where, draft->error);
}

bool time_cells_pivot(const node *header, time_cells *cells, mission_draft *draft) {
    int *fields = TAKE(draft->pool, int, FIELDS);
    node *names = node_new_group(draft->pool, NODE_LIST, MOST_PLACES, cells->where);
    if (!fields || !names) return FAIL_MEMORY(draft->error);
    fields[FROM] = find_column(header, FROM_WORDS, -1, -1);
    fields[TO] = find_column(header, TO_WORDS, fields[FROM], -1);
    fields[TIME] = find_column(header, TIME_WORDS, fields[FROM], fields[TO]);
    if (fields[TIME] < 0 && header->count == FIELDS) fields[TIME] = FIELDS - fields[FROM] - fields[TO];
    if (fields[TIME] < 0) return FAIL_AT(draft->error, header->where, "the ways have no time; call its column `time`");
    if (cells->csv) cells->csv->number_columns = &fields[TIME], cells->csv->number_column_count = 1;
    if (!draft_spend(draft, (int64_t)VALUE_WORK * FIELDS * cells->count) ||
        !note_unit(slice_of(header->items[fields[TIME]]->text), header->where, &cells->unit, draft->error))
        return false;
    json_t *indexes = json_object();
    bool pivoted = indexes ? list_places(cells, fields, indexes, names, draft->error) &&
                                 place_ways(cells, fields, indexes, names, draft)
                           : FAIL_MEMORY(draft->error);
    json_decref(indexes);
    return pivoted;
}
