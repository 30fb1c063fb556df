#include "problem/reach.h"

#include "problem/level.h"

#include <math.h>
#include <string.h>

static const double MOST_SHARE = 0.1, SURE_SECONDS = 0.01; /* of the time left, or at least, for each costly step */

/* Of reading one leg of a row. */
static int64_t row_work(const tour_problem *problem) {
    return problem->on_demand ? 8 : 2;
}

static double seconds_to_spare(const meter *account) {
    return fmax(MOST_SHARE * meter_left(account), SURE_SECONDS);
}

/* The legs at a node, by node; NEVER for those longer than `most`. */
static void list_legs(const tour_problem *problem, int node, direction way, ticks most, ticks *times) {
    for (int other = 0; other < tour_nodes(problem); other++) {
        ticks leg = tour_leg_at(problem, node, way, other);
        times[other] = leg <= most ? leg : NEVER;
    }
}

enum { BY_CHARGERS = 1, BY_PRIZES = 2, FOR_DRAIN = 4 };

/* Dijkstra's algorithm. Lowers the `times` from some place, or inward to it, by way of other nodes, on legs that a full
 * battery can make. */
static bool spread(const tour_problem *problem, direction way, unsigned by_way_of, ticks *times, bool *done,
                   meter *account) {
    int nodes = tour_nodes(problem), first = by_way_of & BY_PRIZES ? 0 : problem->first_charger;
    int end = by_way_of & BY_CHARGERS ? nodes : problem->prizes;
    memset(done, 0, nodes);
    memset(done + problem->prizes, true, problem->first_charger - problem->prizes);
    for (;;) {
        int nearest = -1;
        ticks least = NEVER;
        for (int node = first; node < end; node++)
            if (times[node] < least && !done[node]) nearest = node, least = times[node];
        if (nearest < 0) return true;
        done[nearest] = true;
        ticks leaving = least + (by_way_of & FOR_DRAIN ? problem->drain : problem->service)[nearest],
              range = problem->vehicle.range;
        for (int node = 0; node < nodes; node++) {
            ticks leg = tour_leg_at(problem, nearest, way, node);
            if (leaving + leg < times[node] && leg <= range) times[node] = leaving + leg;
        }
        if (!meter_spend(account, row_work(problem) * nodes)) return false;
    }
}

bool tour_times_by_chargers(const tour_problem *problem, int node, direction way, ticks most, ticks *times, bool *done,
                            meter *account) {
    list_legs(problem, node, way, most, times);
    return spread(problem, way, BY_CHARGERS, times, done, account);
}

/* The same, and by way of prizes too where that may be quicker. */
static bool find_times(const tour_problem *problem, int from, direction way, ticks range, ticks *times, bool *done,
                       meter *account) {
    list_legs(problem, from, way, range, times);
    return spread(problem, way, BY_CHARGERS | (tour_has(problem, TRAIT_SHORTCUTS) ? BY_PRIZES : 0), times, done,
                  account);
}

static void find_drains_without_charging(const tour_problem *problem, tour_reach *reach) {
    for (int node = 0; node < tour_nodes(problem); node++) {
        reach->drain_in[node] = rules_begin(problem).drain + tour_least_leg(problem, tour_start(problem), node);
        reach->drain_out[node] = tour_leg_at(problem, tour_end(problem), INWARD, node) + problem->vehicle.end_spare;
    }
}

static bool find_drains(const tour_problem *problem, tour_reach *reach, bool *done, meter *account) {
    int nodes = tour_nodes(problem);
    find_drains_without_charging(problem, reach);
    for (int charger = problem->first_charger; charger < nodes; charger++) {
        if (!tour_may_use(problem, reach, charger)) continue;
        for (int node = 0; node < nodes; node++) {
            ticks from = tour_leg_at(problem, charger, OUTWARD, node), to = tour_leg_at(problem, charger, INWARD, node);
            reach->drain_in[node] = MIN(reach->drain_in[node], from);
            reach->drain_out[node] = MIN(reach->drain_out[node], to);
        }
        if (!meter_spend(account, 2 * row_work(problem) * nodes)) return false;
    }
    return !tour_has(problem, TRAIT_SHORTCUTS) ||
           (spread(problem, OUTWARD, BY_PRIZES | FOR_DRAIN, reach->drain_in, done, account) &&
            spread(problem, INWARD, BY_PRIZES | FOR_DRAIN, reach->drain_out, done, account));
}

static bool find_bounds(const tour_problem *problem, tour_reach *reach, bool *done, meter *account) {
    return find_times(problem, tour_start(problem), OUTWARD, MAX(problem->vehicle.first_range, 0), reach->from_start,
                      done, account) &&
           find_times(problem, tour_end(problem), INWARD, problem->vehicle.range, reach->to_end, done, account) &&
           (!tour_has(problem, TRAIT_BATTERY) || find_drains(problem, reach, done, account));
}

static double seconds_to_find_bounds(const tour_problem *problem) {
    int kinds = 0, rows = problem->chargers + (tour_has(problem, TRAIT_SHORTCUTS) ? problem->prizes : 0);
    for (int vehicle = 0; vehicle < problem->vehicles; vehicle++)
        kinds += tour_first_alike(problem, vehicle) == vehicle;
    return 4e-9 * (double)row_work(problem) * kinds * rows * tour_nodes(problem);
}

/* No way between two nodes is quicker. A table may leave out the legs that no battery can make. */
static ticks least_way(const tour_problem *problem, int from, int to) {
    ticks leg = tour_has(problem, TRAIT_SHORTCUTS) ? 0 : tour_least_leg(problem, from, to);
    return leg >= NEVER && tour_has(problem, TRAIT_BATTERY) ? MAX(problem->vehicle.range, 0) : leg;
}

/* By node and direction, the leg to the nearest charger or from it. */
typedef ticks charger_legs[2];

static bool find_charger_legs(const tour_problem *problem, charger_legs *legs, meter *account) {
    for (int node = 0; node < tour_nodes(problem); node++)
        for (direction way = OUTWARD; way <= INWARD; way++) {
            ticks least = tour_is_charger(problem, node) ? 0 : NEVER;
            for (int i = 0; problem->on_demand && i < tour_candidates(problem); i++) {
                int other = tour_candidate(problem, node, way, i);
                if (tour_is_charger(problem, other)) least = MIN(least, tour_leg_at(problem, node, way, other));
            }
            int chargers = least == NEVER ? problem->chargers : 0;
            for (int i = 0; i < chargers; i++)
                least = MIN(least, tour_leg_at(problem, node, way, problem->first_charger + i));
            legs[node][way] = least;
            if (!meter_spend(account, row_work(problem) * (NEAR_PLACES + chargers))) return false;
        }
    return true;
}

/* Weaker than find_bounds, as it follows no way from charger to charger, but it reads only a few legs for each node. */
static void find_quick_bounds(const tour_problem *problem, tour_reach *reach, charger_legs *legs) {
    bool has_drains = tour_has(problem, TRAIT_BATTERY) && !tour_has(problem, TRAIT_SHORTCUTS);
    if (has_drains) find_drains_without_charging(problem, reach);
    for (int node = 0; node < tour_nodes(problem); node++) {
        reach->from_start[node] = least_way(problem, tour_start(problem), node);
        reach->to_end[node] = least_way(problem, node, tour_end(problem));
        reach->drain_in[node] = MIN(reach->drain_in[node], legs[node][INWARD]);
        reach->drain_out[node] = MIN(reach->drain_out[node], legs[node][OUTWARD]);
    }
}

static bool is_in_reach(const tour_problem *problem, const tour_reach *reach, int node) {
    ticks time = reach->from_start[node] + problem->service[node] + reach->to_end[node];
    return rules_in_time(problem, time) && reach->from_start[node] <= tour_window_at(problem, node).close &&
           reach->drain_in[node] + problem->drain[node] + reach->drain_out[node] <= problem->vehicle.range;
}

static bool may_precede(const tour_problem *problem, const tour_reach *reach, int first, int second) {
    return reach->from_start[first] + problem->service[first] + least_way(problem, first, second) <=
           problem->window[second].close;
}

/* Looks, for a while, for two required prizes of which neither can come before the other. */
static void find_clash(const tour_problem *problem, tour_reach *reach, meter *account) {
    meter own = meter_slice(account, seconds_to_spare(account));
    for (int a = 0; a < problem->prizes && reach->culprit < 0; a++) {
        if (!problem->required[a] || problem->window[a].close == NEVER) continue;
        for (int b = 0; b < a && reach->culprit < 0; b++)
            if (problem->required[b] && !may_precede(problem, reach, a, b) && !may_precede(problem, reach, b, a))
                reach->culprit = b, reach->accomplice = a;
        if (!meter_spend(&own, 2 * row_work(problem) * a)) break;
    }
    meter_merge(account, &own);
}

static void shut_doors(const tour_problem *problem, tour_reach *reach) {
    bool is_reached[MOST_LEVEL_NODES];
    mark_word marks[MOST_MARK_WORDS];
    level_explore(problem, is_reached, marks);
    for (int node = 0; node < tour_nodes(problem); node++)
        if (!is_reached[node]) reach->from_start[node] = NEVER;
}

static void make_room(const tour_problem *problem, tour_reach *reach, arena *scratch) {
    int nodes = tour_nodes(problem);
    *reach =
        (tour_reach){.prizes = TAKE(scratch, int, problem->prizes), .culprit = -1, .accomplice = -1, .alone = reach};
    reach->from_start = TAKE(scratch, ticks, nodes);
    reach->to_end = TAKE(scratch, ticks, nodes);
    reach->drain_in = TAKE_ZEROS(scratch, ticks, nodes);
    reach->drain_out = TAKE_ZEROS(scratch, ticks, nodes);
}

/* The ways were measured from the start, as if nothing else held the vehicle back. */
static void heed_clock(const tour_problem *problem, tour_reach *reach) {
    for (int node = 0; node < tour_nodes(problem); node++) {
        ticks *time = &reach->from_start[node];
        *time = MAX(MIN(*time + problem->vehicle.ready, NEVER), problem->window[node].open);
        if (!tour_has_skills_for(problem, node)) *time = NEVER;
    }
    if (problem->vehicle.may_stay) reach->from_start[tour_end(problem)] = 0;
}

/* It settles for the quick bounds if it is given `legs`. */
static bool find_own_reach(const tour_problem *problem, tour_reach *reach, charger_legs *legs, arena *scratch,
                           meter *account) {
    make_room(problem, reach, scratch);
    bool *done = TAKE(scratch, bool, tour_nodes(problem));
    if (scratch->failed) return meter_out_of_memory(account);
    if (legs) find_quick_bounds(problem, reach, legs);
    else if (!find_bounds(problem, reach, done, account)) return false;
    account->work += 8 * row_work(problem) * tour_nodes(problem);

    if (problem->level) shut_doors(problem, reach);
    if (tour_has(problem, TRAIT_WINDOWS | TRAIT_SKILLS | TRAIT_READY)) heed_clock(problem, reach);
    if (!is_in_reach(problem, reach, tour_end(problem))) reach->culprit = tour_end(problem);
    for (int prize = 0; prize < problem->prizes; prize++) {
        if (is_in_reach(problem, reach, prize)) reach->prizes[reach->count++] = prize;
        else if (problem->required[prize] && reach->culprit < 0) reach->culprit = prize;
    }
    if (reach->culprit < 0 && tour_has(problem, TRAIT_WINDOWS)) find_clash(problem, reach, account);
    if (reach->culprit >= 0) reach->count = 0;
    return true;
}

/* Lists the prizes that some vehicle might take, and finds a culprit. `is_listed` is scratch. */
static void gather(const tour_problem *problem, tour_reach *reach, bool *is_listed) {
    memset(is_listed, 0, problem->prizes);
    for (const tour_reach *own = reach->alone; own < reach->alone + problem->vehicles; own++) {
        for (int i = 0; i < own->count; i++) is_listed[own->prizes[i]] = true;
        if (reach->culprit < 0) reach->culprit = own->culprit;
    }
    reach->count = 0;
    for (int prize = 0; prize < problem->prizes; prize++)
        if (is_listed[prize]) reach->prizes[reach->count++] = prize;
        else if (problem->required[prize] && reach->culprit < 0) reach->culprit = prize;
    if (reach->culprit >= 0) reach->count = 0;
}

/* A vehicle cannot take a prize without those before it. Nor may it take those if that one is required. */
static void drop_kin_of(const tour_problem *problem, tour_reach *own, int *dropped, int count) {
    while (count) {
        int prize = dropped[--count];
        for (direction way = OUTWARD; way <= (problem->required[prize] ? INWARD : OUTWARD); way++)
            FOR_EACH_KIN (other, problem, prize, way)
                if (own->from_start[*other] < NEVER) own->from_start[dropped[count++] = *other] = NEVER;
    }
}

static void heed_order(const tour_problem *problem, tour_reach *own, int *dropped) {
    int count = 0, kept = 0;
    for (int prize = 0, listed = 0; prize < problem->prizes; prize++) {
        bool is_possible = listed < own->count && own->prizes[listed] == prize;
        listed += is_possible;
        FOR_EACH_KIN (earlier, problem, prize, INWARD) is_possible &= *earlier != prize;
        if (!is_possible) own->from_start[dropped[count++] = prize] = NEVER;
    }
    drop_kin_of(problem, own, dropped, count);
    for (int i = 0; i < own->count; i++)
        if (own->from_start[own->prizes[i]] < NEVER) own->prizes[kept++] = own->prizes[i];
    own->count = kept;
}

static bool find_fleet_reach(const tour_problem *problem, tour_reach *reach, charger_legs *legs, arena *scratch,
                             meter *account) {
    make_room(problem, reach, scratch);
    tour_reach *alone = reach->alone = TAKE(scratch, tour_reach, problem->vehicles);
    if (scratch->failed) return meter_out_of_memory(account);
    for (int node = 0; node < tour_nodes(problem); node++) reach->from_start[node] = reach->to_end[node] = NEVER;
    for (int vehicle = 0; vehicle < problem->vehicles; vehicle++) {
        int alike = tour_first_alike(problem, vehicle);
        if (alike < vehicle) alone[vehicle] = alone[alike];
        else if (!find_own_reach(&problem->alone[vehicle], &alone[vehicle], legs, scratch, account)) return false;
        for (int node = 0; alike == vehicle && node < tour_nodes(&problem->alone[vehicle]); node++) {
            reach->from_start[node] = MIN(reach->from_start[node], alone[vehicle].from_start[node]);
            reach->to_end[node] = MIN(reach->to_end[node], alone[vehicle].to_end[node]);
        }
    }
    return true;
}

bool tour_find_reach(const tour_problem *problem, tour_reach *reach, arena *scratch, meter *account) {
    charger_legs *legs = NULL;
    if (seconds_to_find_bounds(problem) > seconds_to_spare(account)) {
        if (!(legs = TAKE(scratch, charger_legs, tour_nodes(problem)))) return meter_out_of_memory(account);
        if (!find_charger_legs(problem, legs, account)) return false;
    }
    if (!(tour_has(problem, TRAIT_FLEET) ? find_fleet_reach : find_own_reach)(problem, reach, legs, scratch, account))
        return false;
    if (!tour_has(problem, TRAIT_FLEET | TRAIT_ORDER)) return true;
    bool *is_listed = TAKE(scratch, bool, problem->prizes);
    int *dropped = TAKE(scratch, int, problem->prizes);
    if (scratch->failed) return meter_out_of_memory(account);
    gather(problem, reach, is_listed);
    if (reach->culprit >= 0 || !tour_has(problem, TRAIT_ORDER)) return true;
    for (int vehicle = 0; vehicle < problem->vehicles; vehicle++) {
        int alike = tour_first_alike(problem, vehicle);
        if (alike < vehicle) reach->alone[vehicle] = reach->alone[alike];
        else heed_order(problem, &reach->alone[vehicle], dropped);
    }
    gather(problem, reach, is_listed);
    return true;
}
