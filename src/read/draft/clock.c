#include "read/draft/clock.h"

#include "base/calendar.h"
#include "base/numbers.h"

#include <math.h>
#include <string.h>

enum {
    HALF_DAY = DAY / 2,
    JUST_MISSED = 2 * HOUR, /* for so long after it closes, a window across midnight is still last night's */
    SMALL_HOURS = 5 * HOUR, /* fewer seconds than this, if they are before `now`, were hardly counted from midnight */
    LAST_HHMM = 2400,
    SHEET_DAY_OF_1900 = 2 /* a spreadsheet's number for the 1st of January, as it counts today */
};

/* A reading, and where it was written. Its kind is MOMENT_NONE if it was left out. */
typedef struct {
    moment at;
    const node *value;
    const char *what;
} reading;

bool is_time_of_day(const node *value) {
    slice text = slice_of(value->text), ends[2];
    double number;
    if (parse_number(text, &number)) return false;
    return strchr(value->text, ':') || parse_moment(text).kind >= MOMENT_OF_DAY || split_range(text, ends);
}

bool looks_like_a_time(const char *text) {
    slice whole = slice_of(text), ends[2];
    double number;
    return !parse_number(whole, &number) && (parse_moment(whole).kind || split_range(whole, ends));
}

bool clock_note_style(const node *value, const char *what, sortie_time_style style, mission_draft *draft) {
    draft->time_style = MAX(draft->time_style, style);
    return !draft->unit_of_times ||
           FAIL_AT(draft->error, value->where, "%s is '%.60s', but in this format every time is a plain number of %s",
                   what, value->text, draft->unit_of_times);
}

bool clock_duration(const node *value, const char *what, double whole, double *time, mission_draft *draft) {
    if (!isnan(parse_span(slice_of(value->text))) && !clock_note_style(value, what, SORTIE_SECONDS, draft))
        return false;
    return node_time(value, what, whole, time, draft->error);
}

static bool read_moment(const node *value, const char *what, reading *read, mission_draft *draft) {
    *read = (reading){.value = value, .what = what};
    if (!value || node_is_null(value)) return true;
    read->at = parse_moment(slice_of(value->text));
    sortie_time_style style = read->at.kind == MOMENT_SPAN ? SORTIE_SECONDS : SORTIE_TIME_OF_DAY;
    if (read->at.kind > MOMENT_NUMBER && !clock_note_style(value, what, style, draft)) return false;
    if (read->at.doubt) return node_refuse(value, what, read->at.doubt, draft->error);
    return read->at.kind || node_refuse(value, what,
                                        "a time from 0 to 1e9, a time of day such as 08:30 or 8:30 PM, a date such as "
                                        "2026-03-02 08:30, or a Unix time",
                                        draft->error);
}

/* Refuses a reading that is well formed, but has no one meaning here. An inspection is told of the first only. */
static bool doubt(const node *value, const char *what, const char *why, mission_draft *draft) {
    if (draft->clock.is_doubted) return true;
    draft->clock.is_doubted = true;
    sortie_error fault;
    error_set(&fault, SORTIE_BAD_INPUT, "%s is '%.60s', %s", what, value->text, why);
    return draft_report(draft, &fault, value->where);
}

/* Whether a bare number may be 9, 8.30 or 1700 o'clock, or minutes, or a spreadsheet's part of a day. */
static bool may_be_hours(double number) {
    return number > 0 && (number <= 24 || (number <= LAST_HHMM && number == floor(number)));
}

/* Such a number and a time of day do not go together, whichever comes first. */
static bool check_bare_hours(const reading *read, mission_draft *draft) {
    draft_clock *clock = &draft->clock;
    bool is_bare = read->at.kind == MOMENT_NUMBER && may_be_hours(read->at.seconds);
    if (is_bare && !clock->bare) clock->bare = read->value, clock->bare_name = read->what;
    clock->has_time_of_day |=
        read->at.kind == MOMENT_OF_DAY || (is_bare && read->at.is_padded && strlen(read->value->text) == 4);
    return !clock->bare || !clock->has_time_of_day ||
           doubt(clock->bare, clock->bare_name,
                 "which may be hours or seconds; write a time of day, such as 09:00 or 17:30:15", draft);
}

static bool check_has_time(const reading *read, mission_draft *draft) {
    return !read->at.is_whole_day ||
           doubt(read->value, read->what, "a whole day; add the time of day, as in 2026-03-02 17:00", draft);
}

bool clock_now(const node *value, const char *what, double *time, mission_draft *draft) {
    reading now;
    if (!read_moment(value, what, &now, draft)) return false;
    draft->clock.now = now.at;
    *time = now.at.seconds;
    return check_has_time(&now, draft) && check_bare_hours(&now, draft);
}

static const char *misfit_beside_date(moment at, moment now) {
    if (at.kind == now.kind || (at.kind == MOMENT_NUMBER && at.seconds == 0)) return NULL;
    if (at.kind <= MOMENT_SPAN) return "but `now` is a date or a Unix time; write this as one too";
    if (now.kind == MOMENT_LOCAL)
        return at.kind == MOMENT_OF_DAY ? NULL : "but `now` has no time zone; add one, as in 2026-03-02T08:00+01:00";
    if (at.kind == MOMENT_LOCAL)
        return "with no time zone, but `now` has one, or is a Unix time; give both one, or neither";
    return isnan(now.offset) ? "a time of day, but `now` is in UTC; give `now` in local time, as in 2026-03-02 08:00"
                             : NULL;
}

/* Why a reading does not go with `now`, or NULL. */
static const char *misfit(const reading *read, moment now) {
    moment at = read->at;
    if (now.kind >= MOMENT_LOCAL) return misfit_beside_date(at, now);
    if (at.kind == MOMENT_LOCAL) return "a date, but `now` is not; give `now` with its date, as in 2026-03-02 08:00";
    if (at.kind == MOMENT_UNIX) return "a Unix time or a date with a zone, but `now` is not; give `now` as one too";
    if (at.kind == MOMENT_OF_DAY)
        return now.kind ? NULL : "a time of day, but `now` is not given; say when the route starts, as in now: 08:00";
    bool is_span = at.kind == MOMENT_SPAN && !read->value->has_unit_of_column;
    bool is_early =
        at.seconds < MIN(now.seconds, SMALL_HOURS) && !(at.kind == MOMENT_NUMBER && may_be_hours(at.seconds));
    return now.kind == MOMENT_OF_DAY && at.seconds > 0 && (is_span || is_early)
               ? "a span of time, but `now` is a time of day; write the time of day that it comes to, such as 17:00"
               : NULL;
}

static bool check_beside_now(reading *read, mission_draft *draft) {
    moment *at = &read->at, now = draft->clock.now;
    if (!at->kind) return true;
    double from_sheet = round((at->seconds - SHEET_DAY_OF_1900) * DAY);
    if (at->kind == MOMENT_NUMBER && now.kind == MOMENT_LOCAL && fabs(from_sheet - now.seconds) < 366.0 * DAY)
        *at = (moment){MOMENT_LOCAL, from_sheet, .is_whole_day = at->seconds == floor(at->seconds)};
    const char *why = misfit(read, now);
    return why ? doubt(read->value, read->what, why, draft) : check_bare_hours(read, draft);
}

/* The reading at the midnight from which times of day count, if `at` is where the clock stands. */
static double midnight_before(moment at) {
    double offset = isnan(at.offset) ? 0 : at.offset;
    return at.kind < MOMENT_LOCAL ? 0 : floor((at.seconds + offset) / DAY) * DAY - offset;
}

/* What to add to the time of day at which something ends. Hours that count on past 24 have said which day it is. */
static double day_of_end(double end, bool is_overnight, moment now) {
    double midnight = midnight_before(now), past = now.seconds - midnight - end;
    double allowed = is_overnight || end == 0 ? JUST_MISSED : HALF_DAY - 1; /* so 18:00 to 06:00 is a night shift */
    return midnight + (end < DAY && past > allowed ? DAY * ceil((past - allowed) / DAY) : 0);
}

bool clock_reading(const node *value, const char *what, double *time, mission_draft *draft) {
    reading end;
    moment now = draft->clock.now;
    if (!read_moment(value, what, &end, draft) || !check_beside_now(&end, draft)) return false;
    *time = end.at.seconds + (end.at.kind == MOMENT_OF_DAY ? day_of_end(end.at.seconds, false, now) : 0);
    draft->clock.last_deadline = fmax(draft->clock.last_deadline, *time);
    if (end.at.kind == MOMENT_NUMBER && now.kind == MOMENT_OF_DAY && *time < now.seconds)
        return doubt(value, what, "before `now` as seconds since midnight; write a time of day, such as 17:00", draft);
    return check_has_time(&end, draft);
}

/* Where only one end says AM or PM, the other is in the half of the day that makes the window shorter: "11-2 PM". */
static void share_half(moment said, reading *silent, int direction) {
    moment *other = &silent->at;
    if (said.kind != MOMENT_OF_DAY || !said.has_half || !other->kind || other->has_half) return;
    if (other->is_padded && !said.is_padded) return; /* on a clock of 24 hours */
    char text[32];
    format_text(text, sizeof text, "%s am", silent->value->text);
    moment morning = parse_moment(slice_of(text));
    if (morning.kind != MOMENT_OF_DAY) return;
    double length = fmod(direction * (morning.seconds - said.seconds) + DAY, HALF_DAY);
    other->kind = MOMENT_OF_DAY;
    other->seconds = fmod(said.seconds + direction * (length > 0 ? length : HALF_DAY) + DAY, DAY);
}

/* In "2026-03-02 22:00 - 02:00" the close is the first such time after the opening. */
static void share_date(moment open, moment *close) {
    if (open.kind != MOMENT_LOCAL || close->kind != MOMENT_OF_DAY) return;
    close->kind = MOMENT_LOCAL;
    close->seconds += midnight_before(open);
    if (close->seconds < open.seconds) close->seconds += DAY;
}

/* Moves times of day to the day that is meant. An opening goes with its close. */
static bool place_window(reading *open, moment *close, mission_draft *draft) {
    moment now = draft->clock.now;
    bool opens_by_day = open->at.kind == MOMENT_OF_DAY;
    bool is_overnight = opens_by_day && close->kind == MOMENT_OF_DAY && close->seconds < open->at.seconds;
    double day = close->kind >= MOMENT_LOCAL ? midnight_before(*close) : midnight_before(now);
    if (is_overnight && (open->at.seconds >= DAY || !now.kind)) close->seconds += DAY, is_overnight = false;
    if (close->kind == MOMENT_OF_DAY) close->seconds += day = day_of_end(close->seconds, is_overnight, now);
    if (!opens_by_day) return true;
    open->at.seconds = fmax(open->at.seconds + day - (is_overnight ? DAY : 0), 0);
    if (close->kind || now.seconds - open->at.seconds <= HALF_DAY ||
        open->at.seconds + DAY > draft->clock.last_deadline)
        return true;
    return doubt(open->value, open->what,
                 "which may be today's or tomorrow's; give a close too, or count on, as in 25:00", draft);
}

bool clock_window_ends(const node *open, const node *close, draft_point *prize, mission_draft *draft) {
    reading from, to;
    if (!read_moment(open, "open", &from, draft) || !read_moment(close, "close", &to, draft)) return false;
    share_half(to.at, &from, -1);
    share_half(from.at, &to, 1);
    share_date(from.at, &to.at);
    if (!check_beside_now(&from, draft) || !check_beside_now(&to, draft) || !check_has_time(&to, draft) ||
        !place_window(&from, &to.at, draft))
        return false;
    if (from.at.kind) prize->window.open = from.at.seconds, prize->has_open = true;
    if (to.at.kind) prize->window.close = to.at.seconds, prize->has_close = true;
    return true;
}

/* Across midnight it goes with the deadline, as an opening does with its close. */
bool clock_ready(const node *value, const char *what, double deadline, double *time, mission_draft *draft) {
    reading ready;
    moment now = draft->clock.now;
    if (!read_moment(value, what, &ready, draft) || !check_beside_now(&ready, draft)) return false;
    *time = ready.at.seconds;
    if (ready.at.kind != MOMENT_OF_DAY) return check_has_time(&ready, draft);
    *time += midnight_before(now);
    if (ready.at.seconds >= DAY) return true;
    if (*time - now.seconds > HALF_DAY && *time > deadline)
        return doubt(value, what, "which may be yesterday's or today's; remove it if it is past, or give dates", draft);
    if (now.seconds - *time <= HALF_DAY || *time + DAY > deadline) return true;
    *time += DAY;
    return isfinite(deadline) ||
           doubt(value, what, "which may be today's or tomorrow's; give a deadline, or count on, as in 25:00", draft);
}
