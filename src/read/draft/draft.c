#include "read/draft/draft.h"

#include "base/numbers.h"
#include "read/draft/charging.h"
#include "read/draft/doors.h"
#include "read/draft/order.h"
#include "read/draft/skills.h"
#include "read/draft/snap.h"
#include "view/inventory.h"

#include <math.h>
#include <string.h>

void draft_begin(mission_draft *draft, sortie_mission *mission, place where, sortie_error *error) {
    draft->mission = mission;
    draft->where = where;
    draft->error = error;
    draft->map = NULL;
    draft->is_isometric = false;
    draft->place_names = NULL;
    draft->rules = sortie_default_rules();
    draft->has_prizes_at_spare_places = false;
    draft->further_rules.count = 0;
    draft->curve = (draft_curve){0};
    draft->unit_of_times = NULL;
    draft->time_style = SORTIE_PLAIN_TIMES;
    draft->clock = (draft_clock){0};
    draft->snap = 0;
    draft->skills = NULL;
    draft->prize_defaults = (sortie_point){0};
    draft->fleet_size = draft->vehicles.count = 0;
    draft->landmarks.count = draft->floors.count = 0;
    for (int kind = 0; kind < DRAFT_KINDS; kind++) draft->listed[kind].count = 0;
    for (int kind = 0; kind < COUNT_OF(draft->points); kind++) draft->points[kind].count = 0;
}

void draft_free(mission_draft *draft) {
    for (int kind = 0; kind < COUNT_OF(draft->points); kind++) VEC_FREE(draft->points[kind]);
    VEC_FREE(draft->vehicles);
    for (int kind = 0; kind < DRAFT_KINDS; kind++) VEC_FREE(draft->listed[kind]);
    VEC_FREE(draft->landmarks);
    VEC_FREE(draft->floors);
    VEC_FREE(draft->further_rules);
    VEC_FREE(draft->files_read);
    inventory_destroy(draft->inventory);
}

bool draft_spend_on_map(const mission_draft *draft, const sortie_map *map) {
    sortie_map_info size = sortie_map_describe(map);
    return draft_spend(draft, (int64_t)CELL_WORK * size.width * size.height);
}

bool draft_load(mission_draft *draft, const char *path, bool is_text, place named_at, slice *bytes) {
    return load_file(path, is_text, named_at, &draft->files_read, draft->timer, draft->pool, bytes, draft->error);
}

bool draft_add_rule(mission_draft *draft, sortie_rule rule, double value, place where) {
    return VEC_PUSH(draft->further_rules, (draft_rule){rule, value, where}) || FAIL_MEMORY(draft->error);
}

const draft_rule *draft_find_rule(const mission_draft *draft, sortie_rule rule, int first) {
    for (int i = draft->further_rules.count; i-- > first;)
        if (draft->further_rules.at[i].rule == rule) return &draft->further_rules.at[i];
    return NULL;
}

bool draft_add(mission_draft *draft, sortie_kind kind, sortie_point point, place where) {
    return VEC_PUSH(draft->points[kind], (draft_point){point, where, .has_position = true}) ||
           FAIL_MEMORY(draft->error);
}

bool draft_adopt(mission_draft *draft) {
    draft->map = sortie_mission_map(draft->mission);
    draft->rules = sortie_mission_rules(draft->mission);
    FOR_EACH_KIND_OF_POINT (kind)
        for (int i = 0; i < sortie_mission_count(draft->mission, *kind); i++) {
            sortie_point point = sortie_mission_point(draft->mission, *kind, i);
            if (point.name && !(point.name = arena_copy(draft->pool, slice_of(point.name))))
                return FAIL_MEMORY(draft->error);
            if (!draft_add(draft, *kind, point, draft->where)) return false;
        }
    return true;
}

static void warn_of_fault(const mission_draft *draft, sortie_error fault, place where) {
    error_locate(&fault, where);
    if (draft->options->warn) draft->options->warn(&fault, draft->options->context);
}

static bool fail_with(mission_draft *draft, const sortie_error *fault, place where) {
    error_set(draft->error, fault->code, "%s", fault->message);
    error_blame(draft->error, fault->rules[0], fault->rules[1]);
    return LOCATED(false, draft->error, where);
}

bool draft_report(mission_draft *draft, const sortie_error *fault, place where) {
    if (!draft->options->for_inspection || fault->code != SORTIE_BAD_INPUT) return fail_with(draft, fault, where);
    warn_of_fault(draft, *fault, where);
    return true;
}

bool check_cell(const sortie_map *map, sortie_position at, sortie_error *error) {
    return sortie_map_describe(map).has_frame || (at.x == floor(at.x) && at.y == floor(at.y)) ||
           FAIL(error, "[%g, %g] is not a cell; on this map a position is two whole numbers", at.x, at.y);
}

void suggest_snap(sortie_error *fault) {
    size_t used = strlen(fault->message);
    format_text(fault->message + used, sizeof fault->message - used, "; move it, or let `snap` move it");
}

void name_vehicle(sortie_error *fault, const draft_vehicle *vehicle) {
    if (!fault) return;
    sortie_error bare = *fault;
    format_text(fault->message, sizeof fault->message, "vehicle %.100s: %s", vehicle->rules.name, bare.message);
}

/* The points that the mission would not take. */
typedef struct {
    int count;
    sortie_error first;
    place where;
} refusals;

/* Only so many are told where the nearest floor is, since finding it may take a search of the whole map. */
static bool add_point(mission_draft *draft, sortie_kind kind, const draft_point *entry, int refused,
                      sortie_error *fault) {
    enum { MOST_EXPLAINED = 50 };
    const sortie_point *point = &entry->point;
    if (!check_cell(draft->map, point->at, fault)) return false;
    if (refused >= MOST_EXPLAINED && !is_walkable(draft->map, point->at))
        return FAIL(fault, "%.200s at [%s, %s] is not walkable", point->name ? point->name : "the point",
                    SHORT(point->at.x), SHORT(point->at.y));
    if (kind == SORTIE_REFILL
            ? sortie_mission_add_refill(draft->mission, point, entry->has_adds ? entry->adds : INFINITY, fault)
            : sortie_mission_add(draft->mission, kind, point, fault))
        return true;
    if (!is_walkable(draft->map, point->at)) suggest_snap(fault);
    return false;
}

/* Gives the prize that was added last what a sortie_point has no room for. */
static bool finish_prize(mission_draft *draft, const draft_point *entry) {
    int prize = sortie_mission_count(draft->mission, SORTIE_PRIZE) - 1;
    sortie_window windows[SORTIE_MAX_WINDOWS];
    windows[0] = (sortie_window){entry->has_open ? entry->window.open : -INFINITY,
                                 entry->has_close ? entry->window.close : INFINITY};
    for (int i = 0; i < entry->further_window_count; i++) windows[1 + i] = entry->further_windows[i];
    const char *key = entry->key ? entry->key : entry->symbol;
    return LOCATED(
        sortie_mission_set_windows(draft->mission, prize, windows, 1 + entry->further_window_count, draft->error) &&
            (!key || sortie_mission_set_key(draft->mission, prize, key, draft->error)),
        draft->error, entry->where);
}

/* Whether `fallback` does without the point. */
static bool is_skipped(const mission_draft *draft, sortie_kind kind, const draft_point *entry) {
    int x, y;
    if (entry->point.done && sortie_map_locate(draft->map, entry->point.at, &x, &y)) return false;
    return (kind == SORTIE_PRIZE || kind == SORTIE_CHARGER) &&
           sortie_mission_get(draft->mission, SORTIE_FALLBACK) != 0 && !is_walkable(draft->map, entry->point.at) &&
           check_cell(draft->map, entry->point.at, NULL);
}

static bool skip_point(const mission_draft *draft, sortie_kind kind, const draft_point *entry) {
    const sortie_point *point = &entry->point;
    bool is_required = kind == SORTIE_PRIZE && point->required && !point->done;
    warn_at(draft->options, entry->where, "%s%s%.200s at [%s, %s] is not walkable, and is skipped%s",
            kind == SORTIE_PRIZE ? "prize" : "charger", point->name ? " " : "", point->name ? point->name : "",
            SHORT(point->at.x), SHORT(point->at.y), is_required ? ", though it is required" : "");
    return !is_required || sortie_mission_add_misplaced(draft->mission, point->name, draft->error);
}

static bool is_misplaced(const mission_draft *draft, const draft_point *entry) {
    return !is_walkable(draft->map, entry->point.at) || !check_cell(draft->map, entry->point.at, NULL);
}

static bool add_points(mission_draft *draft) {
    refusals refused;
    refused.count = 0;
    FOR_EACH_KIND (kind, KINDS_OF_DRAFT)
        for (int i = 0; i < draft->points[*kind].count; i++) {
            draft_point *entry = &draft->points[*kind].at[i];
            sortie_error fault;
            entry->added_as = SORTIE_MISPLACED;
            if (!draft_spend(draft, VALUE_WORK)) return false;
            if (is_skipped(draft, *kind, entry)) {
                if (!skip_point(draft, *kind, entry)) return false;
                continue;
            }
            if (add_point(draft, *kind, entry, refused.count, &fault)) {
                entry->added_as = sortie_mission_count(draft->mission, *kind) - 1;
                if (*kind == SORTIE_PRIZE && !finish_prize(draft, entry)) return false;
                if (*kind == SORTIE_CHARGER && !charging_finish_charger(draft, entry)) return false;
                continue;
            }
            if (!is_misplaced(draft, entry)) return fail_with(draft, &fault, entry->where);
            if (!draft_spend_on_map(draft, draft->map)) return false; /* the fault names the nearest floor */
            if (refused.count++ || draft->options->for_inspection) warn_of_fault(draft, fault, entry->where);
            else refused.first = fault, refused.where = entry->where;
        }
    if (!refused.count || draft->options->for_inspection) return true;
    if (refused.count == 1) return fail_with(draft, &refused.first, refused.where);
    return FAIL_AT(draft->error, refused.where, "%s (the first of %d misplaced points)", refused.first.message,
                   refused.count);
}

/* The first of a vehicle's own points that is not on the floor, or NULL. */
static const draft_point *find_misplaced(const mission_draft *draft, const draft_vehicle *vehicle) {
    for (int i = vehicle->start < 0 ? 0 : -1; i < vehicle->rules.goal_count; i++) {
        const draft_point *entry = i < 0 ? &draft->points[OWN_STARTS].at[vehicle->start]
                                         : &draft->points[OWN_GOALS].at[vehicle->first_goal + i];
        if (is_misplaced(draft, entry)) return entry;
    }
    return NULL;
}

/* Gives the vehicle that was added last what a sortie_vehicle has no room for. */
static bool finish_vehicle(mission_draft *draft, const draft_vehicle *vehicle) {
    int index = sortie_mission_vehicle_count(draft->mission) - 1;
    bool is_set = skills_give(vehicle->keys.of[KEY_SKILLS], index, draft);
    for (int i = 0; is_set && i < vehicle->further_rule_count; i++) {
        draft_rule own = vehicle->further_rules[i];
        is_set = LOCATED(sortie_mission_set_own(draft->mission, index, own.rule, own.value, draft->error), draft->error,
                         own.where);
    }
    if (!is_set) name_vehicle(draft->error, vehicle);
    return is_set;
}

static bool add_vehicle(mission_draft *draft, const draft_vehicle *vehicle) {
    sortie_vehicle whole = vehicle->rules;
    sortie_point *goals = TAKE(draft->pool, sortie_point, whole.goal_count + 1);
    if (!goals) return FAIL_MEMORY(draft->error);
    for (int i = 0; i < whole.goal_count; i++) goals[i] = draft->points[OWN_GOALS].at[vehicle->first_goal + i].point;
    whole.goals = goals;
    whole.curve = vehicle->curve.curve;
    whole.start = vehicle->start < 0 ? NULL : &draft->points[OWN_STARTS].at[vehicle->start].point;
    const draft_point *misplaced = find_misplaced(draft, vehicle);
    sortie_error fault;
    bool are_cells = !misplaced || check_cell(draft->map, misplaced->point.at, &fault);
    if (are_cells && sortie_mission_add_vehicle(draft->mission, &whole, &fault)) return finish_vehicle(draft, vehicle);
    if (!misplaced) return fail_with(draft, &fault, vehicle->where);
    if (!draft_spend_on_map(draft, draft->map)) return false;
    if (are_cells) suggest_snap(&fault);
    name_vehicle(&fault, vehicle);
    return draft_report(draft, &fault, misplaced->where);
}

static bool add_vehicles(mission_draft *draft) {
    if (draft->fleet_size == ANY_FLEET)
        return LOCATED(sortie_mission_use_any_fleet(draft->mission, draft->error), draft->error, draft->where);
    for (int i = 0; i < draft->vehicles.count; i++)
        if (!add_vehicle(draft, &draft->vehicles.at[i])) return false;
    return true;
}

/* A map with no point at all may be inspected as it is. */
static bool validate(mission_draft *draft) {
    sortie_error fault;
    if (sortie_mission_validate(draft->mission, &fault)) return true;
    if (!draft->options->for_inspection || sortie_mission_count(draft->mission, SORTIE_START))
        return fail_with(draft, &fault, draft->where);
    bool has_points = false;
    for (int kind = 0; kind < COUNT_OF(draft->points); kind++) has_points |= draft->points[kind].count > 0;
    return !has_points || draft->points[SORTIE_START].count || draft_report(draft, &fault, draft->where);
}

bool draft_commit(mission_draft *draft) {
    sortie_mission_reset(draft->mission, draft->map);
    if (!LOCATED(sortie_mission_set_rules(draft->mission, &draft->rules, draft->error), draft->error, draft->where))
        return false;
    for (int i = 0; i < draft->further_rules.count; i++) {
        draft_rule given = draft->further_rules.at[i];
        if (!LOCATED(sortie_mission_set(draft->mission, given.rule, given.value, draft->error), draft->error,
                     given.where))
            return false;
    }
    if (!charging_check_curves(draft)) return false;
    if (sortie_map_describe(draft->map).has_frame) draft->time_style = MAX(draft->time_style, SORTIE_SECONDS);
    return sortie_mission_set(draft->mission, SORTIE_TIME_STYLE, draft->time_style, draft->error) &&
           sortie_mission_set_curve(draft->mission, &draft->curve.curve, draft->error) && snap_points(draft) &&
           charging_join_chargers(draft) && doors_share_keys(draft) && add_points(draft) && doors_commit(draft) &&
           skills_give(draft->skills, SORTIE_EVERY_VEHICLE, draft) && add_vehicles(draft) &&
           skills_commit_needs(draft) && order_commit(draft) && validate(draft);
}

bool draft_check_fleet_size(double size, place where, sortie_error *error) {
    if (size > SORTIE_MAX_VEHICLES)
        return FAIL_AT(error, where, "there are more vehicles than the limit of %d", SORTIE_MAX_VEHICLES);
    return (size >= 1 && size == floor(size)) ||
           FAIL_AT(error, where, "there are %g vehicles; it must be a whole number from 1 to %d", size,
                   SORTIE_MAX_VEHICLES);
}
