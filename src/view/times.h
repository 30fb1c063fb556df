/* Times and charges for people, in the mission's SORTIE_TIME_STYLE. */
#pragma once

#include "base/format.h"

#include <math.h>
#include <sortie/sortie.h>

/* Its times are then seconds, and its battery is told as energy. */
static inline bool has_power(const sortie_mission *mission) {
    return sortie_mission_get(mission, SORTIE_POWER) > 0;
}

static inline sortie_time_style time_style_of(const sortie_mission *mission) {
    sortie_time_style style = (sortie_time_style)sortie_mission_get(mission, SORTIE_TIME_STYLE);
    return style == SORTIE_PLAIN_TIMES && has_power(mission) ? SORTIE_SECONDS : style;
}

/* A plain number, or h:mm:ss. */
short_number format_duration(const sortie_mission *mission, double time);

/* A reading of the mission's clock: as a duration, or the time of day. On a dated clock it has its date, unless it
 * is later on the day of `now`. */
short_number format_reading(const sortie_mission *mission, double time);

/* The same, never with a date. */
short_number format_time_of_day(const sortie_mission *mission, double time);

#define DURATION(mission, time) (format_duration(mission, time).text)
#define READING(mission, time) (format_reading(mission, time).text)

/* A least time, rounded down to what is shown, so that it stays a bound. */
static inline double shown_time_bound(const sortie_mission *mission, double bound) {
    double parts = time_style_of(mission) == SORTIE_PLAIN_TIMES ? 1000 : 1;
    return floor(bound * parts) / parts;
}

/* In Wh or kWh, with the decimals that suit an amount as large as `scale`. */
short_number format_energy(double watt_hours, double scale);

/* What so much drain is, for a mission that has power. */
double watt_hours_of(const sortie_mission *mission, double drain);

/* An amount of battery: a plain number; where times have units, a percentage of a full one; with power, energy. */
short_number format_charge(const sortie_mission *mission, double charge);

#define CHARGE(mission, charge) (format_charge(mission, charge).text)

static inline bool has_window(const sortie_mission *mission, int prize) {
    return sortie_mission_windows(mission, prize, NULL) != NULL;
}

/* The prize's window in which a service at that time starts: of several, the one with the most time to spare. */
sortie_window window_in_use(const sortie_mission *mission, int prize, double time);

/* "5 to 9", "from 5" or "by 9"; empty if it is always open. */
typedef struct {
    char text[2 * sizeof(short_number) + 4];
} window_text;

window_text format_window(const sortie_mission *mission, sortie_window window);
