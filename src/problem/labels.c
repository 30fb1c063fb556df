#include "problem/labels.h"

#include "base/nearest.h"
#include "problem/surplus.h"

enum { NEAR_THE_WAY = 4 }; /* chargers */
enum { ARRIVAL_WORK = 20, COMPARISON_WORK = 8, SURPLUS_WORK = 40 };

bool labels_begin(label_pool *pool, const tour_problem *problem, const tour_reach *reach) {
    pool->problem = problem;
    pool->reach = reach;
    pool->labels.count = 0;
    pool->brings_least = false;
    pool->work = 0;
    return VEC_RESIZE(pool->at_charger, problem->chargers) &&
           VEC_PUSH(pool->labels, (label){rules_begin(problem), (int16_t)tour_start(problem), .parent = -1});
}

void labels_free(label_pool *pool) {
    VEC_FREE(pool->labels);
    VEC_FREE(pool->at_charger);
    VEC_FREE(pool->older);
    VEC_FREE(pool->part.visits);
}

/* Whether a visit after a label is legal. */
ALWAYS_INLINE bool follow_by(const label_pool *pool, int source, const visit *step, label *next) {
    const label *from = &pool->labels.at[source];
    label_charge charge = step->only_passes ? ONLY_PASSES : step->brings ? BRINGS_MORE : BRINGS_LEAST;
    *next = (label){from->state, (int16_t)step->node, (uint8_t)charge, false, source, from->travel + step->leg};
    return !from->is_beaten && !rules_visit(pool->problem, &next->state, step);
}

ALWAYS_INLINE visit visit_after(const tour_problem *problem, const label *from, int node) {
    return (visit){node, tour_leg(problem, from->node, node, from->state.time)};
}

ALWAYS_INLINE bool follow(const label_pool *pool, int source, int node, label *next) {
    visit step = visit_after(pool->problem, &pool->labels.at[source], node);
    return follow_by(pool, source, &step, next);
}

/* Of two at one node, with the same prizes. Where travel counts, an earlier label may have come a longer way. */
ALWAYS_INLINE bool dominates(const tour_problem *problem, const label *a, const label *b) {
    return (!tour_has(problem, TRAIT_TRAVEL) || a->travel <= b->travel) &&
           rules_dominates(problem, &a->state, &b->state);
}

/* What labels_extend holds each label to. */
typedef struct {
    ticks most_drain, latest, budget;
    const label_outlook *outlook;
    label *kept;
    int count;
} label_sieve;

ALWAYS_INLINE void sift(const tour_problem *problem, label_sieve *sieve, const label *next) {
    if (next->state.time > sieve->latest || next->travel > sieve->outlook->most_travel ||
        next->state.drain - next->state.room > sieve->most_drain ||
        rules_least_end(problem, &next->state, sieve->outlook->busy, sieve->outlook->spared) > sieve->budget)
        return;
    for (int i = 0; i < sieve->count; i++)
        if (dominates(problem, &sieve->kept[i], next)) return;
    for (int i = sieve->count; i-- > 0;)
        if (dominates(problem, next, &sieve->kept[i])) sieve->kept[i] = sieve->kept[--sieve->count];
    sieve->kept[sieve->count++] = *next;
}

static void sift_later_windows(const label_pool *pool, label_sieve *sieve, int source, int prize) {
    const tour_problem *problem = pool->problem;
    const label *from = &pool->labels.at[source];
    visit step = visit_after(problem, from, prize);
    int first = rules_first_window(problem, &from->state, prize, step.leg);
    for (int window = first + 1; window < rules_windows_end(problem, &from->state, prize, first); window++) {
        label next;
        step.is_booked = true;
        step.booking = problem->windows[window];
        if (!follow_by(pool, source, &step, &next)) continue;
        next.choice = (uint8_t)(1 + window - problem->first_window[prize]);
        sift(problem, sieve, &next);
    }
}

bool labels_extend(label_pool *pool, label_span sources, int node, const label_outlook *outlook) {
    const tour_problem *problem = pool->problem;
    int windows = tour_has(problem, TRAIT_REOPENS) ? problem->first_window[node + 1] - problem->first_window[node] : 1;
    if (!VEC_RESERVE(pool->labels, (size_t)pool->labels.count + (size_t)windows * (sources.end - sources.first)))
        return false;
    label_sieve sieve = {problem->vehicle.range - pool->reach->drain_out[node], MIN(outlook->latest, NEVER - 1),
                         MIN(outlook->budget, NEVER - 1), outlook, pool->labels.at + pool->labels.count};
    for (int source = sources.first; source < sources.end; source++) {
        label next;
        if (follow(pool, source, node, &next)) sift(problem, &sieve, &next);
        if (windows > 1) sift_later_windows(pool, &sieve, source, node);
    }
    pool->labels.count += sieve.count;
    return true;
}

/* An arrival's node is -1 once it is final. */
static void head_for_chargers(label_pool *pool, int source) {
    const tour_problem *problem = pool->problem;
    for (int i = 0; i < problem->chargers; i++) {
        label *best = &pool->at_charger.at[i], next;
        if (best->node >= 0 && follow(pool, source, best->node, &next) && next.state.time < best->state.time &&
            next.state.time + pool->reach->to_end[next.node] <= problem->vehicle.budget)
            *best = next;
    }
}

/* Stairs can be waited for on a charger, which costs no battery. */
static void wait_on_charger(label_pool *pool, int source) {
    label later = pool->labels.at[source];
    later.parent = source;
    if (rules_step(pool->problem, &later.state, later.node, 1)) return;
    pool->labels.at[pool->labels.count++] = later;
    head_for_chargers(pool, pool->labels.count - 1);
}

/* Dijkstra's algorithm among the chargers, each of which leaves the battery full. */
static bool charge_instantly(label_pool *pool, int first, int next, meter *account) {
    const tour_problem *problem = pool->problem;
    int chargers = problem->chargers, end = pool->labels.count;
    if (!VEC_RESERVE(pool->labels, (size_t)end + 2 * (size_t)chargers)) return meter_out_of_memory(account);
    label *arrivals = pool->at_charger.at;
    for (int i = 0; i < chargers; i++)
        arrivals[i] = (label){{NEVER}, (int16_t)(problem->first_charger + i), .parent = -1};
    for (int source = first; source < end; source++) head_for_chargers(pool, source);
    if (!meter_spend(account, 3 * (int64_t)(end - first) * chargers)) return false;

    for (ticks latest = NEVER - 1;;) {
        label *earliest = NULL;
        for (label *arrival = arrivals; chargers && arrival < arrivals + chargers; arrival++)
            if (arrival->node >= 0 && arrival->state.time <= (earliest ? earliest->state.time - 1 : latest))
                earliest = arrival;
        if (!earliest) return true;
        label charged = *earliest;
        int index = pool->labels.count++;
        earliest->node = -1;
        pool->labels.at[index] = charged;
        head_for_chargers(pool, index);
        if (problem->late) wait_on_charger(pool, index);
        /* After the charger nearest to the next node, no later one can arrive there sooner or fuller. */
        if (next >= 0 && tour_least_leg(problem, charged.node, next) <= pool->reach->drain_in[next])
            latest = MIN(latest, charged.state.time + (problem->late ? 2 : 0));
        if (!meter_spend(account, 4 * (int64_t)chargers)) return false;
    }
}

/* A label that a later one dominates stays in its place, marked, for the sake of those that came by it. `at_charger`
 * holds, as its parent, the latest label at each charger. */
static bool keep_at_charger(label_pool *pool, int first, label arrival) {
    int *newest = &pool->at_charger.at[arrival.node - pool->problem->first_charger].parent;
    for (int *link = newest; *link >= 0;) {
        label *known = &pool->labels.at[*link];
        pool->work += COMPARISON_WORK;
        if (dominates(pool->problem, known, &arrival)) return true;
        bool is_beaten = dominates(pool->problem, &arrival, known);
        if (is_beaten) known->is_beaten = true;
        if (is_beaten) *link = pool->older.at[*link - first];
        else link = &pool->older.at[*link - first];
    }
    if (!VEC_PUSH(pool->older, *newest) || !VEC_PUSH(pool->labels, arrival)) return false;
    *newest = pool->labels.count - 1;
    return true;
}

/* False if memory runs out. */
static bool try_charger(label_pool *pool, int first, int source, const visit *step) {
    label next;
    pool->work += ARRIVAL_WORK;
    return !follow_by(pool, source, step, &next) ||
           !rules_in_time(pool->problem, next.state.time + pool->reach->to_end[step->node]) ||
           keep_at_charger(pool, first, next);
}

/* Between two amounts of surplus it is best to take nothing here. That is better than not coming only for a short cut,
 * or for a wait that does not drain. */
static bool try_surplus(label_pool *pool, int first, int source, visit step) {
    surplus_list surplus;
    pool->work += SURPLUS_WORK;
    surplus_find(pool->problem, pool->labels.at[source].state, step.node, step.leg, &surplus);
    for (int i = 0; i < surplus.count; i++)
        if (!try_charger(pool, first, source, &(visit){step.node, step.leg, surplus.brings[i]})) return false;
    step.only_passes = true;
    return !surplus.count || !tour_has(pool->problem, TRAIT_SHORTCUTS | TRAIT_WINDOWS) ||
           try_charger(pool, first, source, &step);
}

/* Lists the chargers that make for the least detour from one node to the next; returns how many. */
static int list_near_the_way(const tour_problem *problem, int from, int next, int *chargers) {
    ticks detours[NEAR_THE_WAY];
    nearest_few near = {chargers, detours, 0, NEAR_THE_WAY};
    for (int node = problem->first_charger; node < tour_nodes(problem); node++)
        nearest_offer(&near, node,
                      tour_leg_at(problem, from, OUTWARD, node) + tour_leg_at(problem, next, INWARD, node));
    return near.count;
}

/* Where charging takes time a charger needs several labels too, since that is time which a window may not leave. */
static bool charge_by_clock(label_pool *pool, int first, int next, meter *account) {
    const tour_problem *problem = pool->problem;
    bool tries_surplus = tour_has(problem, TRAIT_CURVES) && !pool->brings_least,
         is_narrow = pool->is_narrow && next >= 0;
    int end = pool->labels.count, near[NEAR_THE_WAY];
    int count = is_narrow ? list_near_the_way(problem, pool->labels.at[first].node, next, near) : problem->chargers;
    pool->older.count = 0;
    pool->work += 4 * (int64_t)problem->chargers;
    for (int i = 0; i < problem->chargers; i++) pool->at_charger.at[i].parent = -1;
    for (int source = first; source < pool->labels.count; source++) {
        for (int i = 0; i < count && !pool->labels.at[source].is_beaten; i++) {
            int node = is_narrow ? near[i] : problem->first_charger + i;
            if (node == pool->labels.at[source].node) continue;
            visit step = visit_after(problem, &pool->labels.at[source], node);
            if (!try_charger(pool, end, source, &step) || (tries_surplus && !try_surplus(pool, end, source, step)))
                return meter_out_of_memory(account);
        }
        if (!meter_spend(account, pool->work)) return false;
        pool->work = 0;
    }
    return true;
}

bool labels_charge(label_pool *pool, int first, int next, meter *account) {
    const tour_problem *problem = pool->problem;
    bool is_earliest_best = !tour_has(problem, TRAIT_CLOCK) ||
                            (problem->vehicle.rate == 0 && !tour_has(problem, TRAIT_CURVES | TRAIT_TRAVEL));
    return is_earliest_best ? charge_instantly(pool, first, next, account)
                            : charge_by_clock(pool, first, next, account);
}

/* The visit that made a label. */
static visit visit_of(const label_pool *pool, const label *at) {
    const label *before = &pool->labels.at[at->parent];
    visit step = at->node == before->node ? (visit){at->node, 1} : visit_after(pool->problem, before, at->node);
    if (at->node < pool->problem->prizes) {
        step.is_booked = at->choice;
        if (at->choice) step.booking = pool->problem->windows[pool->problem->first_window[at->node] + at->choice - 1];
        return step;
    }
    step.brings = at->choice == BRINGS_MORE ? pool->problem->vehicle.range - at->state.drain : 0;
    step.only_passes = at->choice == ONLY_PASSES;
    return step;
}

bool labels_finish(label_pool *pool, label_span sources, int64_t score, ticks latest, tour_route *route) {
    const label *labels = pool->labels.at;
    label last = {0}, next;
    tour_route best = {0};
    for (int source = sources.first; source < sources.end; source++) {
        if (!follow(pool, source, tour_end(pool->problem), &next) || next.state.time > MIN(latest, NEVER - 1)) continue;
        tour_route tried = {.found = true, score};
        tour_add_times(pool->problem, &tried, next.state.time, next.travel);
        if (tour_improves(&tried, &best)) best = tried, last = next;
    }
    if (!best.found || !tour_beats(score, best.time, route)) return true;
    int count = 0;
    for (const label *at = &last; at->parent >= 0; at = &labels[at->parent]) count++;
    if (!VEC_RESIZE(route->visits, count)) return false;
    for (const label *at = &last; at->parent >= 0; at = &labels[at->parent])
        route->visits.at[--count] = visit_of(pool, at);
    best.visits = route->visits;
    *route = best;
    return true;
}
