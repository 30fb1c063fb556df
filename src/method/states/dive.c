/* First routes through a level: always to the nearest prize, and back from a dead end. Where doors spend, it is first
 * settled which to open. One dive passes the coins by, since it is the keys that decide whether there is a route. */
#include "method/method.h"
#include "method/states/spending.h"
#include "problem/states.h"

#include <math.h>

enum { STEP_WORK = 100, MOST_BYTES = 128 << 20 };
enum { PATIENCE_A_NODE = 40000 };   /* the work after which a dive that gets no further gives up */
static const double GLANCE = 0.002; /* seconds for choosing doors, before any other method has run */

typedef struct {
    const spending_search *spending;
    level_search search;
    int_vec stack; /* labels to go on from; complemented once their nearest prize has been tried */
    heap choices;
} diver;

/* The mark of the first chosen door that is still shut, or -1. */
static int next_door(const diver *self, int index) {
    const int_vec *doors = &self->spending->doors;
    for (int i = 0; i < doors->count; i++) {
        int mark = self->search.problem->level->mark_of[doors->at[i]];
        if (!marks_have(states_marks(&self->search, index), mark)) return mark;
    }
    return -1;
}

static bool has_way_back(const level_search *search, int index) {
    const level_label *own = &search->labels.at[index];
    int from = own->parent < 0 ? own->node : label_node(&search->labels.at[own->parent]);
    return from == tour_start(search->problem) || tour_least_leg(search->problem, label_node(own), from) < NEVER;
}

static bool leaves_required_behind(const level_search *search, int index) {
    const tour_problem *problem = search->problem;
    for (int prize = 0; prize < problem->prizes; prize++)
        if (problem->required[prize] && !marks_have(states_marks(search, index), prize) &&
            tour_least_leg(problem, search->labels.at[index].node, prize) >= NEVER)
            return true;
    return false;
}

typedef enum { TO_PRIZE, TO_CHOSEN_DOOR, TO_CHARGER, TO_OTHER_DOOR, MOVE_KINDS } move_kind;

/* The lower, the sooner a move is tried. */
static int64_t rank_of(const level_search *search, int index, int chosen_door) {
    const level_label *own = &search->labels.at[index];
    const tour_level *level = search->problem->level;
    int node = label_node(own);
    move_kind kind = node < search->problem->prizes        ? TO_PRIZE
                     : node < level->first_door            ? TO_CHARGER
                     : level->mark_of[node] == chosen_door ? TO_CHOSEN_DOOR
                                                           : TO_OTHER_DOOR;
    int place = (int)kind + (kind == TO_OTHER_DOOR || !has_way_back(search, index) ? MOVE_KINDS : 0);
    return place * (NEVER / 2) + own->time / 2;
}

/* Puts the moves from a label on the stack: at first just that to the nearest prize, if it can be undone. */
static bool go_on(diver *self, int entry, meter *account) {
    level_search *search = &self->search;
    int index = entry < 0 ? ~entry : entry, first = search->labels.count;
    if (entry >= 0 && !states_go_to_nearest(search, index, account)) return false;
    if (search->labels.count > first && has_way_back(search, first))
        return VEC_PUSH(self->stack, ~index) && VEC_PUSH(self->stack, first);
    if (!states_expand(search, index, account)) return false;
    for (int next = first, door = next_door(self, index); next < search->labels.count; next++)
        if (!heap_push(&self->choices, -rank_of(search, next, door), next)) return false;
    account->work += STEP_WORK * (int64_t)self->choices.count;
    while (self->choices.count)
        if (!VEC_PUSH(self->stack, heap_pop(&self->choices).item)) return false;
    return true;
}

static int count_marks(const level_search *search, int index) {
    int count = 0;
    for (int i = 0; i < search->problem->level->locks.words; i++)
        count += __builtin_popcountll(states_marks(search, index)[i]);
    return count;
}

/* False if memory runs out. */
static bool descend(diver *self, meter *account) {
    level_search *search = &self->search;
    const tour_problem *problem = search->problem;
    int64_t gives_up = INT64_MAX;
    for (int most_marks = -1; self->stack.count && states_bytes(search) < MOST_BYTES && account->work < gives_up &&
                              meter_spend(account, STEP_WORK + problem->prizes / 4);) {
        int entry = self->stack.at[--self->stack.count], index = entry < 0 ? ~entry : entry,
            known = search->labels.count;
        if (search->labels.at[index].node < 0 ||
            (tour_has(problem, TRAIT_DIRECTED) && leaves_required_behind(search, index)))
            continue;
        if (count_marks(search, index) > most_marks) {
            most_marks = count_marks(search, index);
            gives_up = account->work + PATIENCE_A_NODE * (int64_t)problem->level->nodes;
        }
        if (!go_on(self, entry, account)) return false;
        if (search->best.found && search->labels.count == known) break;
    }
    return true;
}

static bool dive(const tour_job *job, const spending_search *spending, bool passes_coins, tour_board *board,
                 meter *account) {
    diver self = {spending, {job->problem, &job->reach}};
    tour_route *draft = board_draft(board);
    bool has_room = states_begin(&self.search, passes_coins) && VEC_PUSH(self.stack, 0) && descend(&self, account) &&
                    states_take_route(&self.search, draft, account) && board_offer(board, draft, account);
    states_free(&self.search);
    VEC_FREE(self.stack);
    VEC_FREE(self.choices);
    return has_room || meter_out_of_memory(account);
}

static bool has_coins(const tour_problem *problem) {
    for (int prize = 0; prize < problem->prizes; prize++)
        if (level_is_coin(problem, prize)) return true;
    return false;
}

static bool some_door_spends(const level_locks *all) {
    for (int door = 0; door < all->doors; door++)
        if (all->locks[door].spends) return true;
    return false;
}

/* While there is no route, it comes back to try other doors. */
static bool run(const tour_job *job, void *state, method_slice slice, tour_board *board, meter *account) {
    spending_search *spending = state;
    bool is_first = isinf(slice.seconds), has_doors = false;
    if (job->reach.culprit >= 0 || (board->best.found && !is_first)) return false;
    bool has_choice = some_door_spends(&job->problem->level->locks);
    if (has_choice) {
        meter own = meter_slice(account, is_first ? GLANCE : slice.seconds);
        has_doors = spending_find(spending, &own);
        meter_merge(account, &own);
    }
    if ((has_doors || !has_choice) && dive(job, spending, true, board, account) && has_coins(job->problem))
        dive(job, spending, false, board, account);
    if (has_doors) spending->doors.count = 0;
    return has_choice && !board->best.found;
}

static void *open_dives(const tour_job *job, meter *account) {
    spending_search *spending = TAKE(job->scratch, spending_search, 1);
    if (spending && spending_open(spending, job->problem, job->seed, job->scratch)) return spending;
    meter_out_of_memory(account);
    return NULL;
}

static bool suits(const tour_job *job) {
    return tour_has(job->problem, TRAIT_LEVEL);
}

const method DIVE_METHOD = {
    .name = "dive",
    .role = FIRST_ROUTE,
    .routes_under = LEVELS,
    .suits = suits,
    .open = open_dives,
    .run = run,
};
