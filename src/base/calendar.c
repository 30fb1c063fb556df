#include "base/calendar.h"

#include <math.h>

/* Years are counted from March, which puts the leap day last. */
int days_since_1970(int year, int month, int day) {
    enum { DAYS_TO_1970 = 719469, DAYS_IN_FIVE_MONTHS = 153 };
    int years = year - (month < 3), months = month < 3 ? month + 9 : month - 3;
    return 365 * years + years / 4 - years / 100 + years / 400 + (DAYS_IN_FIVE_MONTHS * months + 2) / 5 + day -
           DAYS_TO_1970;
}

/* Not by gmtime: where time_t has 32 bits, it ends in 2038. */
short_number format_date(double reading) {
    int64_t seconds = llround(reading - (is_unix_time(reading) ? 0 : FROM_1900_TO_1970));
    int days = (int)(seconds / DAY), time = (int)(seconds % DAY), year = 1970 + days / 366, month = 1;
    while (days_since_1970(year + 1, 1, 1) <= days) year++;
    while (days_since_1970(year, month + 1, 1) <= days) month++;
    short_number shown;
    format_text(shown.text, sizeof shown.text, "%d-%02d-%02d %02d:%02d:%02d%s", year, month,
                1 + days - days_since_1970(year, month, 1), time / HOUR, time % HOUR / MINUTE, time % MINUTE,
                is_unix_time(reading) ? "Z" : "");
    return shown;
}
