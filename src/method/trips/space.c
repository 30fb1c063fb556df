#include "method/trips/space.h"

#include "base/nearest.h"

enum { FIRST_REMEMBERED = 6 };

static bool goes_by_chargers(const tour_problem *problem) {
    return tour_has(problem, TRAIT_BATTERY) && !tour_has(problem, TRAIT_CLOCK | TRAIT_FLEET);
}

int space_count_sources(const tour_job *job) {
    const tour_problem *problem = job->problem;
    int count = 0;
    for (int v = 0; v < problem->vehicles; v++) count += tour_first_alike(problem, v) == v;
    for (int node = problem->first_charger; goes_by_chargers(problem) && node < tour_nodes(problem); node++)
        count += tour_may_use(problem, &job->reach, node);
    return count;
}

static void remember(trip_space *space, int at, int prize) {
    space->bit_at[prize * space->prizes + at] = (uint16_t)(1 << space->remembered[at]);
    space->remembers[at][space->remembered[at]++] = prize;
}

static void list_nearest(trip_space *space, direction way, int vertex, ticks *legs) {
    const tour_problem *problem = space->job->problem;
    int node = vertex < space->prizes ? space->nodes[vertex] : way == OUTWARD ? tour_start(problem) : tour_end(problem);
    nearest_few near = {space->nearest[way] + (size_t)vertex * space->prizes, legs, 0, space->prizes};
    for (int other = 0; other < space->prizes; other++)
        nearest_offer(&near, other, tour_leg_at(problem, node, way, space->nodes[other]));
}

static void list_sources(trip_space *space) {
    const tour_problem *problem = space->job->problem;
    for (int v = 0; v < problem->vehicles; v++) {
        int alike = tour_first_alike(problem, v);
        if (alike == v) space->source[space->source_of[v] = space->sources++] = (trip_source){v};
        space->source[space->source_of[v] = space->source_of[alike]].count++;
    }
    for (int node = problem->first_charger; space->by_chargers && node < tour_nodes(problem); node++) {
        if (!tour_may_use(problem, &space->job->reach, node)) continue;
        space->stations[space->sources] = node;
        space->source[space->sources++] =
            (trip_source){.count = space->prizes + 1}; /* once between two prizes will do */
    }
    space->sinks = space->by_chargers ? space->sources : 1;
    space->kinds = TAKE(space->job->scratch, trip_kind, (size_t)space->sources * space->sinks);
    for (int i = 0; space->kinds && i < space->sources * space->sinks; i++) {
        tour_window *windows =
            TAKE(space->job->scratch, tour_window, tour_has(problem, TRAIT_CLOCK) ? tour_nodes(problem) : 0);
        space->kinds[i] =
            (trip_kind){i / space->sinks, i % space->sinks, .inward.rules.window = windows, .halfway = 0.5};
    }
}

/* A table of distances, rounded, has short cuts of a tick or two. Taking them all only relaxes it. */
static void smooth_legs(trip_space *space, meter *account) {
    static const double ROUNDING = 1e-7;
    const tour_problem *problem = space->job->problem;
    int nodes = tour_nodes(problem);
    size_t stride = problem->stride;
    ticks *out = TAKE(space->job->scratch, ticks, nodes * stride),
          *in = TAKE(space->job->scratch, ticks, nodes * stride);
    if (space->job->scratch->failed) return;
    memcpy(out, problem->legs[OUTWARD], nodes * stride * sizeof *out);
    for (const int *via = space->nodes; via < space->nodes + space->prizes; via++)
        for (int from = 0; from < nodes; from++) {
            if (!meter_spend(account, nodes)) return;
            ticks *row = out + from * stride, there = row[*via] + problem->service[*via];
            for (int to = 0; to < nodes && !tour_is_end(problem, from); to++)
                row[to] = MIN(row[to], there + out[*via * stride + to]);
        }
    for (int from = 0; from < nodes; from++)
        for (int to = 0; to < nodes; to++) {
            if ((double)out[from * stride + to] < (double)tour_least_leg(problem, from, to) * (1 - ROUNDING)) return;
            in[to * stride + from] = out[from * stride + to];
        }
    space->is_metric = true;
    space->legs[OUTWARD] = out;
    space->legs[INWARD] = in;
}

void space_create(trip_space *space, const tour_job *job, meter *account) {
    arena *pool = job->scratch;
    int prizes = job->reach.count;
    size_t pairs = (size_t)(prizes + 1) * prizes;
    *space = (trip_space){job,
                          goes_by_chargers(job->problem),
                          .prizes = prizes,
                          .nodes = job->reach.prizes,
                          .nearest = {TAKE(pool, int, pairs), TAKE(pool, int, pairs)},
                          .remembers = arena_take(pool, prizes, sizeof *space->remembers),
                          .remembered = TAKE_ZEROS(pool, int, prizes + 1),
                          .bit_at = TAKE_ZEROS(pool, uint16_t, pairs)};
    space->no_times = TAKE_ZEROS(pool, ticks, tour_nodes(job->problem));
    ticks *legs = TAKE(pool, ticks, prizes);
    list_sources(space);
    space->is_metric = !tour_has(job->problem, TRAIT_SHORTCUTS);
    if (!space->is_metric && !tour_has(job->problem, TRAIT_OWN_LEGS) &&
        tour_nodes(job->problem) <= 2 * MOST_TRIP_PRIZES)
        smooth_legs(space, account);
    if (pool->failed) return;
    for (int vertex = 0; vertex <= prizes; vertex++) {
        list_nearest(space, OUTWARD, vertex, legs);
        list_nearest(space, INWARD, vertex, legs);
        account->work += (int64_t)prizes * prizes / 2;
    }
    for (int vertex = 0; vertex < prizes; vertex++) {
        const int *nearest = space->nearest[INWARD] + (size_t)vertex * prizes;
        for (int i = 0; i < prizes && space->remembered[vertex] < FIRST_REMEMBERED; i++)
            if (nearest[i] != vertex) remember(space, vertex, nearest[i]);
        space->bit_at[vertex * prizes + vertex] = IS_REMEMBERED;
        int node = space->nodes[vertex];
        space->horizon = MIN(
            space->horizon + 2 * (job->reach.from_start[node] + job->problem->service[node] + job->reach.to_end[node]),
            NEVER);
        space->total_value += job->problem->value[node];
    }
    space->value_granule = job_score_granule(job);
}

/* Only without a battery can a route be judged from its end. */
static void turn_round(trip_kind *kind) {
    const tour_problem *outward = &kind->outward.rules;
    tour_problem *inward = &kind->inward.rules;
    tour_window *windows = (tour_window *)inward->window;
    ticks budget = outward->vehicle.budget;
    kind->meets_halfway = budget < NEVER && !tour_has(outward, TRAIT_BATTERY);
    if (!kind->meets_halfway) return;
    *inward = *outward;
    inward->window = windows;
    SWAP(const ticks *, inward->legs[OUTWARD], inward->legs[INWARD]);
    SWAP(int, inward->vehicle.start, inward->vehicle.end);
    for (int node = 0; tour_has(outward, TRAIT_CLOCK) && node < outward->first_charger; node++) {
        ticks latest = budget - outward->service[node];
        windows[node] =
            (tour_window){MAX(latest - outward->window[node].close, 0), latest - outward->window[node].open};
    }
}

/* Between two charges, the battery is just a budget. */
static void confine_to_range(const trip_space *space, trip_kind *kind) {
    const tour_reach *reach = &space->job->reach;
    tour_problem *rules = &kind->outward.rules;
    tour_vehicle *vehicle = &rules->vehicle;
    if (kind->source) vehicle->start = space->stations[kind->source];
    if (kind->sink) vehicle->end = space->stations[kind->sink];
    vehicle->budget = MIN(kind->source ? vehicle->range : vehicle->first_range,
                          vehicle->budget - reach->from_start[vehicle->start] - reach->to_end[vehicle->end]);
    rules->traits &= ~TRAIT_BATTERY;

    kind->outward.rest = space->is_metric ? rules->legs[INWARD] + vehicle->end * rules->stride : space->no_times;
    kind->inward.rest = space->is_metric ? rules->legs[OUTWARD] + vehicle->start * rules->stride : space->no_times;
}

void space_set_budget(trip_space *space, ticks budget) {
    space->budget = MIN(budget, space->job->problem->vehicle.budget);
    for (trip_kind *kind = space->kinds; kind < space->kinds + space->sources * space->sinks; kind++) {
        int vehicle = space->source[kind->source].vehicle;
        const tour_reach *reach = &space->job->reach.alone[vehicle];
        kind->outward = (trip_rules){space->job->problem->alone[vehicle], reach->to_end};
        kind->outward.rules.vehicle.budget = MIN(kind->outward.rules.vehicle.budget, budget);
        kind->inward.rest = reach->from_start;
        if (space->legs[OUTWARD]) memcpy(kind->outward.rules.legs, space->legs, sizeof space->legs);
        if (space->by_chargers) confine_to_range(space, kind);
        turn_round(kind);
    }
}

/* The place of the visit to the prize at `last` that the trip would still remember, or would if all between did; else
 * -1. */
static int earlier_visit(const trip_space *space, const int *stops, int last, bool as_it_is) {
    int first = last - 1;
    while (first >= 0 && stops[first] != stops[last] &&
           (space->bit_at[stops[last] * space->prizes + stops[first]] ||
            (!as_it_is && space->remembered[stops[first]] < MOST_REMEMBERED)))
        first--;
    return first >= 0 && stops[first] == stops[last] ? first : -1;
}

bool space_allows(const trip_space *space, const int *stops, int count) {
    for (int last = 1; last < count; last++)
        if (earlier_visit(space, stops, last, true) >= 0) return false;
    return true;
}

bool space_forbid_cycles(trip_space *space, const int *stops, int count) {
    bool any = false;
    for (int last = 1; last < count; last++)
        for (int i = earlier_visit(space, stops, last, false); i >= 0 && i < last; i++) {
            if (space->bit_at[stops[last] * space->prizes + stops[i]]) continue;
            remember(space, stops[i], stops[last]);
            any = true;
        }
    return any;
}
