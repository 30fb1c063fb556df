/* Each vehicle in turn takes the prize that costs the least time for its value, so long as it can still charge and
 * get home from there. If there is none, it charges and looks again. It queues round the stays of those before it. */
#include "method/build/build.h"
#include "method/build/calendar.h"
#include "problem/order.h"

#include <math.h>

enum { UNKNOWN = -2, STEP_WORK = 20, EJECTIONS_A_PRIZE = 4 };
/* Of the time left: for all of it, and for ways by several chargers, which are slow to find among thousands. */
static const double MOST_SHARE = 0.6, MOST_SHARE_FOR_DETOURS = 0.1;

typedef struct {
    const tour_job *job;
    const tour_problem *alone; /* of the vehicle in hand, as are the next two */
    const tour_reach *reach;
    int *homeward; /* by node: the charger to make for if the end is too far; -1 if there is none, or UNKNOWN */
    double *worth; /* by node; 0 for all but the prizes that are still wanted */
    int_vec wanted;
    served_set served; /* by the vehicle in hand */
    bool will_charge;  /* so a charger must stay in range. Only its last prizes may leave it with just enough to end */
    double detour_seconds; /* that may yet go on ways by several chargers */
    stay_calendar booked;
    tour_route *route;
    meter *account;
} builder;

typedef struct {
    int prize;
    double cost; /* time for each unit of worth */
} choice;

int nearest_charger(const tour_problem *alone, const tour_reach *reach, int node, meter *account) {
    int nearest = -1;
    ticks least = NEVER;
    for (int charger = alone->first_charger; charger < tour_nodes(alone); charger++) {
        ticks leg = tour_least_leg(alone, node, charger);
        if (leg < least && tour_may_use(alone, reach, charger)) least = leg, nearest = charger;
    }
    account->work += leg_work(alone) * alone->chargers;
    return nearest;
}

/* The next on the quickest way from a charger to the end. */
static int charger_after(builder *build, int from) {
    const ticks *to_end = build->reach->to_end;
    int next = -1;
    ticks least = NEVER;
    for (int charger = build->alone->first_charger; charger < tour_nodes(build->alone); charger++) {
        ticks leg = to_end[charger] < to_end[from] && tour_has_skills_for(build->alone, charger)
                        ? tour_least_leg(build->alone, from, charger)
                        : NEVER;
        if (leg <= build->alone->vehicle.range && leg + to_end[charger] < least) least = leg + to_end[next = charger];
    }
    build->account->work += leg_work(build->alone) * build->alone->chargers;
    return next;
}

static int homeward_charger(builder *build, int node) {
    if (build->homeward[node] == UNKNOWN)
        build->homeward[node] = tour_is_charger(build->alone, node)
                                    ? charger_after(build, node)
                                    : nearest_charger(build->alone, build->reach, node, build->account);
    return build->homeward[node];
}

static bool has_queues(const builder *build) {
    return tour_has(build->job->problem, TRAIT_QUEUES);
}

ALWAYS_INLINE visit visit_after(builder *build, const label *at, int node) {
    visit next = {node, tour_leg(build->alone, at->node, node, at->state.time)};
    if (has_queues(build) && next.leg < NEVER)
        build->account->work += calendar_book(&build->booked, build->job->problem, build->alone, at->state, &next);
    return next;
}

/* Moves `at` on to a node, if that is legal. */
static bool try_step(builder *build, label *at, int node) {
    build->account->work += STEP_WORK + leg_work(build->alone);
    if (node < 0) return false;
    route_state state = at->state;
    visit next = visit_after(build, at, node);
    if (next.leg >= NEVER || rules_visit(build->alone, &state, &next) || !rules_in_time(build->alone, state.time))
        return false;
    *at = (label){state, (int16_t)node, .travel = at->travel + next.leg};
    return true;
}

static bool can_get_home(builder *build, label at) {
    while (!try_step(build, &at, tour_end(build->alone)))
        if (!try_step(build, &at, homeward_charger(build, at.node))) return false;
    return true;
}

static bool can_charge(builder *build, label at) {
    int charger = homeward_charger(build, at.node);
    return charger >= 0 &&
           !rules_step(build->alone, &at.state, charger, tour_leg(build->alone, at.node, charger, at.state.time));
}

/* The same as try_step, and adds the visit to the route. */
static bool go(builder *build, label *at, int node) {
    label from = *at;
    if (!try_step(build, at, node)) return false;
    if (!VEC_PUSH(build->route->visits, visit_after(build, &from, node)))
        build->route->found = meter_out_of_memory(build->account);
    build->route->score += build->alone->value[node];
    build->worth[node] = 0;
    order_serve(build->alone, &build->served, node);
    return true;
}

static void consider(builder *build, label at, int prize, choice *best) {
    const tour_problem *alone = build->alone;
    if (build->worth[prize] == 0 || build->reach->from_start[prize] >= NEVER ||
        !order_allows(alone, &build->served, prize))
        return;
    tour_window window = tour_window_at(alone, prize);
    ticks now = at.state.time, wait = window.open - now, service = alone->service[prize];
    double most = best->cost * build->worth[prize];
    if (now > window.close || (double)(wait + service) >= most) return;
    ticks leg = tour_least_leg(alone, at.node, prize);
    build->account->work += leg_work(alone);
    if ((double)(leg + service) >= most || now + leg > window.close || !try_step(build, &at, prize)) return;
    double cost = (double)(at.state.time - now) / build->worth[prize];
    if (cost < best->cost && (!build->will_charge || can_charge(build, at)) && can_get_home(build, at))
        *best = (choice){prize, cost};
}

/* Or -1. Where legs are dear to find, it looks past the nearest only if the battery would go further, and none of
 * them can be begun in the time that it takes to get there. */
static int choose_prize(builder *build, label at) {
    const tour_problem *alone = build->alone;
    choice best = {-1, INFINITY};
    if (alone->on_demand) {
        for (int i = 0; i < NEAR_PLACES; i++) consider(build, at, tour_candidate(alone, at.node, OUTWARD, i), &best);
        ticks farthest = tour_least_leg(alone, at.node, tour_candidate(alone, at.node, OUTWARD, NEAR_PLACES - 1));
        if (at.state.drain - at.state.room + farthest > alone->vehicle.range) return best.prize;
        if (best.prize >= 0 && best.cost * build->worth[best.prize] <= (double)(farthest + alone->service[best.prize]))
            return best.prize;
    }
    int kept = 0;
    for (int i = 0; i < build->wanted.count; i++) {
        int prize = build->wanted.at[kept] = build->wanted.at[i];
        kept += build->worth[prize] > 0;
        consider(build, at, prize, &best);
    }
    build->wanted.count = kept;
    build->account->work += 4 * (int64_t)kept;
    return best.prize;
}

/* Goes the way that a label came, which must still be legal. */
static void follow_label(builder *build, label *at, int index) {
    label *labels = build->job->pool->labels.at;
    int next = -1;
    while (index > 0) { /* turns the links round */
        int parent = labels[index].parent;
        labels[index].parent = next;
        next = index;
        index = parent;
    }
    for (; next >= 0; next = labels[next].parent) go(build, at, labels[next].node);
}

/* Labels know nothing of queues. Moves `at` the way that one came, if that is legal with them. */
static bool queue_along(builder *build, label *at, int index) {
    const label *last = &build->job->pool->labels.at[index];
    return !index || (queue_along(build, at, last->parent) && try_step(build, at, last->node));
}

/* Goes to any charger from which a prize can be taken, by way of others if need be. Returns that prize, or -1. */
static int take_detour(builder *build, label *at) {
    int prize = -1;
    label_pool *pool = build->job->pool;
    if (!labels_begin(pool, build->alone, build->reach)) meter_out_of_memory(build->account);
    else pool->labels.at[0] = (label){at->state, at->node, .parent = -1};
    pool->brings_least = true;
    if (build->account->stopped || !labels_charge(pool, 0, -1, build->account)) return -1;
    for (int i = 1; i < pool->labels.count && prize < 0 && meter_spend(build->account, 0); i++) {
        label there = has_queues(build) ? *at : pool->labels.at[i];
        if (pool->labels.at[i].is_beaten || (has_queues(build) && !queue_along(build, &there, i))) continue;
        if ((prize = choose_prize(build, there)) >= 0) follow_label(build, at, i);
    }
    return prize;
}

/* The same, but it tries the nearest charger first. On stairs that is all, as `go` cannot wait for them. */
static int charge_for_prize(builder *build, label *at) {
    label charged = *at;
    int prize = try_step(build, &charged, homeward_charger(build, at->node)) ? choose_prize(build, charged) : -1;
    if (prize >= 0) go(build, at, charged.node);
    if (prize >= 0 || !build->wanted.count || build->alone->late || build->detour_seconds <= 0) return prize;
    double began = meter_clock(build->account);
    prize = take_detour(build, at);
    build->detour_seconds -= meter_clock(build->account) - began;
    return prize;
}

/* Books the visits from `first` on, and returns how they then end: a booking cut down to its stay is rounded anew. */
static route_state enter_stays(builder *build, int first) {
    tour_route *route = build->route;
    route_state state = rules_begin(build->alone);
    if (!calendar_enter(&build->booked, build->job->problem, build->alone, route->visits.at + first))
        route->found = meter_out_of_memory(build->account);
    for (int i = first; i < route->visits.count; i++)
        route->found &= !rules_visit(build->alone, &state, &route->visits.at[i]);
    return state;
}

/* Returns whether it took any prize. */
static bool drive(builder *build, bool seeks_prizes) {
    label at = {rules_begin(build->alone), (int16_t)tour_start(build->alone)};
    int first = build->route->visits.count;
    build->will_charge = build->alone->chargers > 0;
    order_begin(build->alone, &build->served);
    while (seeks_prizes && meter_spend(build->account, 0)) {
        int prize = choose_prize(build, at);
        if (prize < 0 && build->alone->chargers) prize = charge_for_prize(build, &at);
        if (go(build, &at, prize)) continue;
        seeks_prizes = build->will_charge;
        build->will_charge = false;
    }
    bool has_prize = at.node != tour_start(build->alone);
    while (build->route->found && !go(build, &at, tour_end(build->alone)))
        build->route->found &= go(build, &at, homeward_charger(build, at.node));
    if (has_queues(build) && build->route->found) at.state = enter_stays(build, first);
    tour_add_times(build->alone, build->route, at.state.time, at.travel);
    return has_prize;
}

void greedy_route(const tour_job *job, bool required_only, tour_route *route, meter *account) {
    const tour_problem *problem = job->problem;
    arena_mark mark = job->scratch->top;
    int nodes = tour_nodes(problem);
    builder build = {job, .homeward = TAKE(job->scratch, int, nodes), .route = route, .account = account};
    build.detour_seconds = MOST_SHARE_FOR_DETOURS * meter_left(account);
    build.worth = TAKE_ZEROS(job->scratch, double, nodes);
    build.wanted.at = TAKE(job->scratch, int, job->reach.count);
    tour_begin_joining(route);
    if (job->scratch->failed) route->found = meter_out_of_memory(account);
    for (int i = 0; i < job->reach.count && route->found; i++) {
        int prize = build.wanted.at[build.wanted.count++] = job->reach.prizes[i];
        build.worth[prize] = required_only ? problem->required[prize] : (double)problem->value[prize];
    }
    bool was_busy = true;
    for (int v = 0; v < problem->vehicles && route->found; v++) {
        bool is_new = !v || tour_first_alike(problem, v) != tour_first_alike(problem, v - 1);
        for (int node = 0; is_new && node < nodes; node++) build.homeward[node] = UNKNOWN;
        build.alone = &problem->alone[v];
        build.reach = &job->reach.alone[v];
        was_busy = drive(&build, is_new || was_busy);
    }
    VEC_FREE(build.booked);
    arena_rewind(job->scratch, mark);
}

static void offer_greedy(const tour_job *job, bool required_only, tour_board *board, meter *account) {
    int missing = tour_count_required(job->problem);
    tour_route *draft = board_draft(board);
    greedy_route(job, required_only, draft, account);
    for (int i = 0; i < draft->visits.count; i++) missing -= job->problem->required[draft->visits.at[i].node];
    if (!missing && (!required_only || tour_has(job->problem, TRAIT_QUEUES))) board_offer(board, draft, account);
    if (missing || required_only)
        serve_required(job, draft, required_only ? 0 : EJECTIONS_A_PRIZE * missing, job->seed, board, account);
}

/* Optional prizes give way to the required ones. If that is not soon done, the required ones go first instead. */
static bool run(const tour_job *job, void *state, method_slice slice, tour_board *board, meter *account) {
    (void)state, (void)slice;
    int required = tour_count_required(job->problem);
    meter share = meter_slice(account, MOST_SHARE * meter_left(account));
    if (required < job->reach.count) offer_greedy(job, false, board, &share);
    meter_merge(account, &share);
    share = meter_slice(account, MOST_SHARE * meter_left(account));
    if (required && !board->best.found) offer_greedy(job, true, board, &share);
    meter_merge(account, &share);
    return false;
}

static bool suits(const tour_job *job) {
    return job->reach.count > 0;
}

const method GREEDY_METHOD = {
    .name = "greedy",
    .role = FIRST_ROUTE,
    .routes_under = ALL_TABLES | FLEETS | SUMS | TRAIT_QUEUES,
    .suits = suits,
    .run = run,
};
