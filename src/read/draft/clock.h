/* Times, and readings of the clock as they stand to `now`, which must be read first. How they are written decides how a
 * plan shows them. */
#pragma once

#include "read/draft/draft.h"

/* Notes that the value makes plain times seconds. Fails if they have another unit. */
bool clock_note_style(const node *value, const char *what, sortie_time_style style, mission_draft *draft);

/* As node_time. */
bool clock_duration(const node *value, const char *what, double whole, double *time, mission_draft *draft);

bool clock_now(const node *value, const char *what, double *time, mission_draft *draft);

/* A reading by which something must be over, such as a deadline. */
bool clock_reading(const node *value, const char *what, double *time, mission_draft *draft);

/* The ends of a prize's window. It leaves alone one that is NULL or null. */
bool clock_window_ends(const node *open, const node *close, draft_point *prize, mission_draft *draft);

/* When a vehicle that has that deadline can start. */
bool clock_ready(const node *value, const char *what, double deadline, double *time, mission_draft *draft);

/* Whether it is a time of day, a date, a range of those, or a duration with a unit or colons. A bare number is not. */
bool looks_like_a_time(const char *text);

/* The same, but for durations with a unit: so it is no number, whatever points and commas it has. */
bool is_time_of_day(const node *value);
