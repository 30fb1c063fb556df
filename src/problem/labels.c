#include "problem/labels.h"

bool labels_begin(label_pool *pool, const tour_problem *problem, const tour_reach *reach) {
    pool->problem = problem;
    pool->reach = reach;
    pool->labels.count = 0;
    return VEC_RESIZE(pool->at_charger, problem->chargers) &&
           VEC_PUSH(pool->labels, (label){rules_begin(problem), tour_start(problem), -1});
}

void labels_free(label_pool *pool) {
    VEC_FREE(pool->labels);
    VEC_FREE(pool->at_charger);
    VEC_FREE(pool->older);
    VEC_FREE(pool->part.visits);
}

/* Whether the step from a label to `node` is legal. */
ALWAYS_INLINE bool follow(const label_pool *pool, int source, int node, label *next) {
    const label *from = &pool->labels.at[source];
    *next = (label){from->state, node, source};
    return !rules_step(pool->problem, &next->state, node, tour_leg(pool->problem, from->node, node, from->state.time));
}

bool labels_extend(label_pool *pool, label_span sources, int node, const label_outlook *outlook) {
    const tour_problem *problem = pool->problem;
    if (!VEC_RESERVE(pool->labels, (size_t)pool->labels.count + sources.end - sources.first)) return false;
    label *kept = pool->labels.at + pool->labels.count, next;
    ticks most_drain = problem->vehicle.range - pool->reach->drain_out[node];
    ticks latest = MIN(outlook->latest, NEVER - 1), budget = MIN(outlook->budget, NEVER - 1);
    int count = 0;
    for (int source = sources.first; source < sources.end; source++) {
        if (!follow(pool, source, node, &next) || next.state.time > latest ||
            next.state.drain - next.state.room > most_drain ||
            rules_least_end(problem, &next.state, outlook->busy, outlook->spared) > budget)
            continue;
        int i = 0;
        while (i < count && !rules_dominates(problem, &kept[i].state, &next.state)) i++;
        if (i < count) continue;
        for (i = count; i-- > 0;)
            if (rules_dominates(problem, &next.state, &kept[i].state)) kept[i] = kept[--count];
        kept[count++] = next;
    }
    pool->labels.count += count;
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
    label later = {pool->labels.at[source].state, pool->labels.at[source].node, source};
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
    for (int i = 0; i < chargers; i++) arrivals[i] = (label){{NEVER}, problem->first_charger + i, -1};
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

/* A label that a later one dominates stays in its place, with a drain that lets it go nowhere. `at_charger` holds, as
 * its parent, the latest label at each charger. */
static bool keep_at_charger(label_pool *pool, int first, label arrival) {
    int *newest = &pool->at_charger.at[arrival.node - pool->problem->first_charger].parent;
    for (int *link = newest; *link >= 0;) {
        route_state *known = &pool->labels.at[*link].state;
        if (rules_dominates(pool->problem, known, &arrival.state)) return true;
        bool is_beaten = rules_dominates(pool->problem, &arrival.state, known);
        if (is_beaten) *known = (route_state){known->time, NEVER};
        if (is_beaten) *link = pool->older.at[*link - first];
        else link = &pool->older.at[*link - first];
    }
    if (!VEC_PUSH(pool->older, *newest) || !VEC_PUSH(pool->labels, arrival)) return false;
    *newest = pool->labels.count - 1;
    return true;
}

/* Where charging takes time a charger needs several labels too, since that is time which a window may not leave. */
static bool charge_by_clock(label_pool *pool, int first, meter *account) {
    const tour_problem *problem = pool->problem;
    int end = pool->labels.count;
    pool->older.count = 0;
    for (int i = 0; i < problem->chargers; i++) pool->at_charger.at[i].parent = -1;
    for (int source = first; source < pool->labels.count; source++) {
        for (int node = problem->first_charger;
             node < tour_nodes(problem) && pool->labels.at[source].state.drain < NEVER; node++) {
            label next;
            if (node == pool->labels.at[source].node || !follow(pool, source, node, &next) ||
                !rules_in_time(problem, next.state.time + pool->reach->to_end[node]))
                continue;
            if (!keep_at_charger(pool, end, next)) return meter_out_of_memory(account);
        }
        if (!meter_spend(account, 25 * (int64_t)problem->chargers)) return false;
    }
    return true;
}

bool labels_charge(label_pool *pool, int first, int next, meter *account) {
    return pool->problem->vehicle.rate > 0 ? charge_by_clock(pool, first, account)
                                           : charge_instantly(pool, first, next, account);
}

bool labels_finish(label_pool *pool, label_span sources, int64_t score, ticks latest, tour_route *route) {
    const label *labels = pool->labels.at;
    label best = {{MIN(latest + 1, NEVER)}, .parent = -1}, next;
    for (int source = sources.first; source < sources.end; source++)
        if (follow(pool, source, tour_end(pool->problem), &next) && next.state.time < best.state.time) best = next;
    if (best.parent < 0 || !tour_beats(score, best.state.time, route)) return true;
    int count = 0;
    for (const label *at = &best; at->parent >= 0; at = &labels[at->parent]) count++;
    if (!VEC_RESIZE(route->visits, count)) return false;
    for (const label *at = &best; at->parent >= 0; at = &labels[at->parent]) {
        const label *before = &labels[at->parent];
        ticks leg = at->node == before->node ? 1 : tour_leg(pool->problem, before->node, at->node, before->state.time);
        route->visits.at[--count] = (visit){at->node, leg};
    }
    *route = (tour_route){route->visits, true, score, best.state.time};
    return true;
}
