/* A mission: a map, rules and points. */
#pragma once

#include "base/arena.h"
#include "model/map.h"

#include <math.h>

enum { ALL_KINDS = SORTIE_DOOR + 1 };   /* of which a mission may have points */
enum { POINT_KINDS = SORTIE_GOAL + 1 }; /* those that sortie_mission_add takes */
enum { EXTRA_RULES = SORTIE_TIME_MARGIN + 1 };
enum { NO_NAME = -1 };

/* Some entries of one of the mission's lists. */
typedef struct {
    int first, count;
} list_part;

typedef struct {
    int cell, x, y; /* `cell` is its place, on a table too */
    int name;       /* an offset into the mission's names */
    int key;        /* of a prize or a door, likewise */
    int terms;      /* of a charger: 1 + the index of what it has of its own, or 0 */
    int64_t value;
    double service, yaw;
    bool required, has_yaw, is_done;
    bool is_out_of_hand; /* though done, it opens no door, and no prize can come after it */
    list_part windows, after;
    sortie_skills skills; /* that it needs */
} mission_point;

typedef VEC(mission_point) point_list;

/* What a door has besides its point. */
typedef struct {
    int first_cell, cell_count, count;
    bool spends;
} mission_door;

/* As sortie_curve, with its points among the mission's. */
typedef struct {
    int first, count;
    double power;
} mission_curve;

/* As sortie_charger. */
typedef struct {
    mission_curve curve;
    double dock_time, slots; /* NAN if not given */
} charger_terms;

/* What it lacks is the mission's: see sortie_vehicle. */
typedef struct {
    int name;
    point_list start, goals;
    sortie_vehicle rules;      /* with no pointers */
    double extra[EXTRA_RULES]; /* NAN if not given */
    mission_curve curve;
    sortie_skills skills;
    bool has_skills;
    int_vec order;
} mission_vehicle;

struct sortie_mission {
    sortie_map *map;
    sortie_rules rules;
    double extra[EXTRA_RULES]; /* by sortie_rule */
    point_list points[ALL_KINDS];
    VEC(char) names;
    int_vec warnings;  /* offsets into the names, as is the next */
    int_vec misplaced; /* the names of required prizes that are not on the floor */
    int_vec order;     /* to follow: the index of a prize, or the complement of that of a charger */
    VEC(sortie_window) windows;
    int_vec earlier;      /* the prizes that others come after */
    int_vec skill_names;  /* by bit: offsets into the names */
    sortie_skills skills; /* of a vehicle that has none of its own */
    VEC(mission_vehicle) fleet;
    bool has_any_fleet; /* so a vehicle but the first may stay at its start, and has no route then */
    mission_curve curve;
    VEC(sortie_curve_point) curve_points;
    VEC(charger_terms) terms;
    bool charges_at_once; /* up to each ceiling; for questions in which time plays no part */
    VEC(mission_door) doors;
    VEC(sortie_position) door_centres;
    int_vec door_cells; /* the same, as cells */
    VEC(double) refill_adds;
    sortie_plan *kept_plan; /* that no solve may do worse than, if it is legal; or NULL */
};

static inline const mission_point *mission_start(const sortie_mission *mission) {
    return mission->points[SORTIE_START].at;
}

static inline const char *mission_name(const sortie_mission *mission, const mission_point *point) {
    return point->name == NO_NAME ? NULL : mission->names.at + point->name;
}

/* Where the route ends; never SORTIE_END_DEFAULT. */
static inline sortie_end mission_end(const sortie_mission *mission) {
    if (mission->rules.end != SORTIE_END_DEFAULT) return mission->rules.end;
    return mission->points[SORTIE_GOAL].count ? SORTIE_END_AT_GOAL : SORTIE_END_AT_START;
}

/* Its goals; or its start, if it does not end at a goal. */
static inline const point_list *mission_ends(const sortie_mission *mission) {
    return &mission->points[mission_end(mission) == SORTIE_END_AT_GOAL ? SORTIE_GOAL : SORTIE_START];
}

/* The battery at the start. */
static inline double mission_charge(const sortie_mission *mission) {
    return MIN(mission->rules.charge, mission->rules.battery);
}

static inline bool mission_exits_on_touch(const sortie_mission *mission) {
    return mission->extra[SORTIE_EXIT_ON_TOUCH] != 0;
}

static inline bool mission_passes_through(const sortie_mission *mission) {
    return mission->extra[SORTIE_PASS_THROUGH] != 0;
}

static inline double mission_now(const sortie_mission *mission) {
    return mission->extra[SORTIE_NOW];
}

/* The least battery at the end. */
static inline double mission_end_charge(const sortie_mission *mission) {
    return MAX(mission->extra[SORTIE_END_CHARGE], mission->rules.reserve);
}

static inline bool mission_requires(const mission_point *prize) {
    return prize->required && !prize->is_done;
}

static inline int64_t mission_worth(const mission_point *prize) {
    return prize->is_done ? 0 : prize->value;
}

static inline bool mission_has_window(const mission_point *prize) {
    return !prize->is_done && prize->windows.count;
}

/* An exact fit stays one, whichever way the difference is rounded. */
static inline double mission_less_margin(const sortie_mission *mission, double reading) {
    return reading - mission->extra[SORTIE_TIME_MARGIN] * (1 - 1e-15);
}

/* These two close earlier by the margin. A prize's windows are in the order of their openings. */
sortie_window mission_window(const sortie_mission *mission, const mission_point *prize, int index);
static inline double mission_deadline(const sortie_mission *mission) {
    return mission_less_margin(mission, mission->rules.deadline);
}

/* One of those that a prize comes after, or SORTIE_MISPLACED. */
static inline int mission_earlier(const sortie_mission *mission, const mission_point *prize, int index) {
    return mission->earlier.at[prize->after.first + index];
}

bool mission_has_order(const sortie_mission *mission);
bool order_validate(const sortie_mission *mission, sortie_error *error);

/* Whether its vehicle has the skills for a prize or a charger. */
static inline bool mission_may_use(const sortie_mission *mission, const mission_point *point) {
    return !(point->skills & ~mission->skills);
}

/* For any of them. */
bool mission_lacks_skills(const sortie_mission *mission);

static inline bool mission_sums_times(const sortie_mission *mission) {
    return mission->rules.objective == SORTIE_SCORE_THEN_TOTAL || mission->rules.objective == SORTIE_SCORE_THEN_TRAVEL;
}

int mission_count_required(const sortie_mission *mission);

/* The score of prizes of that value, and that of them all. */
static inline double mission_score(const sortie_mission *mission, int64_t value) {
    return (double)(value + mission_start(mission)->value) / VALUE_SCALE;
}
double mission_most_score(const sortie_mission *mission);

/* Whether two vehicles have the same goals; and the same start and kind of end as well. */
bool mission_has_goals_of(const sortie_mission *mission, const sortie_mission *other);
bool mission_has_ends_of(const sortie_mission *mission, const sortie_mission *other);

bool mission_has_windows(const sortie_mission *mission);

static inline bool curve_is_given(mission_curve curve) {
    return curve.count || curve.power;
}

/* As sortie_mission_charging, for a mission with no fleet; by the `terms` of a charger. */
sortie_charging mission_charging(const sortie_mission *mission, int terms);

/* The time for each unit of charge on the way to a point of the curve. */
static inline double charging_rate(const sortie_charging *charging, int point) {
    double time = charging->times[point] - (point ? charging->times[point - 1] : 0);
    return time > 0 ? time / (charging->levels[point] - (point ? charging->levels[point - 1] : 0)) : 0;
}

/* From empty to a level; none is counted above the ceiling. */
double charging_time_to(const sortie_charging *charging, double level);

/* Whether every charger is the same to two vehicles of one mission. */
bool charging_is_alike(const sortie_mission *a, const sortie_mission *b);

/* The worst that a vehicle may meet at any charger. */
typedef struct {
    double rate, dock_time;
} slowest_charging;

slowest_charging charging_slowest(const sortie_mission *mission);

/* Whether chargers may differ from one straight rate up to a full battery. */
static inline bool mission_has_curves(const sortie_mission *mission) {
    return curve_is_given(mission->curve) || mission->terms.count;
}

/* The name of a rule of the chargers that only the clock can keep, or NULL. */
const char *charging_unusual_rule(const sortie_mission *mission);

/* Copies the points. */
bool charging_keep_curve(sortie_mission *mission, const sortie_curve *given, mission_curve *kept, sortie_error *error);

/* What each vehicle must hold to, and what holds for all: chargers on one cell agree. */
bool charging_validate(const sortie_mission *mission, sortie_error *error);
bool charging_validate_cells(const sortie_mission *mission, sortie_error *error);

/* Whether the time on the clock is more than a function of the drain, or it has rules that only come with a clock. */
static inline bool mission_needs_clock(const sortie_mission *mission) {
    bool drains_unevenly =
        mission->extra[SORTIE_IDLE_DRAIN] != 1 || mission_end_charge(mission) > mission->rules.reserve;
    return mission->extra[SORTIE_DOCK_TIME] > 0 || mission_has_curves(mission) ||
           (drains_unevenly && mission->rules.battery < INFINITY) || mission_has_windows(mission) ||
           mission_has_order(mission) || mission_lacks_skills(mission);
}

/* Those that count: with an endless battery none does. */
static inline int mission_refills(const sortie_mission *mission) {
    return mission->rules.battery < INFINITY ? mission->points[SORTIE_REFILL].count : 0;
}

/* Whether where a route may go depends on where it has been. */
static inline bool mission_is_level(const sortie_mission *mission) {
    return mission->doors.count || mission_refills(mission);
}

/* Of a prize or a door. */
static inline const char *mission_key(const sortie_mission *mission, const mission_point *point) {
    return mission->names.at + (point->key == NO_NAME ? point->name : point->key);
}

/* The index of the first point of a kind on a cell, or -1. */
int mission_point_on(const sortie_mission *mission, sortie_kind kind, int cell);

/* Lets any route through a door from now on, at no cost. It is still a stop. */
static inline void mission_open_door(sortie_mission *mission, int door) {
    mission->doors.at[door].count = 0;
    mission->doors.at[door].spends = true;
}

/* Fails if the mission has a rule that `what`, such as "doors", does not go with. */
bool level_check_rules(const sortie_mission *mission, const char *what, sortie_error *error);
bool level_validate(const sortie_mission *mission, sortie_error *error);

/* How many routes a plan may have. Of any number of vehicles, no more can help than there are prizes. */
static inline int mission_vehicles(const sortie_mission *mission) {
    return MAX(mission->has_any_fleet ? MIN(mission->fleet.count, mission->points[SORTIE_PRIZE].count)
                                      : mission->fleet.count,
               1);
}

/* The mission as one vehicle sees it, with no fleet, and with `now` when it is ready. It borrows all its memory. */
sortie_mission mission_of_vehicle(const sortie_mission *mission, int vehicle);

/* Whether two of a fleet can do just the same, but for their deadlines. */
bool mission_vehicles_are_alike(const sortie_mission *mission, int first, int second);

/* Every mission is one for a fleet, often of one. */
typedef struct {
    const sortie_mission *vehicles; /* the mission as each sees it */
    const sortie_mission *fastest;  /* the first of those that none outruns */
    int count;
    double now;      /* no vehicle is ready before */
    bool is_listed;  /* so a plan has routes, even for one */
    bool has_spares; /* as has_any_fleet */
} mission_fleet;

/* The pool says if memory ran out. */
void fleet_of(const sortie_mission *mission, mission_fleet *team, arena *pool);

/* How many times as long a vehicle's steps take as the fastest one's. */
static inline double fleet_pace(const mission_fleet *team, int vehicle) {
    return team->fastest->rules.speed / team->vehicles[vehicle].rules.speed;
}

/* Whether the vehicles share no ways: each is stopped by goals of its own, or their speeds differ beside links. */
bool fleet_has_own_ways(mission_fleet team);

/* For the files of the model. Appends a point of that kind to one of the mission's lists. */
bool mission_add_point(sortie_mission *mission, point_list *list, sortie_kind kind, const sortie_point *point,
                       sortie_error *error);

bool mission_check_prize(const sortie_mission *mission, int prize, sortie_error *error);
bool mission_check_rule(sortie_rule rule, double value, sortie_error *error);

/* NAN is none. */
bool fleet_check_ready(double ready, sortie_error *error);

/* Fails, with NULL, if there is no such vehicle. */
mission_vehicle *fleet_find(sortie_mission *mission, int vehicle, sortie_error *error);

/* Fails if a struct that did not begin as the defaults has a limit of 0, which may be one that was left out. */
bool mission_check_zeros(double deadline, double battery, double charge, const char *defaults, sortie_error *error);

extern const char *const KIND_NAMES[ALL_KINDS];
bool mission_refuse_point(sortie_kind kind, const sortie_point *point, const char *why, sortie_error *error);

/* The name of one that neither stairs nor levels go with, or NULL. */
const char *mission_rule_of_rounds(const sortie_mission *mission);

/* The name of the first of these rules that is not at its default, or NULL. */
const char *mission_unusual_rule(const sortie_mission *mission, sortie_rule first, sortie_rule last);

/* The offset of a copy among the mission's names; NO_NAME if memory runs out. */
int mission_keep_name(sortie_mission *mission, const char *name);

bool fleet_copy(sortie_mission *copy, const sortie_mission *mission);
void fleet_clear(sortie_mission *mission);

/* Tries each vehicle's mission, and names the first that fails. */
bool fleet_validate(const sortie_mission *mission, bool (*validate)(const sortie_mission *, sortie_error *),
                    sortie_error *error);

/* One to change freely, on the same map; NULL if memory runs out. */
sortie_mission *mission_copy(const sortie_mission *mission);

/* Whether every step takes the same time, and only walls and stairs bar one. */
static inline bool mission_has_even_steps(const sortie_mission *mission) {
    const sortie_map *map = mission->map;
    return mission->rules.moves == 4 && !map->has_terrain && map->kind->has_cells && !map->ways.first_rule &&
           !mission_exits_on_touch(mission) && !mission_is_level(mission);
}

/* The part of sortie_mission_validate that makes it safe to search: there is a start, and the map is still under every
 * point. */
bool mission_validate_places(const sortie_mission *mission, sortie_error *error);
