/* Times, readings of the clock and windows. How they are written decides how a plan shows them. */
#pragma once

#include "read/draft/draft.h"

/* As node_time. */
bool clock_duration(const node *value, const char *what, double whole, double *time, mission_draft *draft);

/* A time, or a time of day: "08:30", "8:30:15", "8:30 PM", "25:00". */
bool clock_reading(const node *value, const char *what, double *time, mission_draft *draft);

/* One end of a window, unless `value` is NULL or null. */
bool clock_window_end(const node *value, const char *what, double *time, bool *is_given, mission_draft *draft);

/* [open, close], or text such as "08:00-10:30". It sets both ends, even those that it leaves open. */
bool clock_window(const node *value, draft_point *prize, mission_draft *draft);

bool is_time_of_day(const node *value);
bool has_time_unit(const node *value);

/* Whether it is a time of day, a date, a range of those, or a duration with a unit or colons. A bare number is not. */
bool looks_like_a_time(const char *text);
