/* Branch-cut-and-price over trips, best bound first. One tree proves the score. The least time is proved by another,
 * which finds that no route of that score fits a budget just short of the best one's. */
#include "method/trips/routes.h"

#include <math.h>

enum { MOST_NODES = 1 << 20 };
enum { EXACT_EVERY = 3 };       /* of so many depths, one is priced exactly even where that cannot close a node */
static const double TAIL = 0.1; /* of what a node has to spare: less than this is not worth pricing for */
static const double TIME_TOLERANCE = 5e-7; /* routes whose times differ by a smaller share are equally quick */
static const double LP_NOISE = 1e-5;       /* a solution that is short by less may be just good enough */
static const double KEY_SCALE = 1e6;       /* from a bound to a whole key of the heap */

typedef struct {
    int parent, depth;
    master_row branch; /* none at the root */
    double bound;      /* true, in the program's units */
} trip_node;

typedef struct {
    trip_space space;
    trip_master master;
    label_pool labels;
    tour_board *board;
    bool has_begun, seeks_time;
    bool is_thorough; /* the present node has a whole solution, so it is priced to the end */
    VEC(trip_node) nodes;
    heap open;        /* by bound, falling */
    int present;      /* the node whose branches are rows; -1 if it is done with */
    double abandoned; /* the best bound of the nodes that could be neither closed nor split */
} trip_tree;

static int64_t needed_score(const trip_tree *tree) {
    const tour_route *best = &tree->board->best;
    return !best->found ? 0 : best->score + (tree->seeks_time ? 0 : tree->space.value_granule);
}

static bool is_hopeless(const trip_tree *tree, double bound) {
    return bound < tree->master.scale * (double)needed_score(tree);
}

static ticks budget_to_prove(const trip_tree *tree) {
    const tour_route *best = &tree->board->best;
    return tree->seeks_time ? best->time - 1 - (ticks)((double)best->time * TIME_TOLERANCE)
                            : tree->board->problem->vehicle.budget;
}

static void add_node(trip_tree *tree, trip_node node) {
    tree->master.failed |= !VEC_PUSH(tree->nodes, node) ||
                           !heap_push(&tree->open, (int64_t)ceil(-node.bound * KEY_SCALE) - 1, tree->nodes.count - 1);
}

static double first_bound(const trip_tree *tree) {
    return tree->master.scale * (double)(tree->space.total_value + tree->space.value_granule);
}

static void begin_tree(trip_tree *tree) {
    tree->has_begun = true;
    tree->nodes.count = tree->open.count = 0;
    tree->present = -1;
    tree->abandoned = -INFINITY;
    space_set_budget(&tree->space, budget_to_prove(tree));
    master_begin(&tree->master, &tree->space);
    if (!tree->master.failed && (!tree->seeks_time || tree->space.by_chargers))
        routes_seed(&tree->master, &tree->board->best);
    if (tree->space.budget >= 0) add_node(tree, (trip_node){-1, .bound = first_bound(tree)});
}

/* Returns whether any trip of the solution came back to a prize in a way that can be forbidden. */
static bool forbid_cycles(trip_tree *tree) {
    trip_master *master = &tree->master;
    bool any = false;
    for (int i = 0; i < master->columns.trips.count; i++) {
        const trip *column = &master->columns.trips.at[i];
        if (master_use(master, i) > 1e-3)
            any |= space_forbid_cycles(master->space, master_stops(master, column), column->count);
    }
    if (any) master_drop_trips(master);
    return any;
}

typedef enum { GOES_ON, IS_SOLVED, IS_LOST } round_outcome;

/* The most that a bound allows, in whole granules of score. */
static double granules(const trip_tree *tree, double gain) {
    return floor(gain / tree->master.scale / (double)tree->space.value_granule + 1e-7);
}

/* Whether more trips, of which the last found are a sign, could matter to the node. */
static bool may_matter(const trip_tree *tree, double bound) {
    const trip_master *master = &tree->master;
    double spare = master->solution.gain - master->scale * (double)needed_score(tree);
    if (spare < 0 || master_uses_costly_column(master)) return true;
    return granules(tree, bound) > granules(tree, master->solution.gain) && master->hope > TAIL * spare;
}

/* Pricing is exact only where that may close the node or lower the bound of the tree. A node that is too good to be
 * closed is split without it, but for now and then. */
static round_outcome play_round(trip_tree *tree, trip_node *node, meter *account) {
    trip_master *master = &tree->master;
    if (!master_solve(master, account)) return IS_LOST;
    bool may_close = is_hopeless(tree, master->solution.gain + LP_NOISE), has_bound = node->bound < first_bound(tree);
    for (pricing_effort effort = PRICE_ROUGHLY; effort <= PRICE_EXACTLY; effort++) {
        if (effort == PRICE_NEARBY && !may_close && master_connect(master)) return GOES_ON;
        if (effort == PRICE_EXACTLY && !may_close && has_bound && (master_raise_cost(master) || forbid_cycles(tree)))
            return GOES_ON;
        if (effort == PRICE_EXACTLY && !may_close && node->depth % EXACT_EVERY && !tree->is_thorough) break;
        if (!master_price(master, effort, &node->bound, account)) return IS_LOST;
        if (!master->found.trips.count || is_hopeless(tree, node->bound) ||
            (!may_matter(tree, node->bound) && !tree->is_thorough))
            continue;
        if (master->columns.trips.count > MOST_COLUMNS) master_drop_trips(master);
        master_add_trips(master, &master->found);
        return GOES_ON;
    }
    return has_bound || node->bound >= first_bound(tree) ? IS_SOLVED : GOES_ON;
}

/* False if the node needs another look. */
static bool split(trip_tree *tree, meter *account) {
    trip_node child = tree->nodes.at[tree->present];
    child.parent = tree->present;
    child.depth++;
    if (tree->nodes.count > MOST_NODES ||
        !master_choose_branch(&tree->master, tree->master.scale * (double)needed_score(tree), &child.branch, account)) {
        routes_offer(&tree->master, tree->board, &tree->labels, account);
        bool is_done = tree->is_thorough && !account->stopped;
        if (is_done) tree->abandoned = fmax(tree->abandoned, child.bound);
        tree->is_thorough = true;
        return is_done;
    }
    double count = child.branch.lower;
    child.branch.lower = -LP_INFINITY;
    child.branch.upper = floor(count);
    add_node(tree, child);
    child.branch.lower = ceil(count);
    child.branch.upper = LP_INFINITY;
    add_node(tree, child);
    return true;
}

static void take_next_node(trip_tree *tree) {
    tree->present = heap_pop(&tree->open).item;
    tree->is_thorough = false;
    master_drop_rows(&tree->master);
    for (int index = tree->present; index > 0; index = tree->nodes.at[index].parent)
        master_add_row(&tree->master, tree->nodes.at[index].branch);
}

static double best_open_bound(const trip_tree *tree) {
    return fmax(tree->open.count ? (double)-tree->open.at->key / KEY_SCALE : -INFINITY,
                tree->present < 0 ? -INFINITY : tree->nodes.at[tree->present].bound);
}

/* Every better route lies below an open or an abandoned node. */
static void publish(trip_tree *tree, meter *account) {
    tour_board *board = tree->board;
    double bound = fmax(tree->abandoned, best_open_bound(tree));
    bool is_proved = is_hopeless(tree, bound);
    if (tree->seeks_time && is_proved) board_bound_time(board, board->best.time);
    if (tree->seeks_time) return;
    int64_t most = is_proved ? 0 : (int64_t)(bound / tree->master.scale * (1 + 1e-14));
    if (!is_proved) board_bound_score(board, MAX(most - most % tree->space.value_granule, needed_score(tree)), account);
    else if (board->best.found) board_bound_score(board, board->best.score, account);
    else board_rule_out(board, -1, -1);
}

/* One step of the search. Returns whether there is more to do. */
static bool advance(trip_tree *tree, meter *account) {
    bool seeks_time = board_has_best_score(tree->board), is_stale = seeks_time != tree->seeks_time;
    tree->seeks_time = seeks_time;
    if (!tree->has_begun || is_stale || budget_to_prove(tree) < tree->space.budget) begin_tree(tree);
    if (tree->master.failed) return meter_out_of_memory(account);
    publish(tree, account);
    if (tree->present < 0 && (!tree->open.count || is_hopeless(tree, tree->nodes.at[tree->open.at->item].bound))) {
        if (!tree->open.count) return seeks_time != board_has_best_score(tree->board);
        heap_pop(&tree->open);
        return true;
    }
    if (tree->present < 0) take_next_node(tree);
    trip_node *node = &tree->nodes.at[tree->present];
    round_outcome outcome = is_hopeless(tree, node->bound) ? IS_SOLVED : play_round(tree, node, account);
    if (outcome == GOES_ON || account->stopped) return true;
    if (outcome == IS_LOST) tree->abandoned = fmax(tree->abandoned, node->bound);
    else if (!is_hopeless(tree, node->bound) && !split(tree, account)) return true;
    tree->present = -1;
    return !tree->master.pricer.has_overflowed;
}

static bool run(const tour_job *job, void *state, method_slice slice, tour_board *board, meter *account) {
    (void)job;
    trip_tree *tree = state;
    meter own = meter_slice(account, slice.seconds);
    bool has_more = true;
    tree->board = board;
    while (has_more && !board_is_settled(board) && meter_spend(&own, 1000)) has_more = advance(tree, &own);
    meter_merge(account, &own);
    return has_more;
}

static void *open_tree(const tour_job *job, meter *account) {
    trip_tree *tree = TAKE_ZEROS(job->scratch, trip_tree, 1);
    if (tree) {
        space_create(&tree->space, job, account);
        int arcs = arc_index(&tree->space, tree->space.prizes + 1, 0);
        tree->master.gains =
            (trip_gains){TAKE(job->scratch, double, tree->space.prizes), TAKE_ZEROS(job->scratch, double, arcs)};
        tree->master.flows = TAKE(job->scratch, double, arcs);
    }
    return job_has_memory(job, account) ? tree : NULL;
}

static void close_tree(void *state) {
    trip_tree *tree = state;
    master_free(&tree->master);
    labels_free(&tree->labels);
    VEC_FREE(tree->nodes);
    VEC_FREE(tree->open);
}

/* Without a battery, windows or a fleet, a trip is the whole route, and the cuts do better. */
static bool suits(const tour_job *job) {
    return tour_has(job->problem, TRAIT_BATTERY | TRAIT_WINDOWS | TRAIT_FLEET) && !job->problem->on_demand &&
           job->reach.count && job->reach.count <= MOST_TRIP_PRIZES && space_count_sources(job) <= MOST_SOURCES;
}

static method_forecast forecast(const tour_job *job) {
    static const double ROOT_SECONDS_AT_100 = 0.05, ROOTS_A_PROOF = 25;
    int prizes = job->reach.count;
    double root = ROOT_SECONDS_AT_100 * pow(prizes / 100.0, 2);
    double tree = ROOTS_A_PROOF * pow(fmax(prizes / 100.0, 1), 2); /* past 100 prizes, proofs soon become rare */
    return (method_forecast){root, root * tree};
}

#define TRAITS ((EXACT_TABLES | FLEETS) & ~(TRAIT_PARITY | TRAIT_CURVES | TRAIT_ORDER | TRAIT_REOPENS | TRAIT_READY))
const method TRIPS_METHOD = {
    .name = "trips",
    .role = PROOF,
    .routes_under = TRAITS,
    .bounds_under = TRAITS,
    .suits = suits,
    .forecast = forecast,
    .open = open_tree,
    .close = close_tree,
    .run = run,
};
