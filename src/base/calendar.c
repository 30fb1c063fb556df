#include "base/calendar.h"

#include <math.h>
#include <time.h>

/* Years are counted from March, which puts the leap day last. */
int days_since_1970(int year, int month, int day) {
    enum { DAYS_TO_1970 = 719469, DAYS_IN_FIVE_MONTHS = 153 };
    int years = year - (month < 3), months = month < 3 ? month + 9 : month - 3;
    return 365 * years + years / 4 - years / 100 + years / 400 + (DAYS_IN_FIVE_MONTHS * months + 2) / 5 + day -
           DAYS_TO_1970;
}

short_number format_date(double reading) {
    time_t seconds = (time_t)llround(reading - (is_unix_time(reading) ? 0 : FROM_1900_TO_1970));
    struct tm parts;
    short_number shown = {""};
    if (gmtime_r(&seconds, &parts))
        format_text(shown.text, sizeof shown.text, "%d-%02d-%02d %02d:%02d:%02d%s", 1900 + parts.tm_year,
                    1 + parts.tm_mon, parts.tm_mday, parts.tm_hour, parts.tm_min, parts.tm_sec,
                    is_unix_time(reading) ? "Z" : "");
    return shown;
}
