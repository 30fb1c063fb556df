#include "read/text/moment.h"

#include "base/calendar.h"
#include "base/memory.h"
#include "base/numbers.h"

#include <math.h>
#include <string.h>

enum { FIRST_YEAR = 2002, LAST_YEAR = 2064 }; /* which lie within the readings of both kinds of date */

/* Takes any one of the words, which '|' separates, off the front. */
static bool take(slice *rest, const char *words) {
    for (size_t length; *words; words += length + (words[length] == '|')) {
        char word[16] = "";
        length = strcspn(words, "|");
        if (length > rest->length || !slice_is((slice){rest->at, length}, memcpy(word, words, length))) continue;
        *rest = slice_after(*rest, length);
        return true;
    }
    return false;
}

/* Spreadsheets and browsers put no-break and thin spaces round AM and dashes. */
static void skip_spaces(slice *rest) {
    while (take(rest, " |\t|\u00a0|\u202f|\u2009")) {
    }
}

/* NAN unless there are at least `least` digits. */
static double take_digits(slice *rest, size_t least, size_t most) {
    size_t count = 0;
    double number = 0;
    for (; count < MIN(most, rest->length) && is_digit(rest->at[count]); count++)
        number = 10 * number + (rest->at[count] - '0');
    *rest = slice_after(*rest, count);
    return count >= least ? number : NAN;
}

static double take_sixtieths(slice *rest) {
    double number = take_digits(rest, 2, 2);
    return number < 60 ? number : NAN;
}

/* What follows the hours: nothing, ":30", ":30:15" or ":30:15.5". In seconds. */
static double take_past_the_hour(slice *rest) {
    double seconds = take(rest, ":") ? MINUTE * take_sixtieths(rest) : 0;
    if (!take(rest, ":")) return seconds;
    seconds += take_sixtieths(rest);
    if (!take(rest, ".|,")) return seconds;
    const char *decimals = rest->at;
    double fraction = take_digits(rest, 1, 18);
    return seconds + fraction / pow(10, (double)(rest->at - decimals));
}

/* Takes a unit off the front and returns its seconds; NAN if there is none. */
static double take_unit(slice *rest, bool may_be_m) {
    static const struct {
        const char *names;
        double seconds;
    } UNITS[] = {{"milliseconds|ms", 0.001},
                 {"seconds|second|secs|sec|s", 1},
                 {"minutes|minute|mins|min", MINUTE},
                 {"hours|hour|hrs|hr|h", HOUR},
                 {"days|day|d", DAY}};
    skip_spaces(rest);
    for (int i = 0; i < COUNT_OF(UNITS); i++)
        if (take(rest, UNITS[i].names)) return UNITS[i].seconds;
    return take(rest, "m") && (may_be_m || rest->length) ? MINUTE : NAN; /* by itself, m may be metres */
}

/* h:mm:ss, and nothing after it. */
static double parse_stopwatch(slice text) {
    double hours = take_digits(&text, 1, 9);
    bool has_seconds = text.length >= strlen(":00:00");
    double seconds = HOUR * hours + take_past_the_hour(&text);
    return text.length || !(has_seconds || seconds == 0) ? NAN : seconds;
}

double parse_span(slice text) {
    text = slice_trim(text);
    bool is_iso = take(&text, "P"), is_past_days = !is_iso;
    double total = 0, number;
    int parts = 0;
    do {
        is_past_days |= is_iso && take(&text, "T");
        slice rest = text;
        if (!take_number(&rest, &number) || number < 0) return NAN;
        if (take(&rest, ":")) return total + parse_stopwatch(slice_trim(text));
        double unit = take_unit(&rest, is_iso || parts++);
        if (isnan(unit) || (!is_past_days && unit != DAY)) return NAN; /* P1M is a month */
        total += number * unit;
        text = rest;
        take(&text, ", and |,| and |. ");
    } while (text.length && !slice_is(text, "."));
    return total;
}

/* "8:30", "8:30:15.5", "8.30 pm", "9am", "noon". It is NAN for a bare number. */
static double take_time_of_day(slice *rest, bool *has_half) {
    if (take(rest, "12 midnight|12:00 midnight|midnight")) return 0;
    if (take(rest, "12 noon|12:00 noon|noon|midday")) return *has_half = true, DAY / 2.0;
    double hours = take_digits(rest, 1, 9);
    bool has_colon = rest->length && rest->at[0] == ':';
    double past = take(rest, ".") ? MINUTE * take_sixtieths(rest) : take_past_the_hour(rest);
    skip_spaces(rest);
    bool is_pm = take(rest, "pm|p.m.|p.m|p. m.");
    *has_half = is_pm || take(rest, "am|a.m.|a.m|a. m.");
    if (*has_half) return hours >= 1 && hours <= 12 ? HOUR * (fmod(hours, 12) + 12 * is_pm) + past : NAN;
    return take(rest, "uhr") || has_colon ? HOUR * hours + past : NAN;
}

/* From 1 to 12, or NAN. */
static double take_month_name(slice *rest) {
    static const char *const MONTHS[] = {
        "january|jan", "february|feb", "march|mar",          "april|apr",   "may",          "june|jun",
        "july|jul",    "august|aug",   "september|sept|sep", "october|oct", "november|nov", "december|dec"};
    for (int i = 0; i < COUNT_OF(MONTHS); i++)
        if (take(rest, MONTHS[i])) return i + 1;
    return NAN;
}

/* The day and the month of "22 Mar 2026", "22-Mar-2026" or "March 22, 2026". It takes nothing from other text. */
static bool take_named_day(slice *text, double *day, double *month) {
    static const char GAPS[] = ", |. | |-";
    slice rest = *text;
    *day = take_digits(&rest, 1, 2);
    if (!isnan(*day)) take(&rest, GAPS);
    if (isnan(*month = take_month_name(&rest))) return false;
    take(&rest, GAPS);
    if (isnan(*day)) *day = take_digits(&rest, 1, 2), take(&rest, GAPS);
    *text = rest;
    return true;
}

/* The days since 1970, or NAN. */
static double take_date(slice *rest, const char **doubt) {
    double month, day;
    bool is_named = take_named_day(rest, &day, &month);
    double year = take_digits(rest, 1, 4);
    const char mark[] = {rest->length ? rest->at[0] : '\0', '\0'};
    if (!is_named) {
        month = take(rest, "-|/|.") ? take_digits(rest, 1, 2) : NAN;
        day = take(rest, mark) ? take_digits(rest, 1, 4) : NAN;
    }
    if (!is_named && year <= 31) {
        SWAP(double, year, day);
        if (*mark != '.' && month > 12) SWAP(double, month, day);
        else if (*mark != '.' && day <= 12 && day != month)
            *doubt =
                "a date with the year first, such as 2026-03-02, since its day and month could be either way round";
    }
    if (!(year >= 0 && month >= 1 && month <= 12 && day >= 1 && day <= 31)) return NAN;
    if (year < FIRST_YEAR || year > LAST_YEAR) *doubt = "a date from 2002 to 2064, such as 2026-03-02 08:30";
    double days = days_since_1970((int)year, (int)month, (int)day);
    return days < days_since_1970((int)year, (int)month + 1, 1) ? days : NAN;
}

/* Seconds ahead of UTC, after the sign. */
static double take_offset(slice *rest) {
    double hours = take_digits(rest, 1, 2);
    take(rest, ":");
    return hours <= 14 ? HOUR * hours + (rest->length ? MINUTE * take_sixtieths(rest) : 0) : NAN;
}

static moment parse_date(slice text) {
    moment read = {MOMENT_LOCAL, .offset = NAN};
    read.seconds = DAY * take_date(&text, &read.doubt);
    read.is_whole_day = !text.length;
    take(&text, "T|,");
    skip_spaces(&text);
    double of_day = read.is_whole_day ? 0 : take_time_of_day(&text, &read.has_half);
    bool has_zone = text.length;
    skip_spaces(&text);
    take(&text, "Z|UTC|GMT");
    int sign = take(&text, "+") ? 1 : take(&text, "-") ? -1 : 0;
    if (sign) read.offset = sign * take_offset(&text), read.seconds -= read.offset;
    read.seconds += of_day + (has_zone ? 0 : FROM_1900_TO_1970);
    if (has_zone) read.kind = MOMENT_UNIX;
    return text.length || isnan(read.seconds) || of_day > DAY ? (moment){0} : read;
}

static moment_kind kind_of_number(double number) {
    if (number < 0 || number > SORTIE_MAX_READING) return MOMENT_NONE;
    return !is_dated(number) ? MOMENT_NUMBER : is_unix_time(number) ? MOMENT_UNIX : MOMENT_LOCAL;
}

moment parse_moment(slice text) {
    skip_spaces(&text);
    slice rest = text = slice_trim(text);
    moment read = {.offset = NAN, .is_padded = text.length > 1 && text.at[0] == '0' && is_digit(text.at[1])};
    if (parse_number(text, &read.seconds)) {
        if (is_unix_time(read.seconds / 1000)) read.seconds /= 1000;
        read.kind = kind_of_number(read.seconds);
        return read;
    }
    read.seconds = take_time_of_day(&rest, &read.has_half);
    skip_spaces(&rest);
    read.kind = rest.length || isnan(read.seconds) ? MOMENT_SPAN : MOMENT_OF_DAY;
    if (read.kind == MOMENT_SPAN) read.seconds = parse_span(text);
    return read.seconds <= SORTIE_MAX_NUMBER ? read : parse_date(text);
}

bool split_range(slice text, slice ends[2]) {
    for (size_t i = 0; i < text.length && text.length <= LONGEST_RANGE; i++) {
        slice rest = slice_after(text, i);
        if (!take(&rest, "--|-|\u2010|\u2011|\u2012|\u2013|\u2014|\u2212|~|\uff5e|..|/|to|until|till")) continue;
        ends[0] = slice_trim((slice){text.at, i}), ends[1] = slice_trim(rest);
        while (slice_ends_with(ends[0], "\u2009") || slice_ends_with(ends[0], "\u00a0"))
            ends[0].length = whole_characters(ends[0].at, ends[0].length - 1);
        take(&ends[0], "from ");
        moment_kind first = parse_moment(ends[0]).kind, last = parse_moment(ends[1]).kind;
        if ((first || !ends[0].length) && (last || !ends[1].length) && MAX(first, last) > MOMENT_NUMBER) return true;
    }
    return false;
}
