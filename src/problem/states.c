#include "problem/states.h"

#include <assert.h>

enum { FIRST_SLOTS = 256, MOST_BYTES = 256 << 20 };
enum { LABEL_WORK = 80, WORD_WORK = 8, NODE_WORK = 25, EDGE_WORK = 2 };

static int words_of(const level_search *search) {
    return search->problem->level->locks.words;
}

static bool is_state(const level_search *search, int index, int node, const mark_word *marks) {
    const mark_word *own = states_marks(search, index);
    bool same = search->labels.at[index].node == node;
    for (int i = 0; same && i < words_of(search); i++) same = own[i] == marks[i];
    return same;
}

/* That of the state, or the empty one where it belongs. */
static int *find_slot(const level_search *search, int node, const mark_word *marks) {
    uint64_t hash = (uint64_t)node * 0xd6e8feb86659fd93;
    for (int i = 0; i < words_of(search); i++) hash = ((hash ^ hash >> 29) + marks[i]) * 0x9e3779b97f4a7c15;
    int mask = search->slots.count - 1, slot = (int)(hash >> 33) & mask;
    while (search->slots.at[slot] && !is_state(search, search->slots.at[slot] - 1, node, marks))
        slot = (slot + 1) & mask;
    return &search->slots.at[slot];
}

static bool make_room(level_search *search) {
    int count = search->labels.count;
    if (!VEC_RESERVE(search->labels, count + 1) || !VEC_RESIZE(search->marks, (size_t)(count + 1) * words_of(search)))
        return false;
    if (2 * search->states < search->slots.count) return true;
    int slots = MAX(4 * search->slots.count, FIRST_SLOTS);
    if (!VEC_RESIZE(search->slots, slots)) return false;
    memset(search->slots.at, 0, slots * sizeof(int));
    for (int i = 0; i < count; i++)
        if (search->labels.at[i].node >= 0)
            *find_slot(search, search->labels.at[i].node, states_marks(search, i)) = 1 + i;
    return true;
}

/* The marks do not tell how many of an order's chargers are behind. */
static bool dominates(const level_label *a, const level_label *b) {
    return a->time <= b->time && a->drain <= b->drain && a->missing == b->missing;
}

/* Its marks are already where those of the next label belong. */
static void keep_unless_dominated(level_search *search, level_label next) {
    level_label *labels = search->labels.at;
    int *slot = find_slot(search, next.node, states_marks(search, search->labels.count));
    next.rival = *slot - 1;
    for (int i = next.rival; i >= 0; i = labels[i].rival)
        if (dominates(&labels[i], &next)) return;
    for (int i = next.rival; i >= 0; i = labels[i].rival)
        if (dominates(&next, &labels[i]) && labels[i].node >= 0) labels[i].node = ~next.node;
    search->states += !*slot;
    labels[search->labels.count++] = next;
    *slot = search->labels.count;
}

bool states_begin(level_search *search, bool passes_coins) {
    const tour_problem *problem = search->problem;
    const tour_level *level = problem->level;
    search->last = -1;
    if (!make_room(search) || !VEC_RESIZE(search->times, level->nodes) || !VEC_RESIZE(search->before, level->nodes) ||
        !VEC_RESERVE(search->met, level->nodes) || !VEC_RESERVE(search->near, level->first_edge[level->nodes] + 1))
        return false;
    for (int node = 0; node < level->nodes; node++) search->times.at[node] = NEVER;
    level_begin(level, states_marks(search, 0));
    for (int prize = 0; passes_coins && prize < problem->prizes; prize++)
        if (level_is_coin(problem, prize)) marks_add(states_marks(search, 0), prize);
    int missing = search->order ? search->order_count : tour_count_required(problem);
    keep_unless_dominated(search,
                          (level_label){0, rules_begin(problem).drain, 0, tour_start(problem), -1, -1, missing});
    return true;
}

void states_free(level_search *search) {
    VEC_FREE(search->labels);
    VEC_FREE(search->marks);
    VEC_FREE(search->slots);
    VEC_FREE(search->times);
    VEC_FREE(search->before);
    VEC_FREE(search->met);
    VEC_FREE(search->near);
}

enum { STOPS = 1, PASSES = 2 };

static bool is_ordered(const level_search *search, int node) {
    const tour_problem *problem = search->problem;
    if (node < problem->prizes) return search->order;
    return search->names_chargers && tour_is_charger(problem, node) && !level_is_gate(problem->level, node);
}

/* What a move may do at a node. What costs no time is always worth doing, so no move passes that. */
static unsigned choices(const level_search *search, const level_label *from, const mark_word *marks, int node) {
    const tour_problem *problem = search->problem;
    const tour_level *level = problem->level;
    int mark = level->mark_of[node];
    if (is_ordered(search, node))
        return from->missing && node == search->order[search->order_count - from->missing] ? STOPS | PASSES : PASSES;
    if (mark >= 0 && marks_have(marks, mark)) return PASSES;
    if (node < problem->prizes) return problem->service[node] ? STOPS | PASSES : STOPS;
    if (node == tour_end(problem)) return from->missing ? 0 : STOPS;
    if (node >= level->first_door) return level_admits(level, marks, node) ? STOPS : 0;
    return tour_has(problem, TRAIT_BATTERY) ? STOPS : PASSES;
}

enum { EVERY_MOVE = -1, NEAREST_PRIZE = -2 };

/* Dijkstra's algorithm along the edges. Leaves in `stops` the nodes at which a move may stop, and returns how many. If
 * `sought` is a node or NEAREST_PRIZE, it lists just that, and looks no further. */
static int find_moves(level_search *search, int index, int sought, int *stops, meter *account) {
    const tour_problem *problem = search->problem;
    const tour_level *level = problem->level;
    const level_label *from = &search->labels.at[index];
    const mark_word *marks = states_marks(search, index);
    ticks *times = search->times.at,
          most = MIN(problem->vehicle.budget - from->time, problem->vehicle.range - from->drain);
    uint8_t may[MOST_LEVEL_NODES];
    int origin = label_node(from), count = 0;
    while (search->met.count) times[search->met.at[--search->met.count]] = NEVER;
    times[search->met.at[search->met.count++] = origin] = 0;
    search->near.count = 0;
    for (heap_entry next = {0, origin}; next.key <= most; next = heap_pop(&search->near)) {
        int first = level->first_edge[next.item],
            end = next.key == times[next.item] ? level->first_edge[next.item + 1] : first;
        account->work += NODE_WORK + EDGE_WORK * (end - first);
        for (int i = first; i < end; i++) {
            int node = level->edges[i].node;
            ticks time = next.key + level->edges[i].leg;
            if (time >= times[node] || time > most) continue;
            if (times[node] == NEVER) {
                search->met.at[search->met.count++] = node;
                may[node] = (uint8_t)choices(search, from, marks, node);
                account->work += NODE_WORK + (node < problem->prizes ? 0 : level_work(level, marks, node));
                if (sought == EVERY_MOVE && may[node] & STOPS) stops[count++] = node;
            }
            times[node] = time;
            search->before.at[node] = next.item;
            /* NOLINTNEXTLINE(clang-analyzer-core.UndefinedBinaryOperatorResult): set when the node was first met */
            if (may[node] & PASSES) heap_sift_up(search->near.at, search->near.count++, (heap_entry){time, node});
            if (node == sought || (sought == NEAREST_PRIZE && node < problem->prizes && may[node] & STOPS))
                stops[0] = node, count = 1, most = time - 1;
        }
        if (!search->near.count) break;
    }
    return count;
}

static bool move_to(level_search *search, int index, int node, meter *account) {
    const tour_problem *problem = search->problem;
    if (!make_room(search)) return false;
    level_label from = search->labels.at[index];
    route_state state = {from.time, from.drain};
    mark_word *marks = states_marks(search, search->labels.count);
    for (int i = 0; i < words_of(search); i++) marks[i] = states_marks(search, index)[i];
    account->work += LABEL_WORK + WORD_WORK * words_of(search) + level_work(problem->level, marks, node);
    if (level_step(problem, marks, &state, node, search->times.at[node]) ||
        !rules_in_time(problem, state.time + tour_leg_at(problem, tour_end(problem), INWARD, node)))
        return true;
    if (node == tour_end(problem)) {
        if (!tour_beats(from.score, state.time, &search->best)) return true;
        search->best = (tour_route){.found = true, .score = from.score, .time = state.time};
        search->last = index;
    } else if (node >= problem->prizes) {
        keep_unless_dominated(search, (level_label){state.time, state.drain, from.score, node, index, -1,
                                                    from.missing - is_ordered(search, node)});
    } else if (state.drain + search->reach->drain_out[node] <= problem->vehicle.range) {
        int missing = from.missing - (search->order || problem->required[node]);
        keep_unless_dominated(search, (level_label){state.time, state.drain, from.score + problem->value[node], node,
                                                    index, -1, missing});
    }
    return true;
}

bool states_expand(level_search *search, int index, meter *account) {
    const tour_problem *problem = search->problem;
    int stops[MOST_LEVEL_NODES], count = find_moves(search, index, EVERY_MOVE, stops, account);
    for (int i = 0; i < count; i++)
        if (stops[i] < problem->prizes &&
            problem->places[stops[i]] == problem->places[label_node(&search->labels.at[index])] &&
            !problem->service[stops[i]])
            return move_to(search, index, stops[i], account);
    for (int i = 0; i < count; i++)
        if (!move_to(search, index, stops[i], account)) return false;
    return true;
}

bool states_go_to_nearest(level_search *search, int index, meter *account) {
    int prize;
    return !find_moves(search, index, NEAREST_PRIZE, &prize, account) || move_to(search, index, prize, account);
}

/* Appends, backwards, the node at which a move from a label stops and the gates that it passes. */
static bool trace_move(level_search *search, int index, int stop, visit_list *visits, meter *account) {
    find_moves(search, index, stop, &stop, account);
    assert(search->times.at[stop] < NEVER);
    for (int node = stop; node != label_node(&search->labels.at[index]); node = search->before.at[node])
        if ((node == stop || level_is_gate(search->problem->level, node)) && !VEC_PUSH(*visits, (visit){node}))
            return false;
    return true;
}

bool states_take_route(level_search *search, tour_route *route, meter *account) {
    const tour_problem *problem = search->problem;
    const level_label *labels = search->labels.at;
    if (search->last < 0) return true;
    visit_list *visits = &route->visits;
    route->found = false;
    visits->count = 0;
    for (int index = search->last, stop = tour_end(problem); index >= 0;
         stop = label_node(&labels[index]), index = labels[index].parent)
        if (!trace_move(search, index, stop, visits, account)) return false;
    for (int i = 0; i < visits->count / 2; i++) SWAP(visit, visits->at[i], visits->at[visits->count - 1 - i]);
    ticks time = 0;
    for (int i = 0, at = tour_start(problem); i < visits->count; at = visits->at[i++].node) {
        visits->at[i].leg = level_leg(problem, at, visits->at[i].node);
        time += visits->at[i].leg + problem->service[visits->at[i].node];
    }
    *route = (tour_route){*visits, true, search->best.score, time};
    search->last = -1;
    return true;
}

/* A* by the time that the rest of the order takes with every door open. */
static bool follow(level_search *search, ticks *rest, heap *queue, meter *account) {
    const tour_problem *problem = search->problem;
    int count = search->order_count;
    int64_t score = 0;
    rest[0] = 0;
    for (int missing = 1, next = tour_end(problem); missing <= count; next = search->order[count - missing++]) {
        int prize = search->order[count - missing];
        rest[missing] = MIN(rest[missing - 1] + problem->service[prize] + tour_least_leg(problem, prize, next), NEVER);
        score += problem->value[prize];
    }
    for (int queued = 0;;) {
        for (; queued < search->labels.count; queued++) {
            const level_label *label = &search->labels.at[queued];
            int next = label->missing ? search->order[count - label->missing] : tour_end(problem);
            ticks ends = label->time + tour_least_leg(problem, label_node(label), next) + rest[label->missing];
            if (rules_in_time(problem, ends) && !heap_push(queue, ends, queued)) return meter_out_of_memory(account);
        }
        if (!queue->count || !tour_beats(score, queue->at->key, &search->best)) return true;
        int index = heap_pop(queue).item;
        if (search->labels.at[index].node >= 0 && !states_expand(search, index, account))
            return meter_out_of_memory(account);
        if (!meter_spend(account, LABEL_WORK)) return false;
        if (states_bytes(search) > MOST_BYTES) return meter_out_of_memory(account);
    }
}

bool states_schedule(const tour_problem *problem, const tour_reach *reach, const int *order, int count,
                     bool keeps_chargers, tour_route *route, meter *account) {
    int *stops = NEW(int, count + 1);
    ticks *rest = NEW(ticks, count + 1);
    level_search search = {problem, reach, stops, .names_chargers = keeps_chargers,
                           .best = {.found = route->found, .score = route->score, .time = route->time}};
    heap queue = {0};
    for (int i = 0; stops && i < count; i++)
        if (is_ordered(&search, order[i]) && !(i && order[i] == order[i - 1])) stops[search.order_count++] = order[i];
    bool is_done = ((stops && rest && states_begin(&search, false)) || meter_out_of_memory(account)) &&
                   follow(&search, rest, &queue, account) &&
                   (states_take_route(&search, route, account) || meter_out_of_memory(account));
    states_free(&search);
    VEC_FREE(queue);
    memory_free(stops);
    memory_free(rest);
    return is_done;
}
