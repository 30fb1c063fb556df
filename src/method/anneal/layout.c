#include "method/anneal/layout.h"

#include "base/nearest.h"
#include "problem/level.h"

#include <math.h>
#include <string.h>

enum {
    MOST_NEIGHBOURS = 64,
    MOST_DOCKS = 8,
    MOST_TERMINALS = 8, /* among the neighbours of a site */
    FITS_THE_CACHE = 250,
    MOST_COSTS = 40 << 20,
    RECENT_COSTS = 256,
    WORK_ON_DEMAND = 40 /* of finding a cost where there is no table */
};

/* Numbers the prizes along a nearest-neighbour path, so that the costs that one move reads share cache lines. */
static bool order_prizes(search_layout *layout, meter *account) {
    const tour_job *job = layout->job;
    const tour_problem *problem = job->problem;
    int *nodes = memcpy(layout->nodes, job->reach.prizes, layout->prizes * sizeof(int)), *place = layout->site_of;
    for (int node = 0; node < tour_nodes(problem); node++) place[node] = -1;
    for (int i = 0; i < layout->prizes; i++) place[nodes[i]] = i;
    for (int i = 1; i < layout->prizes && layout->prizes > FITS_THE_CACHE; i++) {
        int nearest = i;
        ticks least = NEVER;
        for (int k = 0; k < tour_candidates(problem); k++) {
            int node = tour_candidate(problem, nodes[i - 1], OUTWARD, k);
            ticks leg = place[node] >= i ? tour_least_leg(problem, nodes[i - 1], node) : NEVER;
            if (leg < least) least = leg, nearest = place[node];
        }
        SWAP(int, place[nodes[i]], place[nodes[nearest]]);
        SWAP(int, nodes[i], nodes[nearest]);
        if (!meter_spend(account, 2 * (int64_t)tour_candidates(problem))) return false;
    }
    layout->size = layout->prizes;
    return true;
}

static void list_sites(search_layout *layout) {
    const tour_job *job = layout->job;
    const tour_problem *problem = job->problem;
    int optional = 0;

    for (int v = 0; v < layout->vehicles; v++) {
        layout->nodes[layout->size++] = tour_start(&problem->alone[v]);
        layout->nodes[layout->size++] = tour_end(&problem->alone[v]);
    }
    for (int node = problem->first_charger; node < tour_nodes(problem); node++)
        if (tour_may_use(problem, &job->reach, node)) layout->nodes[layout->size++] = node;
    for (int site = 0; site < layout->size; site++) {
        int node = layout->nodes[site];
        layout->site_of[node] = site;
        layout->total_value += layout->exact_value[site] = problem->value[node];
        layout->value[site] = (double)problem->value[node];
        if (site < layout->prizes && !problem->required[node]) layout->mean_value += layout->value[site], optional++;
    }
    layout->mean_value /= MAX(optional, 1);
}

/* Chooses the shift, and a budget that is finite but rules out no route. */
static bool choose_scale(search_layout *layout, meter *account) {
    const tour_problem *problem = layout->job->problem;
    ticks longest = problem->on_demand ? problem->on_demand->longest : 0, service = 0;
    bool has_gaps = problem->on_demand != NULL;
    for (int a = 0; a < layout->size; a++) {
        int columns = problem->on_demand ? 0 : layout->is_directed ? layout->size : a;
        for (int b = 0; b < columns; b++) {
            ticks time = tour_least_leg(problem, layout->nodes[a], layout->nodes[b]);
            has_gaps |= time >= NEVER;
            longest = MAX(longest, time < NEVER ? time : 0);
        }
        service += problem->service[layout->nodes[a]];
        if (!meter_spend(account, columns)) return false;
    }
    double pace = 1;
    for (int v = 0; v < layout->vehicles; v++) pace = fmax(pace, problem->alone[v].vehicle.pace);
    layout->has_paces = pace > 1;
    if (pace > 1) longest = (ticks)fmin((double)longest * pace, (double)NEVER);
    double legs = (layout->prizes + 1.0) * (layout->has_battery ? layout->size - layout->first_charger + 1.0 : 1);
    if (problem->level) legs *= 1 + problem->level->locks.doors; /* for the ways round them */
    double busy = (double)service + (double)(longest + 1 + problem->longest_dock_time) * legs, charging = 0;
    for (const tour_problem *alone = problem->alone; alone < problem->alone + layout->vehicles; alone++)
        charging = fmax(charging, problem->slowest_rate *
                                      (busy + (double)rules_begin(alone).drain + (double)problem->last_opening));
    ticks budget =
        MIN(problem->vehicle.budget, (ticks)fmin(busy + charging + (double)problem->last_opening, (double)NEVER));
    while ((has_gaps ? budget : longest) >> layout->shift >= 1 << COST_BITS) layout->shift++;
    layout->budget = budget >> layout->shift;
    layout->gap = (int32_t)MIN(layout->budget + 1, 1 << COST_BITS);
    layout->order_fault = (int32_t)MIN(longest >> layout->shift, layout->gap) + 1;
    layout->range = problem->vehicle.range >> layout->shift;
    return true;
}

/* The pool says if memory ran out. */
static void scale_vehicle(search_layout *layout, int v, arena *pool) {
    const tour_problem *alone = &layout->job->problem->alone[v];
    const tour_vehicle *own = &alone->vehicle;
    int alike = tour_first_alike(layout->job->problem, v), shift = layout->shift;
    ticks *drain = alike == v ? TAKE(pool, ticks, layout->size) : NULL;
    bool *is_barred = alike == v && tour_has(alone, TRAIT_SKILLS | TRAIT_ORDER) ? TAKE(pool, bool, layout->size) : NULL;
    for (int site = 0; drain && site < layout->size; site++) drain[site] = alone->drain[layout->nodes[site]] >> shift;
    for (int site = 0; is_barred && site < layout->size; site++)
        is_barred[site] = site < layout->prizes ? layout->job->reach.alone[v].from_start[layout->nodes[site]] >= NEVER
                                                : !tour_has_skills_for(alone, layout->nodes[site]);
    layout->vehicle[v] = (layout_vehicle){alone,
                                          MIN(own->budget >> shift, layout->budget),
                                          own->range >> shift,
                                          rules_begin(alone).drain >> shift,
                                          own->end_spare >> shift,
                                          own->ready >> shift,
                                          alike == v ? drain : layout->vehicle[alike].drain,
                                          alike == v ? is_barred : layout->vehicle[alike].is_barred};
    layout->window[layout_end(layout, v)].close = layout->vehicle[v].budget;
}

static void scale_sites(search_layout *layout, arena *pool) {
    const tour_problem *problem = layout->job->problem;
    for (int site = 0; site < layout->size; site++) {
        int node = layout->nodes[site];
        bool docks = site >= layout->first_charger && tour_has(problem, TRAIT_CLOCK);
        layout->service[site] =
            (docks ? tour_charger_at(problem->alone, node)->dock_time : problem->service[node]) >> layout->shift;
        if (layout->has_windows)
            layout->window[site] = (tour_window){problem->window[node].open >> layout->shift,
                                                 MIN(problem->window[node].close >> layout->shift, layout->budget)};
    }
    for (int v = 0; v < layout->vehicles; v++) scale_vehicle(layout, v, pool);
    for (int site = layout->first_charger; site < layout->size && tour_has(problem, TRAIT_CURVES); site++)
        layout->surcharge[site] = layout_rate(layout, 0, site) - problem->alone->vehicle.rate;
}

tour_window layout_find_window(const search_layout *layout, int prize, ticks time, direction way) {
    const tour_problem *problem = layout->job->problem;
    const tour_window *first = problem->windows + problem->first_window[layout->nodes[prize]],
                      *last = problem->windows + problem->first_window[layout->nodes[prize] + 1] - 1;
    while (first < last && way == OUTWARD && first->close >> layout->shift < time) first++;
    while (first < last && way == INWARD && last->open >> layout->shift > time) last--;
    const tour_window *chosen = way == OUTWARD ? first : last;
    return (tour_window){chosen->open >> layout->shift, MIN(chosen->close >> layout->shift, layout->budget)};
}

static int32_t cost_in_problem(const search_layout *layout, int from, int to) {
    ticks time = tour_least_leg(layout->job->problem, layout->nodes[from], layout->nodes[to]);
    return time < NEVER ? (int32_t)MIN(time >> layout->shift, 1 << COST_BITS) : layout->gap;
}

int32_t layout_find_cost(const search_layout *layout, int from, int to) {
    _Atomic uint64_t *slot = &layout->recent[(size_t)from * RECENT_COSTS + (unsigned)to % RECENT_COSTS];
    uint64_t entry = atomic_load_explicit(slot, memory_order_relaxed), key = (uint64_t)(1 + to) << 32;
    if ((entry ^ key) >> 32)
        atomic_store_explicit(slot, entry = key | (uint32_t)cost_in_problem(layout, from, to), memory_order_relaxed);
    return (int32_t)(uint32_t)entry;
}

static void find_docks(search_layout *layout, int site) {
    ticks costs[MOST_DOCKS];
    nearest_few docks = {layout->docks + (size_t)site * layout->dock_count, costs, 0, layout->dock_count};
    for (int dock = layout->first_charger; dock < layout->size; dock++)
        nearest_offer(&docks, dock, cost_in_problem(layout, site, dock));
}

/* Fills the gaps of a row; in a symmetric table, those before the diagonal and their mirror images. */
static bool bridge_gaps(search_layout *layout, int site, ticks *by_charger, bool *done, meter *account) {
    const tour_problem *problem = layout->job->problem;
    int32_t *row = layout->costs[OUTWARD] + (size_t)site * layout->size;
    if (!tour_times_by_chargers(problem, layout->nodes[site], OUTWARD, NEVER, by_charger, done, account)) return false;
    for (int other = 0; other < (layout->is_directed ? layout->size : site); other++) {
        int node = layout->nodes[other];
        if (tour_least_leg(problem, layout->nodes[site], node) < NEVER || by_charger[node] >= NEVER) continue;
        row[other] = (int32_t)CLAMP(by_charger[node] >> layout->shift, MIN(layout->range + 1, row[other]), row[other]);
        if (!layout->is_directed) layout->costs[OUTWARD][(size_t)other * layout->size + site] = row[other];
    }
    return true;
}

static void turn_costs(search_layout *layout) {
    for (int to = 0; to < layout->size; to++)
        for (int from = 0; from < layout->size; from++)
            layout->costs[INWARD][(size_t)to * layout->size + from] = layout_cost(layout, from, to);
}

/* The cost of a leg, with a part of any wait and all of any lateness that it must bring (Vidal and others, 2013). */
static ticks closeness(const search_layout *layout, int from, int to, ticks cost) {
    if (!layout->has_windows) return cost;
    tour_window first = layout->window[from], second = layout->window[to];
    ticks taken = layout->service[from] + cost;
    return cost + MAX(second.open - first.close - taken, 0) / 5 + MAX(first.open + taken - second.close, 0);
}

static void offer_neighbour(const search_layout *layout, nearest_few *near, int site, int other) {
    int32_t out = layout_cost_at(layout, site, OUTWARD, other), in = layout_cost_at(layout, site, INWARD, other);
    if (other != site)
        nearest_offer(near, other, MIN(closeness(layout, site, other, out), closeness(layout, other, site, in)));
}

/* The starts and ends of a large fleet must not crowd the prizes out. Where there are too few candidates, a start fills
 * the list up. */
static void find_neighbours(search_layout *layout, int site) {
    const tour_problem *problem = layout->job->problem;
    int sites[MOST_NEIGHBOURS], terminal_sites[MOST_TERMINALS];
    ticks costs[MOST_NEIGHBOURS], terminal_costs[MOST_TERMINALS];
    nearest_few near = {sites, costs, 0, layout->neighbour_count},
                terminals = {terminal_sites, terminal_costs, 0, MOST_TERMINALS};
    for (int i = 0; i < tour_candidates(problem); i++) {
        int other = layout->site_of[tour_candidate(problem, layout->nodes[site], OUTWARD, i)];
        if (other >= 0 && other < layout->prizes) offer_neighbour(layout, &near, site, other);
    }
    for (int i = 0; i < 2 * layout->vehicles; i++)
        offer_neighbour(layout, &terminals, site, layout->prizes + (i + 2 * site) % (2 * layout->vehicles));
    for (int i = 0; i < terminals.count; i++) nearest_offer(&near, terminal_sites[i], terminal_costs[i]);
    for (int i = 0; i < near.room; i++)
        layout->neighbours[(size_t)site * near.room + i] =
            i < near.count ? (neighbour){sites[i], (int32_t)MIN(costs[i], INT32_MAX)}
                           : (neighbour){layout_start(layout, 0), layout->gap};
}

static bool find_all_neighbours(search_layout *layout, meter *account) {
    for (int site = 0; site < layout->size; site++) {
        find_docks(layout, site);
        if (!meter_spend(account, (2 + layout->cost_work) * (int64_t)(layout->size - layout->first_charger)))
            return false;
    }
    for (int site = 0; site < layout->first_charger; site++) {
        find_neighbours(layout, site);
        if (!meter_spend(account,
                         2 * (int64_t)tour_candidates(layout->job->problem) + 100 * (int64_t)layout->neighbour_count))
            return false;
    }
    return true;
}

static bool fill(search_layout *layout, ticks *by_charger, bool *done, meter *account) {
    enum { MOST_BRIDGING_WORK = 1 << 30 };
    double chargers = layout->job->problem->chargers;
    bool bridges = layout->has_battery && (double)layout->size * layout->size * chargers < MOST_BRIDGING_WORK;
    for (int site = 0; site < layout->size; site++) {
        for (int other = 0; other < layout->size; other++)
            layout->costs[OUTWARD][(size_t)site * layout->size + other] = cost_in_problem(layout, site, other);
        if (!meter_spend(account, (layout->job->problem->on_demand ? WORK_ON_DEMAND : 2) * (int64_t)layout->size) ||
            (bridges && !bridge_gaps(layout, site, by_charger, done, account)))
            return false;
    }
    if (layout->is_directed) turn_costs(layout);
    return true;
}

bool layout_build(const tour_job *job, search_layout *layout, meter *account) {
    arena *pool = job->scratch;
    int prizes = job->reach.count, vehicles = job->problem->vehicles, nodes = tour_nodes(job->problem) + 2 * vehicles;
    *layout = (search_layout){
        job,
        prizes,
        prizes + 2 * vehicles,
        .vehicles = vehicles,
        .vehicle = TAKE(pool, layout_vehicle, vehicles),
        .nodes = TAKE(pool, int, nodes),
        .site_of = TAKE(pool, int, nodes),
        .service = TAKE(pool, ticks, nodes),
        .window = TAKE(pool, tour_window, nodes),
        .surcharge = TAKE_ZEROS(pool, double, nodes),
        .value = TAKE(pool, double, nodes),
        .exact_value = TAKE(pool, int64_t, nodes),
        .has_battery = tour_has(job->problem, TRAIT_BATTERY),
        .has_windows = tour_has(job->problem, TRAIT_WINDOWS),
        .has_queues = tour_has(job->problem, TRAIT_QUEUES),
        .has_faults = tour_has(job->problem, TRAIT_BATTERY | TRAIT_WINDOWS | TRAIT_LEVEL | SUMS | JOBS),
        .reopens = tour_has(job->problem, TRAIT_REOPENS),
        .has_order = tour_has(job->problem, TRAIT_ORDER),
        .sums_times = tour_sums_times(job->problem),
        .needs_replay = tour_has(job->problem, TRAIT_PARITY | TRAIT_CLOCK | TRAIT_OWN_LEGS | TRAIT_LEVEL),
        .is_directed = tour_has(job->problem, TRAIT_DIRECTED)};
    ticks *by_charger = TAKE(pool, ticks, nodes);
    bool *done = TAKE(pool, bool, nodes);
    if (pool->failed) return meter_out_of_memory(account);
    if (!order_prizes(layout, account)) return false;
    list_sites(layout);
    layout->neighbour_count =
        MIN(MIN(prizes + MIN(2 * vehicles, MOST_TERMINALS) - 1, MOST_NEIGHBOURS), tour_candidates(job->problem));
    layout->dock_count = MIN(layout->size - layout->first_charger, MOST_DOCKS);
    size_t entries = (size_t)layout->size * layout->size;
    bool has_costs = entries << layout->is_directed <= MOST_COSTS;
    layout->cost_work = has_costs ? 0 : WORK_ON_DEMAND;
    if (has_costs) layout->costs[OUTWARD] = layout->costs[INWARD] = TAKE(pool, int32_t, entries);
    else layout->recent = arena_take_zeros(pool, layout->size, RECENT_COSTS * sizeof *layout->recent);
    if (has_costs && layout->is_directed) layout->costs[INWARD] = TAKE(pool, int32_t, entries);
    layout->neighbours = TAKE(pool, neighbour, (size_t)layout->first_charger * layout->neighbour_count);
    layout->docks = TAKE(pool, int, (size_t)layout->size * layout->dock_count);
    if (pool->failed) return meter_out_of_memory(account);
    if (!choose_scale(layout, account)) return false;
    scale_sites(layout, pool);
    if (pool->failed) return meter_out_of_memory(account);
    return (!has_costs || fill(layout, by_charger, done, account)) && find_all_neighbours(layout, account);
}
