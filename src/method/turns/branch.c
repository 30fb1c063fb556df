/* Each node solves the program, and branches on the first thing that is wrong with the solution: spells that want more
 * time than lies between their ends, a spell that beats its curve, or spells that overlap. Every function returns
 * whether its part of the tree is settled. */
#include "method/turns/branch.h"

#include <math.h>

enum { TOLERANCE = 12 }; /* ticks */
enum { NODE_WORK = 1500 };

typedef struct {
    turn_choices choices;
    int splits; /* that may yet be made */
} turn_node;

/* What branching must know of the solution, which the next node overwrites. */
typedef struct {
    spell_figures figures;
    const tour_problem *alone;
    const tour_charger *charger;
    int lane, visit;
    ticks dock_time, forced;
} seen_spell;

static bool settle(turn_search *self, const turn_node *node);

static spell_event beginning(int spell) {
    return (spell_event)(2 * spell);
}

static spell_event ending(int spell) {
    return (spell_event)(2 * spell + 1);
}

static bool add_demand(turn_node *node, demand wanted) {
    if (node->choices.demand_count == MOST_DEMANDS) return false;
    node->choices.demands[node->choices.demand_count++] = wanted;
    return true;
}

static bool settle_with(turn_search *self, turn_node node, demand wanted) {
    return add_demand(&node, wanted) && settle(self, &node);
}

/* The spells on one charger that lie between two's ends, and most exceed the time there; 0 if none do. */
static uint32_t find_crowd(const tour_problem *problem, const seen_spell *spells, int count) {
    uint32_t worst = 0;
    double most = TOLERANCE;
    for (const seen_spell *first = spells; first < spells + count; first++)
        for (const seen_spell *last = spells; first->lane >= 0 && last < spells + count; last++) {
            double from = first->figures.begins, to = last->figures.ends, excess = from - to;
            if (last->lane != first->lane || to <= from) continue;
            uint32_t crowd = 0;
            for (int i = 0; i < count; i++) {
                const spell_figures *own = &spells[i].figures;
                if (spells[i].lane != first->lane || own->held < 1 || own->begins < from - 1 || own->ends > to + 1)
                    continue;
                crowd |= 1U << i;
                excess += own->held / problem->slots[first->lane];
            }
            if (excess > most) most = excess, worst = crowd;
        }
    return worst;
}

/* Whether a spell is in the crowd, and its vehicle has none there that lies this way from it. */
static bool is_outermost(const seen_spell *spells, uint32_t crowd, int spell, int way) {
    for (uint32_t left = crowd; left; left &= left - 1) {
        const seen_spell *other = &spells[__builtin_ctz(left)];
        if (other->alone == spells[spell].alone && (other->visit - spells[spell].visit) * way > 0) return false;
    }
    return crowd >> spell & 1;
}

/* One of them begins first, and one ends last. */
static bool branch_on_crowd(turn_search *self, const turn_node *node, const seen_spell *spells, uint32_t crowd) {
    int8_t slots = (int8_t)self->timing.problem->slots[spells[__builtin_ctz(crowd)].lane];
    bool is_settled = true;
    for (int first = 0; first < node->choices.spell_count; first++)
        for (int last = 0; last < node->choices.spell_count; last++)
            if (is_outermost(spells, crowd, first, -1) && is_outermost(spells, crowd, last, 1))
                is_settled &= settle_with(self, *node, (demand){beginning(first), ending(last), slots, crowd});
    return is_settled;
}

static bool branch_on_curve(turn_search *self, turn_node node, const tour_charger *charger, int spell) {
    bool is_settled = true;
    for (int piece = charger->ceiling ? -1 : 0; piece < timing_pieces(charger); piece++) {
        node.choices.spells[spell].piece = (int8_t)(piece < 0 ? NO_GAIN : piece);
        is_settled &= settle(self, &node);
    }
    return is_settled;
}

/* The spells that hold one charger at the first moment at which it has too few slots; 0 if there is none. */
static uint32_t find_overlap(const tour_problem *problem, const seen_spell *spells, int count) {
    uint32_t first = 0;
    double earliest = INFINITY;
    for (const seen_spell *one = spells; one < spells + count; one++) {
        double moment = one->figures.begins + TOLERANCE;
        if (one->lane < 0 || moment >= earliest) continue;
        uint32_t present = 0;
        for (int i = 0; i < count; i++)
            if (spells[i].lane == one->lane && spells[i].figures.begins <= one->figures.begins &&
                moment < spells[i].figures.ends)
                present |= 1U << i;
        if (__builtin_popcount(present) > problem->slots[one->lane]) first = present, earliest = moment;
    }
    return first;
}

/* Splits a spell in two, between which the other one has its first stay. */
static bool make_way(turn_search *self, turn_node node, const seen_spell *spells, int spell, int other) {
    turn_choices *choices = &node.choices;
    if (choices->spell_count == MOST_SPELLS) return false;
    int rest = choices->spell_count++;
    choices->spells[rest] = (spell_choice){ANY_PIECE, choices->spells[spell].next};
    choices->spells[spell] = (spell_choice){ANY_PIECE, (int16_t)rest};
    for (demand *made = choices->demands; made < choices->demands + choices->demand_count; made++) {
        if (made->from == ending(spell)) made->from = ending(rest);
        if (made->to == ending(spell)) made->to = ending(rest);
        made->spells |= (made->spells >> spell & 1) << rest;
    }
    bool needs_slot = spells[spell].charger->at_once == NEVER; /* to gain anything */
    ticks held = spells[other].dock_time + (needs_slot ? spells[other].forced : 0);
    node.splits--;
    return add_demand(&node, (demand){ending(spell), beginning(other)}) &&
           settle_with(self, node, (demand){beginning(other), beginning(rest), .least = held});
}

/* Of two on one slot, one is over before the other begins, or makes way for it. That is not all that can happen with
 * more slots, nor where only one of them can come and go in no time. */
static bool branch_on_overlap(turn_search *self, const turn_node *node, const seen_spell *spells, uint32_t present) {
    int count = node->choices.spell_count;
    bool is_settled = __builtin_popcount(present) == 2;
    for (int splits = 0; splits <= 1; splits++)
        for (int one = 0; one < count; one++)
            for (int other = 0; present >> one & 1 && other < count; other++) {
                if (one == other || !(present >> other & 1)) continue;
                is_settled &= !spells[one].charger->dock_time == !spells[other].charger->dock_time;
                is_settled &= splits ? make_way(self, *node, spells, one, other)
                                     : settle_with(self, *node, (demand){ending(one), beginning(other)});
            }
    return is_settled;
}

/* Books each spell as one stay, with just enough leeway for the rounding. Returns whether the board took that. */
static bool offer_solution(turn_search *self, const seen_spell *spells, int count) {
    static const ticks LEEWAYS[] = {0, 3, 24};
    const turn_timing *timing = &self->timing;
    tour_route *draft = board_draft(self->board);
    ticks before = branch_most_cost(self->board, self->score);
    if (!VEC_RESIZE(draft->visits, timing->visit_count)) return meter_out_of_memory(self->account);
    memcpy(draft->visits.at, timing->visits, timing->visit_count * sizeof(visit));
    draft->score = self->score;
    for (const ticks *leeway = LEEWAYS; leeway < LEEWAYS + COUNT_OF(LEEWAYS); leeway++) {
        for (const seen_spell *spell = spells; spell < spells + count; spell++) {
            visit *stay = &draft->visits.at[spell->visit];
            stay->is_booked = true;
            stay->booking =
                (tour_window){MAX(llround(spell->figures.begins) - *leeway, 0), llround(spell->figures.ends) + *leeway};
            stay->brings = MAX(spell->alone->vehicle.range - llround(spell->figures.drain) - MIN(*leeway, 2), 0);
        }
        if (queues_measure(&self->desk, timing->problem, draft)) break;
    }
    board_offer(self->board, draft, self->account);
    return branch_most_cost(self->board, self->score) < before;
}

static bool settle(turn_search *self, const turn_node *node) {
    const tour_problem *problem = self->timing.problem;
    int count = node->choices.spell_count;
    for (ticks most_cost; (most_cost = branch_most_cost(self->board, self->score)) >= self->cost;) {
        if (!meter_spend(self->account, NODE_WORK + self->timing.program.work)) return false;
        self->timing.program.work = 0;
        simplex_outcome outcome = timing_solve(&self->timing, &node->choices, most_cost);
        if (outcome != SOLVED || node->splits < 0) return outcome == REFUTED;
        seen_spell spells[MOST_SPELLS] = {0};
        for (int i = 0; i < count; i++) {
            const timed_spell *own = &self->timing.spells[i];
            spells[i] = (seen_spell){timing_read(&self->timing, i),
                                     own->alone,
                                     own->charger,
                                     queues_first_lane(problem, own->node),
                                     own->visit,
                                     own->dock_time,
                                     own->forced};
        }
        uint32_t crowd = find_crowd(problem, spells, count);
        if (crowd) return branch_on_crowd(self, node, spells, crowd);
        for (int i = 0; i < count; i++)
            if (node->choices.spells[i].piece == ANY_PIECE && spells[i].figures.overdraw > 1)
                return branch_on_curve(self, *node, spells[i].charger, i);
        if ((crowd = find_overlap(problem, spells, count))) return branch_on_overlap(self, node, spells, crowd);
        if (!offer_solution(self, spells, count)) return false;
    }
    return true;
}

bool branch_settle(turn_search *self, const course *const *courses, int splits) {
    const tour_problem *problem = self->timing.problem;
    turn_node root = {.splits = splits};
    for (int v = 0; v < problem->vehicles; v++) {
        root.choices.courses[v] = courses[v];
        for (int i = 0; i < courses[v]->count; i++)
            root.choices.spell_count += tour_is_charger(problem, courses[v]->nodes[i]);
    }
    for (int i = 0; i < MOST_SPELLS; i++) root.choices.spells[i] = (spell_choice){ANY_PIECE, LAST_PART};
    return root.choices.spell_count <= MOST_SPELLS && settle(self, &root);
}
