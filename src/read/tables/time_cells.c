#include "read/tables/time_cells.h"

#include <string.h>

const node *row_cell(const node *row, int index) {
    static const node BLANK = {.text = ""};
    return index >= 0 && index < row->count ? row->items[index] : &BLANK;
}

cell_kind kind_of_cell(const node *cell) {
    const char *text = cell->text;
    double time;
    if (cell->kind != NODE_TEXT) return CELL_WORD;
    if (!is_digit(text[0])) {
        if (node_is_null(cell) || node_is_any(cell, "null|none|inf|+inf|.inf|infinity|∞")) return CELL_NO_WAY;
        if (!text[0] || node_is_any(cell, "-|--|–|—|x|NA|<NA>|N/A|#N/A|NaN|.nan|NaT")) return CELL_BLANK;
    }
    if (parse_number(slice_of(text), &time) || node_time(cell, "", 0, &time, NULL))
        return time == 0 ? CELL_ZERO : CELL_TIME;
    if (!is_digit(text[text[0] == '-'])) return CELL_WORD;
    for (const char *next = text; *next; next++)
        if (is_letter(*next) && (*next | ' ') != 'e') return CELL_WORD;
    return text[strspn(text, "0.,:eE+")] ? CELL_TIME : CELL_ZERO;
}

bool are_numbers(const node *const *labels, int count) {
    for (int i = 0, number; i < count; i++)
        if (!parse_int(slice_of(labels[i]->text), &number)) return false;
    return true;
}

bool begins_at_diagonal(const time_cells *cells) {
    for (int i = 0; i < cells->count; i++)
        if (cells->rows[i]->count != cells->labels + cells->count - i ||
            kind_of_cell(cells->rows[i]->items[cells->labels]) != CELL_ZERO)
            return false;
    return true;
}

bool has_clear_diagonal(const time_cells *cells) {
    bool is_empty = true, is_even = cells->count > 1;
    const node *first = NULL;
    for (int i = 0; i < cells->count && (is_empty || is_even); i++) {
        const node *cell = row_cell(cells->rows[i], cells->labels + (cells->columns ? cells->columns[i] : i));
        cell_kind kind = kind_of_cell(cell);
        if (!first) first = cell;
        is_empty &= kind != CELL_TIME && kind != CELL_WORD;
        is_even &= kind == CELL_TIME && !strcmp(cell->text, first->text);
    }
    return is_empty || is_even || begins_at_diagonal(cells);
}

bool time_cells_name(time_cells *cells, const node *names, sortie_error *error) {
    if (cells->names) return FAIL_AT(error, names->where, "the file of times has its own names; remove these");
    if (names->kind != NODE_LIST || names->count != cells->count)
        return node_refuse(names, "names", "a list with a name for each row of times", error);
    cells->names = names->items;
    return true;
}

static table_unit unit_called(slice word) {
    static const struct {
        const char *name, *spellings;
        double seconds;
    } UNITS[] = {{"milliseconds", "ms millis milliseconds", 0.001},
                 {"seconds", "s sec secs seconds sek sekunden secondes segundos", 1},
                 {"minutes", "min mins minute minutes minuten minutos minuti", 60},
                 {"hours", "h hr hrs hours std stunden heures horas", 3600},
                 {"days", "days", 86400},
                 {"metres", "m metres meters"},
                 {"kilometres", "km kms kilometres kilometers kilometer"},
                 {"miles", "mi miles"},
                 {"feet", "ft feet"}};
    for (int i = 0; i < COUNT_OF(UNITS); i++)
        if (is_among(word, UNITS[i].spellings)) return (table_unit){UNITS[i].name, UNITS[i].seconds};
    return (table_unit){0};
}

/* Takes the next run of letters, and what lies before it. */
static slice take_letters(slice *rest, slice *gap) {
    for (*gap = (slice){rest->at, 0}; gap->length < rest->length && !is_letter(rest->at[gap->length]);) gap->length++;
    slice word = {rest->at + gap->length, 0};
    while (gap->length + word.length < rest->length && is_letter(word.at[word.length])) word.length++;
    *rest = slice_after(*rest, gap->length + word.length);
    return word;
}

/* A unit after a number or in a speed is not the table's; nor is an abbreviation amid words, as in "min time". */
bool note_unit(slice text, place where, table_unit *unit, sortie_error *error) {
    enum { ABBREVIATED = 3, LONGEST_TITLE = 500 };
    text.length = MIN(text.length, LONGEST_TITLE);
    bool follows_in = false, follows_unit = false;
    for (slice gap, word; (word = take_letters(&text, &gap)).length; follows_in = slice_is(word, "in")) {
        table_unit found = unit_called(word);
        slice after = slice_trim(text);
        gap = slice_trim(gap);
        char before = gap.length ? gap.at[gap.length - 1] : ' ';
        bool is_apart = follows_in || !after.length || strchr(")],;|\"", after.at[0]);
        bool is_other = is_digit(before) || before == '\'' || (before == '/' && follows_unit) ||
                        (after.length && after.at[0] == '/');
        follows_unit = found.name != NULL;
        if (!found.name || is_other || (word.length <= ABBREVIATED && !is_apart)) continue;
        if (unit->name && unit->seconds != found.seconds)
            return FAIL_AT(error, where, "the table speaks of both %s and %s; name only the unit of its numbers",
                           unit->name, found.name);
        *unit = (table_unit){found.name, found.seconds, where};
    }
    return true;
}
