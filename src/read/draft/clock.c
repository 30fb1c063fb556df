#include "read/draft/clock.h"

#include "base/numbers.h"

#include <math.h>
#include <string.h>

bool is_time_of_day(const node *value) {
    return strchr(value->text, ':') || slice_ends_with(slice_of(value->text), "am") ||
           slice_ends_with(slice_of(value->text), "pm");
}

bool has_time_unit(const node *value) {
    return strpbrk(value->text, "smhSMH") && !is_time_of_day(value);
}

bool clock_duration(const node *value, const char *what, double whole, double *time, mission_draft *draft) {
    if (has_time_unit(value)) draft->time_style = MAX(draft->time_style, SORTIE_SECONDS);
    return node_time(value, what, whole, time, draft->error);
}

/* Takes ":30" off the front, or with `has_decimals` also ":30.5". It is 0 without the colon, and NAN if malformed. */
static double take_sixtieths(slice *rest, bool has_decimals) {
    if (!rest->length || rest->at[0] != ':') return 0;
    slice digits = {rest->at + 1, 2};
    if (rest->length < 3 || !is_digit(digits.at[0]) || !is_digit(digits.at[1])) return NAN;
    if (has_decimals && digits.at[2] == '.') digits.length += 1 + strspn(digits.at + 3, "0123456789");
    *rest = slice_after(*rest, 1 + digits.length);
    double number;
    return parse_number(digits, &number) && number < 60 ? number : NAN;
}

/* The hours since midnight, given what follows the digits. Spreadsheets put a no-break space before AM. */
static double hours_of_day(double hours, slice suffix) {
    static const char *const SPACES[] = {"\u00a0", "\u202f"};
    for (int i = 0; i < COUNT_OF(SPACES); i++)
        if (!strncmp(suffix.at, SPACES[i], strlen(SPACES[i]))) suffix = slice_after(suffix, strlen(SPACES[i]));
    suffix = slice_trim(suffix);
    if (!suffix.length) return hours;
    if (hours < 1 || hours > 12) return NAN;
    if (slice_is(suffix, "am") || slice_is(suffix, "a.m.")) return fmod(hours, 12);
    return slice_is(suffix, "pm") || slice_is(suffix, "p.m.") ? fmod(hours, 12) + 12 : NAN;
}

static double parse_time_of_day(const char *text) {
    text += strspn(text, " ");
    slice digits = {text, strspn(text, "0123456789")}, rest = slice_of(text + digits.length);
    double hours;
    if (!parse_number(digits, &hours)) return NAN;
    double minutes = take_sixtieths(&rest, false);
    double seconds = take_sixtieths(&rest, true);
    return hours_of_day(hours, rest) * 3600 + minutes * 60 + seconds;
}

bool clock_reading(const node *value, const char *what, double *time, mission_draft *draft) {
    if (!is_time_of_day(value)) return clock_duration(value, what, NAN, time, draft);
    draft->time_style = SORTIE_TIME_OF_DAY;
    *time = parse_time_of_day(value->text);
    return *time <= SORTIE_MAX_NUMBER ||
           node_refuse(value, what, "a time of day with no date, such as 08:30, 08:30:15 or 8:30 PM", draft->error);
}

bool clock_window_end(const node *value, const char *what, double *time, bool *is_given, mission_draft *draft) {
    if (!value || node_is_null(value)) return true;
    if (is_time_of_day(value) && !draft->window_of_day) draft->window_of_day = value;
    *is_given = true;
    return clock_reading(value, what, time, draft);
}

/* Splits text at its one dash. A side with nothing on it is null. */
static bool split_window(const node *value, const node **ends, mission_draft *draft) {
    const char *dash = strstr(value->text, "–") ? "–" : "-", *at = strstr(value->text, dash);
    if (!at || strstr(at + 1, dash) || !strchr(value->text, ':'))
        return node_refuse(value, "window", "[open, close], with null for an end that it lacks, or 08:00-10:30",
                           draft->error);
    ends[0] = node_new_text(draft->pool, slice_trim((slice){value->text, (size_t)(at - value->text)}), value->where);
    ends[1] = node_new_text(draft->pool, slice_trim(slice_of(at + strlen(dash))), value->where);
    return (ends[0] && ends[1]) || FAIL_MEMORY(draft->error);
}

bool clock_window(const node *value, draft_point *prize, mission_draft *draft) {
    const node *ends[2] = {0};
    if (value->kind == NODE_LIST && value->count == 2) ends[0] = value->items[0], ends[1] = value->items[1];
    else if (!split_window(value, ends, draft)) return false;
    prize->window = (sortie_window){0, INFINITY};
    prize->has_open = prize->has_close = true;
    return clock_window_end(ends[0], "open", &prize->window.open, &prize->has_open, draft) &&
           clock_window_end(ends[1], "close", &prize->window.close, &prize->has_close, draft);
}

bool looks_like_a_time(const char *text) {
    const node value = {.text = text};
    const char *dash = strchr(text, '-');
    double time;
    if (is_time_of_day(&value)) return !isnan(parse_time_of_day(dash ? dash + 1 : text));
    return has_time_unit(&value) && node_time(&value, "", NAN, &time, NULL);
}
