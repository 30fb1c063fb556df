#include "method/turns/timing.h"

#include <math.h>

/* The columns of a spell. It is on the charger for its docking and its length. */
enum { QUEUE, LENGTH, BREAKS, GAIN, SPELL_COLUMNS };
enum { LAST_END };                    /* the first column */
enum { ROUNDING = 8 };                /* ticks */
static const double TIE_BREAK = 1e-6; /* the cost of time that does not count */

/* One vehicle's way through the program. */
typedef struct {
    turn_timing *timing;
    const turn_choices *choices;
    const tour_problem *alone;
    linear_form time, drain;
    bool has_left, has_served;
    int columns, spells; /* so far, of all the vehicles */
} timer;

/* The time to charge to the ceiling is concave in the room, and so the least of these lines. */
typedef struct {
    double rate, at_ceiling;
} curve_line;

static curve_line line_of(const tour_charger *charger, int piece) {
    curve_piece part = piece < charger->pieces ? charger->piece[piece] : (curve_piece){charger->at_once, 0};
    return (curve_line){part.rate, charger_exact_time(charger, part.room, part.room) - part.rate * (double)part.room};
}

static double time_to_ceiling(const tour_charger *charger, double room) {
    double least = INFINITY;
    for (int i = 0; i < timing_pieces(charger); i++) {
        curve_line line = line_of(charger, i);
        least = fmin(least, line.at_ceiling + line.rate * room);
    }
    return least;
}

/* Adds the row that so many times a form is at most so many ticks. */
static linear_form *at_most(turn_timing *self, double times, const linear_form *form, double most) {
    linear_form *row = simplex_add_row(&self->program);
    simplex_add(&self->program, row, times, form);
    row->constant -= most / self->scale;
    return row;
}

static void pass(timer *now, ticks time, ticks drain) {
    now->time.constant += (double)time / now->timing->scale;
    now->drain.constant += (double)drain / now->timing->scale;
}

static void wait(timer *now, int column) {
    now->time.of[column] = 1;
    now->drain.of[column] = now->alone->idle_drain;
}

/* The drain is that after the breaks. */
static void keep_to_curve(timer *now, const timed_spell *spell, int piece) {
    const tour_charger *charger = spell->charger;
    int length = spell->column + LENGTH, gain = spell->column + GAIN;
    linear_form *row = simplex_add_row(&now->timing->program);
    row->of[gain] = piece == NO_GAIN ? 1 : charger->at_once < NEVER ? 0 : charger->piece->rate;
    row->of[length] = piece == NO_GAIN ? 0 : -1;
    at_most(now->timing, -1, &now->drain, piece < 0 ? 0 : -(double)charger->ceiling)->of[gain] = 1;
    for (int last = 0; piece >= 0 && last < timing_pieces(charger); last++) {
        curve_line from = line_of(charger, piece), to = line_of(charger, last);
        double steeper = from.rate - to.rate;
        row = at_most(now->timing, steeper, &now->drain,
                      to.at_ceiling - from.at_ceiling + steeper * (double)charger->ceiling);
        row->of[gain] = to.rate;
        row->of[length] = -1;
    }
}

static ticks forced_stay(const tour_problem *alone, const visit *first) {
    route_state state = rules_begin(alone);
    rules_dock(alone, &state, first);
    ticks docked = state.time;
    rules_top_up(alone, &state, alone->vehicle.range);
    return alone->idle_drain > 0 ? state.time - docked : 0;
}

static void time_spell(timer *now, int index, const visit *next) {
    turn_timing *self = now->timing;
    const tour_problem *alone = now->alone;
    route_state first = rules_begin(alone);
    first.has_left = now->has_left;
    timed_spell *spell = &self->spells[index];
    spell->alone = alone;
    spell->charger = tour_charger_at(alone, next->node);
    spell->node = next->node;
    spell->visit = self->visit_count - 1;
    spell->dock_time = rules_dock_time(alone, &first, next);
    spell->forced = now->has_left ? 0 : forced_stay(alone, next);
    spell->column = now->columns;
    now->columns += SPELL_COLUMNS;

    if (spell->dock_time == spell->charger->dock_time) wait(now, spell->column + QUEUE); /* else it is docked */
    bool may_be_low = !now->has_served && rules_is_on_the_spot(alone, next);
    at_most(self, 1, &now->drain, (double)MAX(alone->vehicle.range, may_be_low ? first.drain : 0));
    spell->begins = now->time;
    spell->drain = now->drain;
    wait(now, spell->column + BREAKS);
    keep_to_curve(now, spell, now->choices->spells[index].piece);
    pass(now, spell->dock_time, 0);
    now->time.of[spell->column + LENGTH] = 1;
    now->drain.of[spell->column + GAIN] = -1;
    self->program.cost.of[spell->column + BREAKS] = self->program.cost.of[spell->column + GAIN] = TIE_BREAK / 8;
}

static void time_prize(timer *now, visit *next, tour_window window) {
    int node = next->node;
    next->is_booked = true;
    next->booking = window;
    if (window.open > 0) {
        wait(now, now->columns++);
        at_most(now->timing, -1, &now->time, -(double)window.open);
    }
    if (window.close < NEVER) at_most(now->timing, 1, &now->time, (double)window.close);
    pass(now, now->alone->service[node], now->alone->drain[node]);
    now->has_served = true;
}

static visit *add_visit(timer *now, int from, int node) {
    visit *next = &now->timing->visits[now->timing->visit_count++];
    *next = (visit){node, from == node ? 0 : tour_least_leg(now->alone, from, node)};
    pass(now, next->leg, next->leg);
    return next;
}

static bool stays(const tour_problem *alone, const course *way) {
    return way->count == 1 && alone->vehicle.may_stay;
}

static void time_course(timer *now, const course *way) {
    const tour_problem *alone = now->alone;
    const tour_vehicle *vehicle = &alone->vehicle;
    route_state first = rules_begin(alone);
    now->time = now->drain = (linear_form){0};
    now->has_left = now->has_served = false;
    pass(now, stays(alone, way) ? 0 : first.time, first.drain);
    for (int i = 0, at = tour_start(alone); i < way->count; at = way->nodes[i++], now->has_left = true) {
        int node = way->nodes[i];
        if (node < alone->prizes) time_prize(now, add_visit(now, at, node), course_window(alone, way, i));
        if (node == tour_end(alone)) add_visit(now, at, node);
        if (!tour_is_charger(alone, node)) continue;
        for (int spell = now->spells++; spell != LAST_PART; spell = now->choices->spells[spell].next) {
            time_spell(now, spell, add_visit(now, at, node));
            at = node;
            now->has_left = true;
        }
    }
    if (tour_has(alone, TRAIT_BATTERY) && (way->count > 1 || !vehicle->is_spare))
        at_most(now->timing, 1, &now->drain, (double)(vehicle->range - vehicle->end_spare));
}

static void add_held(const turn_timing *self, linear_form *sum, double times, int spell) {
    sum->constant += times * (double)self->spells[spell].dock_time / self->scale;
    sum->of[self->spells[spell].column + LENGTH] += times;
}

static void add_event(const turn_timing *self, linear_form *sum, double times, spell_event event) {
    simplex_add(&self->program, sum, times, &self->spells[event / 2].begins);
    if (event % 2 == 0) return;
    add_held(self, sum, times, event / 2);
    sum->of[self->spells[event / 2].column + BREAKS] += times;
}

static void add_demand(turn_timing *self, const demand *wanted) {
    linear_form *row = simplex_add_row(&self->program);
    row->constant = (double)wanted->least / self->scale;
    add_event(self, row, 1, wanted->from);
    add_event(self, row, -1, wanted->to);
    for (uint32_t left = wanted->spells; left; left &= left - 1)
        add_held(self, row, 1.0 / wanted->slots, __builtin_ctz(left));
}

/* Sets the scale, and returns how many columns there are. */
static int size_up(turn_timing *self, const turn_choices *choices) {
    int columns = 1 + SPELL_COLUMNS * choices->spell_count;
    self->scale = 1;
    for (int v = 0; v < self->problem->vehicles; v++) {
        const course *way = choices->courses[v];
        const tour_problem *alone = &self->problem->alone[v];
        self->scale += (double)(way->time + (way->count > 1 ? self->problem->longest_dock_time : 0));
        for (int i = 0; i < way->count; i++) columns += course_window(alone, way, i).open > 0;
    }
    return columns;
}

simplex_outcome timing_solve(turn_timing *self, const turn_choices *choices, ticks most_cost) {
    const tour_problem *problem = self->problem;
    simplex *program = &self->program;
    int columns = size_up(self, choices);
    simplex_begin(program, columns, ROUNDING / self->scale);
    if (program->is_too_large) return UNSOLVED;
    timer now = {self, choices, .columns = 1};
    linear_form total = {0};
    self->visit_count = 0;
    for (int v = 0; v < problem->vehicles; v++) {
        now.alone = &problem->alone[v];
        time_course(&now, choices->courses[v]);
        ticks latest = MIN(now.alone->vehicle.budget, tour_sums_times(problem) ? NEVER : most_cost);
        if (latest < NEVER) at_most(self, 1, &now.time, (double)latest);
        at_most(self, 1, &now.time, 0)->of[LAST_END] = -1;
        simplex_add(program, &total, 1, &now.time);
        if (!stays(now.alone, choices->courses[v])) total.constant -= (double)now.alone->vehicle.ready / self->scale;
    }
    if (tour_has(problem, TRAIT_TOTAL) && most_cost < NEVER) at_most(self, 1, &total, (double)most_cost);
    for (int i = 0; i < choices->demand_count; i++) add_demand(self, &choices->demands[i]);
    simplex_add(program, &program->cost, tour_sums_times(problem) ? 1 : TIE_BREAK, &total);
    program->cost.of[LAST_END] = tour_sums_times(problem) ? TIE_BREAK : 1;
    return simplex_solve(program);
}

spell_figures timing_read(const turn_timing *self, int index) {
    const timed_spell *spell = &self->spells[index];
    const double *own = &self->program.value[spell->column];
    double length = own[LENGTH] * self->scale, breaks = own[BREAKS] * self->scale, gain = own[GAIN] * self->scale;
    spell_figures figures = {simplex_value(&self->program, &spell->begins) * self->scale,
                             .held = (double)spell->dock_time + length,
                             .drain = simplex_value(&self->program, &spell->drain) * self->scale};
    figures.ends = figures.begins + figures.held + breaks;
    double room = figures.drain + breaks * spell->alone->idle_drain - (double)spell->charger->ceiling;
    double needed = time_to_ceiling(spell->charger, room) - time_to_ceiling(spell->charger, room - gain);
    figures.overdraw = fmax(needed - length, gain - fmax(room, 0));
    return figures;
}
