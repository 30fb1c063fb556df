/* Quick bounds, which hold for an estimated table too. A prize costs its service and half of the two shortest legs that
 * touch it, and the budget is a knapsack. */
#include "base/product.h"
#include "method/method.h"
#include "problem/busy.h"

#include <stdlib.h>

typedef struct {
    int64_t value;
    ticks weight; /* twice the least time that taking the prize adds */
} knapsack_item;

typedef struct {
    knapsack_item *items; /* the optional prizes, best value for weight first */
    int count;
    int64_t sure_value; /* of the required prizes */
    ticks sure_weight;
    ticks least_time; /* of any route */
    int64_t granule;  /* every score is a multiple of this */
} knapsack;

static int by_value_for_weight(const void *left, const void *right) {
    const knapsack_item *a = left, *b = right;
    return product_compare(product_of(b->value, a->weight), product_of(a->value, b->weight));
}

/* The two shortest legs at a prize, in one direction. A charger may be both before and after it. */
static void find_nearest(const tour_problem *problem, int prize, direction way, ticks nearest[2]) {
    nearest[0] = nearest[1] = NEVER;
    int ends = (problem->first_charger - problem->prizes) / 2; /* one may stand for a goal that is no candidate */
    for (int i = -ends; i < tour_candidates(problem); i++) {
        int node = i < 0 ? problem->first_charger + 2 * i + 1 : tour_candidate(problem, prize, way, i);
        ticks leg = tour_leg_at(problem, prize, way, node);
        if (leg >= nearest[1] || node == prize || (i >= 0 && tour_is_end(problem, node))) continue;
        nearest[1] = tour_is_charger(problem, node) ? leg : MAX(nearest[0], leg);
        nearest[0] = MIN(nearest[0], leg);
    }
}

static ticks weigh(const tour_problem *problem, int prize) {
    ticks out[2], in[2];
    find_nearest(problem, prize, OUTWARD, out);
    if (tour_has(problem, TRAIT_DIRECTED)) find_nearest(problem, prize, INWARD, in), out[1] = in[0];
    ticks legs =
        (tour_has(problem, TRAIT_ESTIMATED) || problem->on_demand) && out[0] + out[1] >= NEVER ? 0 : out[0] + out[1];
    return MIN(legs + 2 * tour_counted_service(problem, prize), 2 * NEVER);
}

static bool fill(knapsack *pack, const tour_problem *problem, const tour_reach *reach, meter *account) {
    bool trusted = !tour_has(problem, TRAIT_ESTIMATED); /* an estimate may put a prize out of reach that is not */
    bool counts_clock =
        !tour_has(problem, TRAIT_TRAVEL) && !(tour_has(problem, TRAIT_TOTAL) && tour_has(problem, TRAIT_READY));
    bool is_timed = trusted && counts_clock; /* reach tells of the clock */
    for (int vehicle = 0; is_timed && vehicle < problem->vehicles; vehicle++)
        pack->least_time = MAX(pack->least_time, reach->alone[vehicle].from_start[tour_end(&problem->alone[vehicle])]);
    for (int i = 0; i < (trusted ? reach->count : problem->prizes); i++) {
        int prize = trusted ? reach->prizes[i] : i;
        knapsack_item item = {problem->value[prize], weigh(problem, prize)};
        pack->granule = common_divisor(pack->granule, item.value);
        if (!meter_spend(account, tour_candidates(problem))) return false;
        if (!problem->required[prize]) {
            if (item.value) pack->items[pack->count++] = item;
            continue;
        }
        pack->sure_value += item.value;
        pack->sure_weight = MIN(pack->sure_weight + item.weight, 2 * NEVER);
        ticks alone = reach->from_start[prize] + problem->service[prize] + reach->to_end[prize];
        if (is_timed) pack->least_time = MAX(pack->least_time, alone);
    }
    pack->granule = MAX(pack->granule, 1);
    qsort(pack->items, pack->count, sizeof *pack->items, by_value_for_weight);
    return true;
}

static int64_t most_score(const knapsack *pack, ticks budget) {
    ticks room = 2 * budget - pack->sure_weight;
    int64_t score = pack->sure_value;
    if (room < 0) return -1;
    for (const knapsack_item *item = pack->items; item < pack->items + pack->count && room >= 0; item++) {
        score += item->weight <= room ? item->value : product_divide(product_of(item->value, room), item->weight);
        room -= item->weight;
    }
    return score - score % pack->granule;
}

static ticks least_busy(const knapsack *pack, int64_t score) {
    ticks weight = pack->sure_weight;
    score -= pack->sure_value;
    for (const knapsack_item *item = pack->items; item < pack->items + pack->count && score > 0; item++) {
        weight += item->value <= score ? item->weight : product_divide(product_of(item->weight, score), item->value);
        score -= item->value;
    }
    return (weight + 1) / 2;
}

static void *open_knapsack(const tour_job *job, meter *account) {
    knapsack *pack = TAKE(job->scratch, knapsack, 1);
    if (pack) *pack = (knapsack){.items = TAKE(job->scratch, knapsack_item, job->problem->prizes)};
    bool is_filled =
        pack && pack->items ? fill(pack, job->problem, &job->reach, account) : meter_out_of_memory(account);
    return is_filled ? pack : NULL;
}

static void bound(const tour_job *job, void *pack, tour_board *board, meter *account) {
    board_bound_score(board, most_score(pack, busy_most(job->problem, NEVER)), account);
    ticks time = busy_least_time(job->problem, least_busy(pack, board->best.found ? board->best.score : 0));
    board_bound_time(board, MAX(time, ((knapsack *)pack)->least_time));
}

static bool run(const tour_job *job, void *pack, method_slice slice, tour_board *board, meter *account) {
    (void)slice;
    bound(job, pack, board, account);
    return false;
}

static bool suits(const tour_job *job) {
    return job->problem->prizes > 0;
}

const method KNAPSACK_METHOD = {
    .name = "knapsack",
    .role = BOUND,
    .bounds_under = EXACT_TABLES | TRAIT_ESTIMATED | FLEETS | SUMS | TRAIT_LEVEL,
    .suits = suits,
    .open = open_knapsack,
    .run = run,
    .review = bound,
};
