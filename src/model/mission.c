#include "model/mission.h"

#include "base/calendar.h"
#include "base/error.h"
#include "model/locate.h"

#include <math.h>
#include <string.h>

const char *const KIND_NAMES[] = {
    [SORTIE_START] = "start", [SORTIE_PRIZE] = "prize",   [SORTIE_CHARGER] = "charger", [SORTIE_GOAL] = "goal",
    [SORTIE_WAIT] = "wait",   [SORTIE_REFILL] = "refill", [SORTIE_DOOR] = "door"};

static const struct {
    const char *name;
    double usual, least, most;
    bool is_whole;
} RULES[] = {
    [SORTIE_EXIT_ON_TOUCH] = {"exit_on_touch", 0, 0, 1, true},
    [SORTIE_PASS_THROUGH] = {"pass_through", 0, 0, 1, true},
    [SORTIE_NOW] = {"now", 0, 0, SORTIE_MAX_READING},
    [SORTIE_DOCK_TIME] = {"dock_time", 0, 0, SORTIE_MAX_NUMBER},
    [SORTIE_IDLE_DRAIN] = {"idle_drain", 1, 0, 1},
    [SORTIE_END_CHARGE] = {"end_charge", 0, 0, SORTIE_MAX_NUMBER},
    [SORTIE_FALLBACK] = {"fallback", 0, 0, 1, true},
    [SORTIE_TIME_STYLE] = {"the style of times", SORTIE_PLAIN_TIMES, 0, SORTIE_TIME_OF_DAY, true},
    [SORTIE_SLOTS] = {"slots", 1, 1, INFINITY, true},
    [SORTIE_POWER] = {"power", 0, 0, SORTIE_MAX_NUMBER},
    [SORTIE_GOAL_IS_IMPLIED] = {"whether the goal is implied", 0, 0, 1, true},
    [SORTIE_DOCKED] = {"docked", 0, 0, 1, true},
    [SORTIE_TIME_MARGIN] = {"margin", 0, 0, SORTIE_MAX_NUMBER},
};

_Static_assert(COUNT_OF(KIND_NAMES) == ALL_KINDS, "every kind has a name");
_Static_assert(COUNT_OF(RULES) == EXTRA_RULES, "every rule has a row");

static const sortie_rules DEFAULT_RULES = {
    .moves = 4, .speed = 1, .deadline = INFINITY, .battery = INFINITY, .charge = INFINITY, .from_defaults = true};

sortie_rules sortie_default_rules(void) {
    return DEFAULT_RULES;
}

static void reset_rules(sortie_mission *mission) {
    mission->rules = DEFAULT_RULES;
    for (int rule = 0; rule < EXTRA_RULES; rule++) mission->extra[rule] = RULES[rule].usual;
}

sortie_mission *sortie_mission_create(void) {
    sortie_mission *mission = NEW(sortie_mission, 1);
    if (mission) reset_rules(mission);
    return mission;
}

void sortie_mission_destroy(sortie_mission *mission) {
    if (!mission) return;
    sortie_map_destroy(mission->map);
    for (int kind = 0; kind < ALL_KINDS; kind++) VEC_FREE(mission->points[kind]);
    VEC_FREE(mission->names);
    VEC_FREE(mission->warnings);
    VEC_FREE(mission->misplaced);
    VEC_FREE(mission->order);
    VEC_FREE(mission->windows);
    VEC_FREE(mission->earlier);
    VEC_FREE(mission->skill_names);
    fleet_clear(mission);
    VEC_FREE(mission->fleet);
    VEC_FREE(mission->curve_points);
    VEC_FREE(mission->terms);
    VEC_FREE(mission->doors);
    VEC_FREE(mission->door_centres);
    VEC_FREE(mission->door_cells);
    VEC_FREE(mission->refill_adds);
    sortie_plan_destroy(mission->kept_plan);
    memory_free(mission);
}

void sortie_mission_reset(sortie_mission *mission, const sortie_map *map) {
    if (!mission) return;
    if (map != mission->map) {
        sortie_map_destroy(mission->map);
        mission->map = (sortie_map *)map; /* only its share count and its cache change, and both are safe to */
        if (map) atomic_fetch_add(&mission->map->shares, 1);
    }
    reset_rules(mission);
    for (int kind = 0; kind < ALL_KINDS; kind++) mission->points[kind].count = 0;
    mission->names.count = mission->warnings.count = mission->misplaced.count = mission->order.count = 0;
    mission->doors.count = mission->door_centres.count = mission->door_cells.count = mission->refill_adds.count = 0;
    mission->curve_points.count = mission->terms.count = 0;
    mission->windows.count = mission->earlier.count = mission->skill_names.count = 0;
    mission->skills = 0;
    mission->curve = (mission_curve){0};
    mission->has_any_fleet = false;
    if (mission->kept_plan) sortie_plan_destroy(mission->kept_plan);
    mission->kept_plan = NULL;
    if (mission->fleet.count) fleet_clear(mission);
}

sortie_mission *mission_copy(const sortie_mission *mission) {
    sortie_mission *copy = sortie_mission_create();
    if (!copy) return NULL;
    sortie_mission_reset(copy, mission->map);
    copy->rules = mission->rules;
    copy->curve = mission->curve;
    copy->skills = mission->skills;
    copy->has_any_fleet = mission->has_any_fleet;
    memcpy(copy->extra, mission->extra, sizeof copy->extra);
    bool has_room = VEC_COPY(copy->names, mission->names) && VEC_COPY(copy->order, mission->order) &&
                    VEC_COPY(copy->misplaced, mission->misplaced) && fleet_copy(copy, mission) &&
                    VEC_COPY(copy->doors, mission->doors) && VEC_COPY(copy->door_centres, mission->door_centres) &&
                    VEC_COPY(copy->door_cells, mission->door_cells) &&
                    VEC_COPY(copy->refill_adds, mission->refill_adds) &&
                    VEC_COPY(copy->curve_points, mission->curve_points) && VEC_COPY(copy->terms, mission->terms) &&
                    VEC_COPY(copy->windows, mission->windows) && VEC_COPY(copy->earlier, mission->earlier) &&
                    VEC_COPY(copy->skill_names, mission->skill_names);
    for (int kind = 0; kind < ALL_KINDS; kind++)
        has_room = has_room && VEC_COPY(copy->points[kind], mission->points[kind]);
    if (!has_room) sortie_mission_destroy(copy);
    return has_room ? copy : NULL;
}

sortie_map *sortie_mission_reset_own(sortie_mission *mission) {
    if (!mission) return NULL;
    bool is_own = mission->map && atomic_load(&mission->map->shares) == 1;
    sortie_mission_reset(mission, is_own ? mission->map : NULL);
    if (!is_own) mission->map = sortie_map_create();
    return mission->map;
}

static bool check_limit(const char *what, double limit, sortie_error *error) {
    return limit == INFINITY || check_number(what, limit, error);
}

static bool is_end(sortie_end end) {
    return end == SORTIE_END_DEFAULT || end == SORTIE_END_AT_GOAL || end == SORTIE_END_AT_START ||
           end == SORTIE_END_ANYWHERE;
}

bool mission_check_zeros(double deadline, double battery, double charge, const char *defaults, sortie_error *error) {
    const char *zero = deadline == 0 ? "deadline" : battery == 0 ? "battery" : charge == 0 ? "charge" : NULL;
    return !zero || FAIL(error, "%s is 0, and may have been left out; start from %s()", zero, defaults);
}

bool sortie_mission_set_rules(sortie_mission *mission, const sortie_rules *rules, sortie_error *error) {
    if (!GIVEN(mission, error) || !GIVEN(rules, error)) return false;
    if (!rules->from_defaults &&
        !mission_check_zeros(rules->deadline, rules->battery, rules->charge, "sortie_default_rules", error))
        return false;
    if (rules->moves != 4 && rules->moves != 8)
        return FAIL_RULE(error, "moves", "moves is %d; it must be 4 or 8", rules->moves);
    if (!(rules->speed >= 1e-6 && rules->speed <= 1e6))
        return FAIL_RULE(error, "speed", "speed is %g; it must be from 1e-6 to 1e6", rules->speed);
    if (!(is_dated(rules->deadline) || check_limit("deadline", rules->deadline, error)) ||
        !check_limit("battery", rules->battery, error) || !check_limit("charge", rules->charge, error) ||
        !check_number("reserve", rules->reserve, error) || !check_number("charge_time", rules->charge_time, error))
        return false;
    if (isfinite(rules->charge) && isinf(rules->battery))
        return FAIL_RULE(error, "charge",
                         "charge is given, but battery is not; add battery, the time that a full one lasts");
    if (isfinite(rules->charge) && rules->charge > rules->battery * (1 + 1e-9)) /* a full one, as JSON has rounded it */
        return FAIL_RULE(error, "charge", "charge is %s, above the battery of %s; lower it, or raise battery",
                         SHORT(rules->charge), SHORT(rules->battery));
    if (rules->reserve > rules->battery)
        return FAIL_RULE(error, "reserve", "reserve is %s, above the battery of %s; lower it, or raise battery",
                         SHORT(rules->reserve), SHORT(rules->battery));
    if (!is_end(rules->end) || (unsigned)rules->objective > SORTIE_SCORE_THEN_TRAVEL)
        return FAIL(error, "the end or the objective is none of those that there are");
    mission->rules = *rules;
    mission->rules.from_defaults = true;
    return true;
}

bool mission_check_rule(sortie_rule rule, double value, sortie_error *error) {
    if ((unsigned)rule >= EXTRA_RULES) return FAIL(error, "there is no rule number %d", (int)rule);
    if (RULES[rule].is_whole && value != floor(value))
        return FAIL(error, "%s is %g; it must be a whole number", RULES[rule].name, value);
    if (!(value >= RULES[rule].least && value <= RULES[rule].most))
        return FAIL(error, "%s is %g; it must be from %g to %g", RULES[rule].name, value, RULES[rule].least,
                    RULES[rule].most);
    return true;
}

bool sortie_mission_set(sortie_mission *mission, sortie_rule rule, double value, sortie_error *error) {
    if (!GIVEN(mission, error) || !mission_check_rule(rule, value, error)) return false;
    mission->extra[rule] = value;
    return true;
}

const char *mission_unusual_rule(const sortie_mission *mission, sortie_rule first, sortie_rule last) {
    for (sortie_rule rule = first; rule <= last; rule++)
        if (mission->extra[rule] != RULES[rule].usual) return RULES[rule].name;
    return NULL;
}

const char *mission_rule_of_rounds(const sortie_mission *mission) {
    if (mission->rules.objective == SORTIE_SCORE_THEN_TOTAL) return "objective score-then-total";
    if (mission->rules.objective == SORTIE_SCORE_THEN_TRAVEL) return "objective score-then-travel";
    if (mission_has_windows(mission)) return "a window";
    if (mission_has_order(mission)) return "`after`";
    if (mission->skill_names.count) return "skills";
    const char *name = charging_unusual_rule(mission);
    if (!name) name = mission_unusual_rule(mission, SORTIE_NOW, SORTIE_END_CHARGE);
    return name ? name : mission_unusual_rule(mission, SORTIE_DOCKED, EXTRA_RULES - 1);
}

double sortie_mission_get(const sortie_mission *mission, sortie_rule rule) {
    return mission && (unsigned)rule < EXTRA_RULES ? mission->extra[rule] : NAN;
}

bool mission_refuse_point(sortie_kind kind, const sortie_point *point, const char *why, sortie_error *error) {
    return FAIL(error, "%s%s%.200s at [%s, %s] %s", KIND_NAMES[kind], point->name ? " " : "",
                point->name ? point->name : "", SHORT(point->at.x), SHORT(point->at.y), why);
}

static bool refuse_position(const sortie_map *map, sortie_kind kind, const sortie_point *point, sortie_error *error) {
    char why[400];
    map_explain_position(map, point->at, why, sizeof why);
    return mission_refuse_point(kind, point, why, error);
}

static bool set_worth(mission_point *added, const sortie_point *point, sortie_error *error) {
    if (!check_number("value", point->value, error) || !check_number("service", point->service, error)) return false;
    added->value = (int64_t)(point->value * VALUE_SCALE + 0.5);
    if (fabs((double)added->value - point->value * VALUE_SCALE) > 1e-6 + 1e-12 * point->value)
        return FAIL(error, "value is %.15g; it may have at most three decimals", point->value);
    added->service = point->service;
    added->required = point->required;
    return true;
}

int mission_keep_name(sortie_mission *mission, const char *name) {
    size_t size = strlen(name) + 1;
    uintptr_t offset = (uintptr_t)name - (uintptr_t)mission->names.at; /* the name may be one of ours, and move */
    bool is_ours = offset < (size_t)mission->names.count;
    if (!VEC_RESERVE(mission->names, mission->names.count + size)) return NO_NAME;
    memcpy(mission->names.at + mission->names.count, is_ours ? mission->names.at + offset : name, size);
    mission->names.count += (int)size;
    return mission->names.count - (int)size;
}

bool sortie_mission_add_warning(sortie_mission *mission, const char *message, sortie_error *error) {
    if (!GIVEN(mission, error) || !GIVEN(message, error)) return false;
    int kept = mission_keep_name(mission, message);
    return (kept != NO_NAME && VEC_PUSH(mission->warnings, kept)) || FAIL_MEMORY(error);
}

const char *sortie_mission_warning(const sortie_mission *mission, int index) {
    return mission && index >= 0 && index < mission->warnings.count ? mission->names.at + mission->warnings.at[index]
                                                                    : NULL;
}

static bool set_name(sortie_mission *mission, sortie_kind kind, mission_point *added, const char *name) {
    char number[24];
    if (!name && kind != SORTIE_PRIZE && !mission->map->kind->names_places) return true;
    if (!name) *format_whole(number, 1 + (kind == SORTIE_PRIZE ? mission->points[kind].count : added->x)) = '\0';
    return (added->name = mission_keep_name(mission, name ? name : number)) != NO_NAME;
}

bool mission_add_point(sortie_mission *mission, point_list *list, sortie_kind kind, const sortie_point *point,
                       sortie_error *error) {
    const sortie_map *map = mission->map;
    if (!map || !map->width) return FAIL(error, "the mission has no map; fill one and reset the mission onto it");
    int count = list->count, x, y;
    if (kind == SORTIE_START && count) return FAIL(error, "there is a second start; keep one");
    if (kind == SORTIE_PRIZE && count == SORTIE_MAX_POINTS)
        return FAIL(error, "there are more prizes than the limit of %d points", SORTIE_MAX_POINTS);
    if (!map_locate(map, point->at, &x, &y) || !(map_is_floor(map, x, y) || (kind == SORTIE_PRIZE && point->done)))
        return refuse_position(map, kind, point, error);
    if (point->has_yaw && !isfinite(point->yaw)) return FAIL(error, "yaw must be a number of radians");
    if (!VEC_RESERVE(*list, count + 1)) return FAIL_MEMORY(error);

    mission_point *added = &list->at[count];
    *added =
        (mission_point){map_place(map, x, y), x, y, NO_NAME, NO_NAME, .yaw = point->yaw, .has_yaw = point->has_yaw};
    if ((kind == SORTIE_START || kind == SORTIE_PRIZE) && !set_worth(added, point, error)) return false;
    added->is_done = kind == SORTIE_PRIZE && point->done;
    if (!set_name(mission, kind, added, point->name)) return FAIL_MEMORY(error);
    list->count++;
    return true;
}

bool sortie_mission_add(sortie_mission *mission, sortie_kind kind, const sortie_point *point, sortie_error *error) {
    if (!GIVEN(mission, error) || !GIVEN(point, error)) return false;
    if ((unsigned)kind >= POINT_KINDS) return FAIL(error, "a point is a start, a prize, a charger or a goal");
    return mission_add_point(mission, &mission->points[kind], kind, point, error);
}

int mission_point_on(const sortie_mission *mission, sortie_kind kind, int cell) {
    for (int i = 0; i < mission->points[kind].count; i++)
        if (mission->points[kind].at[i].cell == cell) return i;
    return -1;
}

const sortie_map *sortie_mission_map(const sortie_mission *mission) {
    return mission ? mission->map : NULL;
}

sortie_rules sortie_mission_rules(const sortie_mission *mission) {
    return mission ? mission->rules : sortie_default_rules();
}

int sortie_mission_count(const sortie_mission *mission, sortie_kind kind) {
    return mission && (unsigned)kind < ALL_KINDS ? mission->points[kind].count : 0;
}

sortie_point sortie_mission_point(const sortie_mission *mission, sortie_kind kind, int index) {
    if (index < 0 || index >= sortie_mission_count(mission, kind)) return (sortie_point){0};
    const mission_point *point = &mission->points[kind].at[index];
    return (sortie_point){.name = mission_name(mission, point),
                          .at = sortie_map_centre(mission->map, point->x, point->y),
                          .value = (double)point->value / VALUE_SCALE,
                          .service = point->service,
                          .required = point->required,
                          .has_yaw = point->has_yaw,
                          .yaw = point->yaw,
                          .done = point->is_done};
}
