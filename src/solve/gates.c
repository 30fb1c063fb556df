#include "solve/gates.h"

#include "base/format.h"
#include "base/position_text.h"
#include "solve/locks.h"

static int first_door(const compiled_mission *compiled) {
    return compiled->problem.first_charger + compiled->chargers;
}

static int first_refill(const compiled_mission *compiled) {
    return first_door(compiled) - mission_refills(compiled->team.vehicles);
}

/* Of the gates on one cell, the door comes first, then the refill, and then whatever else lies there. */
void gates_guard(const compiled_mission *compiled, const table_query *query) {
    for (int gate = first_refill(compiled); gate < query->rows; gate++)
        for (int behind = 0; behind < query->count; behind++) {
            bool is_refill = behind >= first_refill(compiled) && behind < first_door(compiled);
            if (query->cells[behind] != query->cells[gate] || behind == gate ||
                (behind >= first_door(compiled) && behind < query->rows))
                continue;
            for (int from = 0; from < query->rows; from++)
                if (query->cells[from] != query->cells[gate]) table_row(query, from)[behind] = NEVER;
            for (int to = 0; is_refill && to < query->count; to++)
                if (to != behind && to != gate) table_row(query, gate)[to] = NEVER;
        }
}

static void number_marks(const compiled_mission *compiled, tour_level *level, int *mark_of, ticks *adds) {
    const sortie_mission *mission = compiled->team.vehicles;
    for (int node = 0; node < level->first_refill; node++) mark_of[node] = node < level->locks.prizes ? node : -1;
    for (int i = 0; i < mission_refills(mission); i++) {
        mark_of[level->first_refill + i] = locks_mark(&level->locks, level->locks.doors + i);
        adds[level->first_refill + i] = units_refill(&compiled->scale, mission, i);
    }
    for (int door = 0, node = level->first_door; door < mission->doors.count; door++)
        for (int i = 0; i < mission->doors.at[door].cell_count; i++) mark_of[node++] = locks_mark(&level->locks, door);
    level->mark_of = mark_of;
    level->adds = adds;
}

bool gates_compile(compiled_mission *compiled, table_query *query, arena *pool, meter *account) {
    tour_problem *problem = &compiled->problem;
    size_t entries = (size_t)query->rows * query->count;
    tour_level *level = TAKE(pool, tour_level, 1);
    ticks *open = TAKE(pool, ticks, entries), *adds = TAKE_ZEROS(pool, ticks, query->rows);
    int *mark_of = TAKE(pool, int, query->rows);
    level_locks locks;
    if (!locks_compile(compiled->team.vehicles, compiled->prize_of, problem->prizes,
                       mission_refills(compiled->team.vehicles), &locks, pool))
        return meter_out_of_memory(account);
    *level = (tour_level){locks,
                          first_refill(compiled),
                          first_door(compiled),
                          query->rows,
                          compiled->start_refill < 0 ? -1 : first_refill(compiled) + compiled->start_refill,
                          .legs = query->times};
    number_marks(compiled, level, mark_of, adds);
    problem->traits |= TRAIT_LEVEL;
    problem->level = level;
    problem->vehicle = (tour_vehicle){compiled->vehicles->start, compiled->vehicles->start + 1};
    problem->legs[OUTWARD] = problem->legs[INWARD] = query->times = memcpy(open, query->times, entries * sizeof *open);
    return level_open_gates(open, query->rows, query->count, level->first_refill, account) &&
           level_find_edges(problem, level, pool, account);
}

/* Of the doors that stay shut and that a route can stand before, the one nearest to a node; -1 if there is none. */
static int find_shut_door(const tour_problem *problem, const bool *is_reached, int node) {
    const tour_level *level = problem->level;
    int nearest = -1;
    ticks least = NEVER;
    for (int door = level->first_door; door < level->nodes; door++)
        for (int from = 0; !is_reached[door] && from < level->nodes; from++)
            if (is_reached[from] && from != tour_end(problem) && level_leg(problem, from, door) < NEVER &&
                tour_least_leg(problem, door, node) < least)
                least = tour_least_leg(problem, nearest = door, node);
    return nearest;
}

static void blame_door(const compiled_mission *compiled, int node, const mark_word *marks, char *message, size_t size) {
    const sortie_map *map = compiled->team.vehicles->map;
    const tour_problem *problem = &compiled->problem;
    const level_locks *locks = &problem->level->locks;
    int index = level_door(problem->level, node), held = locks_held(locks, marks, locks->locks[index].key),
        cell = problem->places[node];
    sortie_door door = sortie_mission_door(compiled->team.vehicles, index);
    sortie_position at = map_position(map, cell);
    int used = format_text(message, size, " The door%s%.60s at %s stays shut: it needs ", door.name ? " " : "",
                           door.name ? door.name : "", POSITION(map, at));
    if (door.count == 1) format_text(message + used, size - used, "the key %.60s, which cannot be had.", door.key);
    else
        format_text(message + used, size - used, "%d of the key %.60s, and only %d can be had.", door.count, door.key,
                    held);
}

/* Names a key of which the doors in reach would spend more than there is. */
static bool blame_spending(const compiled_mission *compiled, const bool *is_reached, const mark_word *marks,
                           char *message, size_t size) {
    const tour_level *level = compiled->problem.level;
    int wanted[SORTIE_MAX_LEVEL_POINTS] = {0};
    for (int node = level->first_door, counted = -1; node < level->nodes; node++) {
        const lock *door = &level->locks.locks[level_door(level, node)];
        if (!is_reached[node] || !door->spends || level_door(level, node) == counted) continue;
        counted = level_door(level, node);
        int held = locks_held(&level->locks, marks, door->key);
        if ((wanted[door->key] += door->count) <= held) continue;
        format_text(message, size, " Doors use the key %.60s up, and with only %d of it not all of them can be opened.",
                    sortie_mission_door(compiled->team.vehicles, counted).key, held);
        return true;
    }
    return false;
}

void gates_blame(const compiled_mission *compiled, int culprit, char *message, size_t size) {
    const tour_problem *problem = &compiled->problem;
    if (!problem->level || !problem->level->locks.doors) return;
    bool is_reached[MOST_LEVEL_NODES];
    mark_word marks[MOST_MARK_WORDS];
    level_explore(problem, is_reached, marks);
    size_t used = strlen(message);
    int door = culprit >= 0 && !is_reached[culprit] ? find_shut_door(problem, is_reached, culprit) : -1;
    if (door >= 0) blame_door(compiled, door, marks, message + used, size - used);
    else if (culprit < 0 && !blame_spending(compiled, is_reached, marks, message + used, size - used) &&
             tour_has(problem, TRAIT_DIRECTED))
        format_text(message + used, size - used, " A key, or a required prize, may lie where there is no way back.");
}
