/* Readings of the clock as people and programs write them, taken one at a time and with no regard to `now`. */
#pragma once

#include "read/text/text.h"

typedef enum {
    MOMENT_NONE,   /* none of these */
    MOMENT_NUMBER, /* bare, and too small for a date */
    MOMENT_SPAN,   /* a duration with a unit */
    MOMENT_OF_DAY,
    MOMENT_LOCAL, /* a date with no zone, or its reading */
    MOMENT_UNIX   /* a date with a zone, or a Unix time */
} moment_kind;

typedef struct {
    moment_kind kind;
    double seconds;    /* since midnight, or on the clock of its kind of date */
    double offset;     /* of the zone, if that is written as +01:00; else NAN */
    bool has_half;     /* AM or PM */
    bool is_padded;    /* it begins with a zero, as 08:30 and 0830 do */
    bool is_whole_day; /* a date with no time */
    const char *doubt; /* if it has no one meaning, what it must be instead; else NULL */
} moment;

moment parse_moment(slice text);

enum { LONGEST_RANGE = 128 };

/* Finds the two ends of a range such as "08:00-10:30", "9am to 5pm" or "08:00-". One of them may be empty. */
bool split_range(slice text, slice ends[2]);

/* Seconds, or NAN: "90 s", "1h 30min", "2 days", "1:30:00", "PT15M". A bare number is not one, nor is "15:00". */
double parse_span(slice text);
