#include "read/text/sheet.h"

#include "base/formula.h"
#include "base/memory.h"
#include "base/numbers.h"

#include <csv.h>
#include <string.h>

enum { MOST_TITLE_ROWS = 50, MOST_CELLS = 5000000, BYTE_WORK = 10 };

typedef struct {
    sheet *table;
    sheet_header_test *is_header;
    read_timer *timer;
    arena *pool;
    place where;
    int title_rows, cell_count;
    bool failed;
    VEC(const node *) cells, rows;
    char *room; /* taken from the pool, for the next cells */
    size_t room_size;
} collector;

/* Cells are packed, since the pool would give most of them two cache lines. NULL if memory runs out. */
static node *new_cell(collector *state, slice text) {
    enum { SLAB = 1 << 12 };
    size_t size = node_size(text);
    if (size > state->room_size) state->room = TAKE(state->pool, char, state->room_size = MAX(size, SLAB));
    if (!state->room) return NULL;
    state->room_size -= size;
    state->room += size;
    return node_place_text(state->room - size, text, state->where);
}

static void on_cell(void *bytes, size_t length, void *context) {
    collector *state = context;
    if (++state->cell_count > MOST_CELLS) return;
    node *cell = new_cell(state, slice_trim((slice){bytes ? bytes : "", length}));
    if (cell) cell->is_plain = false; /* a point may be called "null" */
    if (cell && cell->text[0] == '\'' && is_like_formula(cell->text)) cell->text++;
    state->failed |= !cell || !VEC_PUSH(state->cells, cell);
}

static void on_row(int terminator, void *context) {
    (void)terminator;
    collector *state = context;
    int count = state->cells.count;
    state->cells.count = 0;
    while (count > 0 && !state->cells.at[count - 1]->text[0]) count--;
    if (!count || (count == 1 && !strcmp(state->cells.at[0]->text, "```"))) return; /* or Markdown's closing fence */
    node *row = node_new_group(state->pool, NODE_LIST, count, state->cells.at[0]->where);
    state->failed |= !row;
    if (!row) return;
    for (int i = 0; i < count; i++) row->items[i] = state->cells.at[i];
    if (state->table->header) state->failed |= !VEC_PUSH(state->rows, row);
    else if (state->is_header(row)) state->table->header = row;
    else state->title_rows++;
}

static int is_space(unsigned char c) {
    return c == ' ';
}

static bool collect_line(collector *state, struct csv_parser *parser, slice line, sortie_error *error) {
    if (!timer_spend(state->timer, BYTE_WORK * (1 + (int64_t)line.length), error)) return false;
    if (!is_utf8(line))
        return FAIL_AT(error, state->where, "this line is not UTF-8 text; save the file as \"CSV UTF-8\"");
    csv_parse(parser, line.at, line.length, on_cell, on_row, state);
    csv_parse(parser, "\n", 1, on_cell, on_row, state);
    if (state->failed || csv_error(parser) != CSV_SUCCESS) return FAIL_MEMORY(error);
    return state->cell_count <= MOST_CELLS ||
           FAIL_AT(error, state->where, "the file is past the limit of %d cells", MOST_CELLS);
}

/* Feeds the parser a line at a time, so that each cell knows its line. */
static bool collect(collector *state, slice text, sortie_error *error) {
    struct csv_parser parser;
    csv_init(&parser, 0);
    csv_set_delim(&parser, state->table->separator);
    csv_set_space_func(&parser, is_space);
    int open_quote = 0;
    bool read = true;
    slice line;
    for (state->where.line = 1; state->title_rows < MOST_TITLE_ROWS && take_line(&text, &line); state->where.line++) {
        if (!(read = collect_line(state, &parser, line, error))) break;
        open_quote = !parser.quoted ? 0 : open_quote ? open_quote : state->where.line;
    }
    csv_free(&parser);
    if (!read) return false;
    state->where.line = open_quote;
    return !open_quote || !state->table->header || FAIL_AT(error, state->where, "a quote is opened and never closed");
}

bool sheet_read(slice text, const char *file, const char *separators, sheet_header_test *is_header, const char *wanted,
                read_timer *timer, arena *pool, sheet *table, sortie_error *error) {
    collector state = {table, is_header, timer, pool, .where = {file, 1, 0}};
    bool read = true;
    *table = (sheet){0};
    for (const char *separator = separators; read && *separator && !table->header; separator++) {
        table->separator = *separator;
        state.title_rows = state.cell_count = state.cells.count = 0;
        read = collect(&state, text, error);
    }
    node *rows = read ? node_new_group(pool, NODE_LIST, state.rows.count, state.where) : NULL;
    table->count = state.rows.count;
    if (rows && state.rows.at) memcpy(rows->items, state.rows.at, table->count * sizeof *rows->items);
    VEC_FREE(state.cells);
    VEC_FREE(state.rows);
    if (!rows) return read && FAIL_MEMORY(error);
    table->rows = rows->items;
    return table->header || FAIL_AT(error, ((place){file, 1, 0}), "there is no header; begin with a row %s", wanted);
}

/* Past the sign, which may be a typographer's minus or dash. */
static const char *digits_of(const char *text) {
    static const char *const SIGNS[] = {"-", "\u2212", "\u2013"};
    for (int i = 0; i < COUNT_OF(SIGNS); i++)
        if (!strncmp(text, SIGNS[i], strlen(SIGNS[i]))) return text + strlen(SIGNS[i]);
    return text;
}

/* Whether the mark could be separating thousands, as in 1,234. */
static bool may_group_digits(const char *digits, const char *mark) {
    return *digits != '0' && mark > digits && mark - digits <= 3 && strspn(mark + 1, "0123456789") == 3;
}

static void note_cell_marks(sheet *table, const node *cell) {
    const char *digits = digits_of(cell->text), *mark = digits + strspn(digits, "0123456789");
    if ((*mark != '.' && *mark != ',') || !is_digit(mark[1]) || strpbrk(mark + 1, ".,")) return;
    if (!may_group_digits(digits, mark) && !table->first_with[*mark == ',']) table->first_with[*mark == ','] = cell;
}

static void note_marks(sheet *table) {
    for (int y = 0; !table->knows_marks && y < table->count; y++) {
        const node *row = table->rows[y];
        for (int i = 0; i < (table->number_columns ? table->number_column_count : row->count - 1); i++) {
            int x = table->number_columns ? table->number_columns[i] : i + 1;
            if (x >= 0 && x < row->count) note_cell_marks(table, row->items[x]);
        }
    }
    table->knows_marks = true;
}

/* A mark before three digits is taken for a decimal one if other numbers show that, or else if the separator does. */
static bool check_mark(sheet *table, const node *cell, bool is_comma, sortie_error *error) {
    note_marks(table);
    const node *other = table->first_with[!is_comma];
    if (other)
        return FAIL_AT(error, cell->where,
                       "'%.60s' here and '%.60s' on line %d use different marks, so one may be separating thousands; "
                       "use one decimal mark, and no thousands separator",
                       cell->text, other->text, other->where.line);
    return table->first_with[is_comma] || is_comma == (table->separator == ';') ||
           FAIL_AT(error, cell->where,
                   "the %s in '%.60s' may mark decimals or thousands; use a decimal %s, and no thousands separator",
                   is_comma ? "comma" : "point", cell->text, is_comma ? "point" : "comma");
}

/* Takes out no-break and thin spaces between groups of digits, where they can mean nothing else. */
static void close_groups(char *number) {
    static const char *const SPACES[] = {"\u00a0", "\u202f", "\u2009"};
    for (int i = 0; i < COUNT_OF(SPACES); i++)
        for (char *space = number; (space = strstr(space, SPACES[i])); space++) {
            const char *group = space + strlen(SPACES[i]);
            if (space > number && is_digit(space[-1]) && strspn(group, "0123456789") == 3)
                memmove(space, group, strlen(group) + 1);
        }
}

/* Whether it is digits, with at most a point that can only mark decimals. */
static bool is_plain_number(const char *text) {
    const char *mark = text, *end;
    while (is_digit(*mark)) mark++;
    for (end = mark + (*mark == '.'); is_digit(*end);) end++;
    return !*end && (end - mark != 4 || !may_group_digits(text, mark));
}

bool sheet_number(sheet *table, const node **cell, arena *pool, sortie_error *error) {
    const node *given = *cell;
    if (is_plain_number(given->text)) return true;
    const char *digits = digits_of(given->text), *mark = strpbrk(digits, ".,");
    bool is_comma = mark && *mark == ',';
    if (mark && strpbrk(mark + 1, ".,"))
        return FAIL_AT(error, given->where, "'%.60s' has a thousands separator; save the numbers without", given->text);
    if (mark && may_group_digits(digits, mark) && !check_mark(table, given, is_comma, error)) return false;
    if (!given->text[strspn(given->text, "-.0123456789")]) return true;
    char *plain = arena_format(pool, "%s%s", digits > given->text ? "-" : "", digits);
    if (!plain) return FAIL_MEMORY(error);
    if (is_comma) plain[strcspn(plain, ",")] = '.';
    close_groups(plain);
    if (!strcmp(plain, given->text)) return true;
    *cell = node_new_text(pool, slice_of(plain), given->where);
    return *cell || FAIL_MEMORY(error);
}
