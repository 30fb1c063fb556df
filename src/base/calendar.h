/* Dates as readings of the clock. A reading above SORTIE_MAX_NUMBER is a date: a Unix time or, for a date with no zone,
 * seconds since 1900. The two do not overlap, so a reading that is pasted back is never taken for the other kind. */
#pragma once

#include "base/format.h"

#include <sortie/sortie.h>

enum { MINUTE = 60, HOUR = 60 * MINUTE, DAY = 24 * HOUR };

#define FROM_1900_TO_1970 2208988800.0
#define LAST_UNIX_TIME 3e9

static inline bool is_dated(double reading) {
    return reading > SORTIE_MAX_NUMBER && reading <= SORTIE_MAX_READING;
}

static inline bool is_unix_time(double reading) {
    return is_dated(reading) && reading <= LAST_UNIX_TIME;
}

/* A month of 13 is January of the next year. */
int days_since_1970(int year, int month, int day);

/* A dated reading to the nearest second: "2026-03-02 08:30:00", and a Z if it is a Unix time. */
short_number format_date(double reading);
