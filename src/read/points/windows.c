#include "read/points/windows.h"

#include "base/numbers.h"
#include "read/draft/clock.h"
#include "read/points/fields.h"

#include <math.h>
#include <string.h>

typedef struct {
    sortie_window at[SORTIE_MAX_WINDOWS];
    int count;
    mission_draft *draft;
} window_list;

static bool refuse_form(const node *value, const window_list *list) {
    return node_refuse(value, "window",
                       "[open, close], with null for an end that it lacks, a range of hours such as 08:00-10:30, or "
                       "a list of those",
                       list->draft->error);
}

/* Either end may be NULL. */
static bool add_ends(window_list *list, const node *open, const node *close, place where) {
    if (list->count == SORTIE_MAX_WINDOWS)
        return FAIL_AT(list->draft->error, where, "a prize may have at most %d windows", SORTIE_MAX_WINDOWS);
    draft_point one = {.window = {-INFINITY, INFINITY}};
    if (!clock_window_ends(open, close, &one, list->draft)) return false;
    list->at[list->count++] = one.window;
    return true;
}

static bool add_range(window_list *list, const slice ends[2], place where) {
    const node *open = node_new_text(list->draft->pool, ends[0], where);
    const node *close = node_new_text(list->draft->pool, ends[1], where);
    return open && close ? add_ends(list, open, close, where) : FAIL_MEMORY(list->draft->error);
}

/* Marks that may also stand inside a range: so only one with both its ends is known to stop at them. */
static bool is_gap(char c) {
    return strchr(" ,/&+", c) != NULL;
}

/* Takes the longest such range off the front, with the gap after it. */
static bool take_range(slice *rest, slice ends[2]) {
    size_t length = MIN(rest->length, LONGEST_RANGE);
    while (length && !((length == rest->length || is_gap(rest->at[length])) &&
                       split_range((slice){rest->at, length}, ends) && ends[0].length && ends[1].length))
        length--;
    if (!length) return false;
    for (*rest = slice_after(*rest, length); rest->length;) {
        slice beyond = *rest, word = take_word(&beyond);
        if (is_gap(rest->at[0])) *rest = slice_after(*rest, 1);
        else if (beyond.length && (slice_is(word, "and") || slice_is(word, "or"))) *rest = beyond;
        else break;
    }
    return true;
}

/* "08:00-12:00; 14:00-", or "8am-12pm, 2-6pm". */
static bool add_text(window_list *list, const node *value) {
    static const char SEPARATORS[] = ";|\n";
    int before = list->count;
    for (const char *at = value->text; *at; at += strspn(at, SEPARATORS)) {
        size_t length = strcspn(at, SEPARATORS);
        slice rest = slice_trim((slice){at, length}), ends[2];
        at += length;
        if (split_range(rest, ends)) {
            if (!add_range(list, ends, value->where)) return false;
            continue;
        }
        while (rest.length)
            if (!(take_range(&rest, ends) ? add_range(list, ends, value->where) : refuse_form(value, list)))
                return false;
    }
    return list->count > before || refuse_form(value, list);
}

/* Other planners write {start, end}. */
static bool add_mapping(window_list *list, const node *given) {
    const node *ends[2] = {0};
    for (int i = 0; i < given->count; i += 2) {
        point_title end = title_read(given->items[i], NULL);
        if ((end.field != FIELD_OPEN && end.field != FIELD_CLOSE) || ends[end.field == FIELD_CLOSE])
            return node_refuse(given, "window", "[open, close]", list->draft->error);
        if (!(ends[end.field == FIELD_CLOSE] = field_with_unit(given->items[i + 1], end.unit, list->draft->pool)))
            return FAIL_MEMORY(list->draft->error);
    }
    return add_ends(list, ends[0], ends[1], given->where);
}

/* A date has dashes too, and may end in a zone such as -05:00. */
static bool is_window(const node *item) {
    slice text = slice_of(item->text), ends[2];
    return item->kind != NODE_TEXT || (!parse_moment(text).kind && split_range(text, ends));
}

static bool add_value(window_list *list, const node *value) {
    if (value->kind == NODE_TEXT) return add_text(list, value);
    if (value->kind == NODE_MAPPING || !value->count) return add_mapping(list, value);
    if (value->count == 2 && !is_window(value->items[0]) && !is_window(value->items[1]))
        return add_ends(list, value->items[0], value->items[1], value->where);
    for (int i = 0; i < value->count; i++)
        if (!(is_window(value->items[i]) ? add_value(list, value->items[i]) : refuse_form(value, list))) return false;
    return true;
}

/* `fields` are a window, an open and a close. */
static bool add_fields(window_list *list, const node *const *fields) {
    const node *window = fields[0], *open = fields[1], *close = fields[2];
    if (window && (open || close))
        return FAIL_AT(list->draft->error, window->where, "give either window, or open and close, not both");
    if (window) return add_value(list, window);
    return !(open || close) || add_ends(list, open, close, (open ? open : close)->where);
}

bool windows_read(const point_entry *entry, draft_point *prize, mission_draft *draft) {
    window_list list;
    list.count = 0, list.draft = draft;
    if (!add_fields(&list, &entry->of[FIELD_WINDOW])) return false;
    for (int field = FIELD_SECOND_WINDOW; field < FIELD_GLOBE; field += WINDOW_FIELDS)
        if (!add_fields(&list, &entry->of[field])) return false;
    if (!list.count) return true;
    bool is_whole = entry->of[FIELD_WINDOW] || list.count > 1; /* else it may amend just one end */
    prize->window = list.at[0];
    prize->has_open = is_whole || isfinite(prize->window.open);
    prize->has_close = is_whole || isfinite(prize->window.close);
    if (list.count == 1) return true;
    sortie_window *further = TAKE(draft->pool, sortie_window, list.count - 1);
    if (!further) return FAIL_MEMORY(draft->error);
    prize->further_windows = memcpy(further, list.at + 1, (list.count - 1) * sizeof *further);
    prize->further_window_count = list.count - 1;
    return true;
}
