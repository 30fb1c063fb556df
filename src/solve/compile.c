#include "solve/compile.h"

#include "solve/legs.h"
#include "solve/locks.h"
#include "solve/precedence.h"
#include "solve/shortlist.h"
#include "solve/windows.h"
#include <math.h>

tour_vehicle given_limits(const compiled_mission *compiled, const sortie_mission *vehicle) {
    tour_vehicle own = units_limits(&compiled->scale, vehicle);
    if (compiled->start_refill >= 0)
        own.first_range =
            MIN(own.first_range + units_refill(&compiled->scale, vehicle, compiled->start_refill), own.range);
    return own;
}

/* A charger under the start makes the battery full. Where there are short cuts, the way by a charger may be the
 * quicker, or the only one, so the chargers stay, under a battery that never binds. */
tour_vehicle binding_limits(const compiled_mission *compiled, const sortie_mission *vehicle) {
    tour_vehicle own = given_limits(compiled, vehicle);
    bool has_chargers = vehicle->points[SORTIE_CHARGER].count || mission_refills(vehicle);
    if (compiled->start_charger >= 0) own.first_range = own.range;
    if (own.first_range < NEVER || (has_chargers && compiled->has_shortcuts)) {
        own.range = MIN(own.range, NEVER / 2);
        own.first_range = MIN(own.first_range, NEVER / 2);
    }
    if (has_chargers && compiled->has_shortcuts) return own;
    bool may_bind = own.first_range < NEVER && own.budget > own.first_range - own.end_spare;
    if (may_bind && (has_chargers || compiled->scale.has_clock)) return own;
    return (tour_vehicle){.budget = MIN(own.budget, own.first_range),
                          .range = NEVER,
                          .first_range = NEVER,
                          .ready = own.ready,
                          .may_stay = own.may_stay};
}

int64_t compiled_value(const compiled_mission *compiled, const visit *visits, int count) {
    int64_t value = 0;
    for (int i = 0; i < count; i++) {
        int prize = compiled_prize(compiled, visits[i].node);
        if (prize >= 0) value += compiled->team.vehicles->points[SORTIE_PRIZE].at[prize].value;
    }
    return value;
}

compiled_mission *compile_begin(sortie_solver *solver, const question *asked, meter *account) {
    arena_clear(&solver->scratch);
    compiled_mission *compiled = TAKE(&solver->scratch, compiled_mission, 1);
    if (compiled) fleet_of(asked->mission, &compiled->team, &solver->scratch);
    if (solver->scratch.failed && !meter_out_of_memory(account)) return NULL;
    const mission_fleet *team = &compiled->team;
    const sortie_mission *first = team->vehicles;
    solver_open_travel(solver, team->fastest, account);
    travel_expect_fleet(&solver->ways, team);
    if (mission_is_level(first)) travel_mind_gates(&solver->ways);
    bool may_end_fuller = false; /* than its reserve, under another battery */
    for (int i = 0; asked->tries_any_limits && i < team->count; i++)
        may_end_fuller |= team->vehicles[i].extra[SORTIE_END_CHARGE] > 0;
    units_choose(&compiled->scale, team, &solver->ways, may_end_fuller);
    compiled->has_shortcuts = solver->ways.nature.has_shortcuts;
    compiled->has_paths = solver->ways.nature.has_paths;
    int start = mission_start(first)->cell;
    compiled->start_refill = mission_refills(first) ? mission_point_on(first, SORTIE_REFILL, start) : -1;
    compiled->start_charger =
        compiled->scale.has_clock || team->count > 1 ? -1 : mission_point_on(first, SORTIE_CHARGER, start);
    if (!compiled->scale.is_too_long) return compiled;
    meter_refuse(account, "the mission's times are too long beside a step; shorten them or lower speed");
    return NULL;
}

typedef struct {
    sortie_solver *solver;
    compiled_mission *compiled;
    const question *asked;
    meter *account;
    ticks budget, limit; /* in travel's units: no route is longer, and no leg */
    int *places;         /* by column */
} compiler;

static int count_goals(const sortie_mission *mission) {
    return mission_end(mission) == SORTIE_END_AT_GOAL ? mission->points[SORTIE_GOAL].count : 0;
}

/* Of very many prizes, those within the budget of the start may be few enough for an exact table. Sets `times` to those
 * from the start to each prize, or leaves it if they are not worth measuring. */
static bool measure_from_start(const compiler *work, const ticks **times) {
    const sortie_mission *mission = work->compiled->team.vehicles;
    int prizes = mission->points[SORTIE_PRIZE].count;
    if (prizes <= MOST_TABLED_NODES || work->budget >= units_to_travel(&work->compiled->scale, NEVER) ||
        work->compiled->team.count > 1 || work->compiled->has_shortcuts || work->asked->aim != SEEK_BEST)
        return true;
    int *places = TAKE(&work->solver->scratch, int, 1 + prizes);
    table_query query = {places, 1 + prizes, 1, work->budget, .times = TAKE(&work->solver->scratch, ticks, 1 + prizes)};
    if (work->solver->scratch.failed) return meter_out_of_memory(work->account);
    places[0] = mission_start(mission)->cell;
    for (int i = 0; i < prizes; i++) {
        const mission_point *prize = &mission->points[SORTIE_PRIZE].at[i];
        places[1 + i] = prize->is_done ? places[0] : prize->cell; /* its own may be blocked */
    }
    *times = query.times + 1;
    return travel_fill(&work->solver->ways, &query, work->account);
}

static bool matters(const compiler *work, const mission_point *prize) {
    return !prize->is_done &&
           (prize->required || (work->asked->aim == SEEK_BEST && prize->value) || work->compiled->has_shortcuts ||
            locks_key_of(work->compiled->team.vehicles, prize) >= 0);
}

/* Sets `prize_of` to those that matter, or that one of them must come after, and returns how many; -1 if the meter
 * stops. `is_required` is by the mission's index, and takes in those before the required ones. */
static int choose_prizes(const compiler *work, bool *is_required) {
    arena *pool = &work->solver->scratch;
    const sortie_mission *mission = work->compiled->team.vehicles;
    const point_list *prizes = &mission->points[SORTIE_PRIZE];
    const ticks *from_start = NULL;
    bool *is_chosen = TAKE(pool, bool, prizes->count);
    int *chosen = work->compiled->prize_of = TAKE(pool, int, prizes->count), count = 0;
    if (pool->failed ? !meter_out_of_memory(work->account) : !measure_from_start(work, &from_start)) return -1;
    for (int i = 0; i < prizes->count; i++) {
        is_required[i] = mission_requires(&prizes->at[i]);
        is_chosen[i] = matters(work, &prizes->at[i]) && (!from_start || from_start[i] < NEVER || is_required[i]);
    }
    if (mission->earlier.count &&
        !(precedence_mark_earlier(mission, is_required, pool) && precedence_mark_earlier(mission, is_chosen, pool)) &&
        !meter_out_of_memory(work->account))
        return -1;
    for (int i = 0; i < prizes->count; i++)
        if (is_chosen[i]) chosen[count++] = i;
    return count;
}

/* Lists them with their worth. */
static bool list_prizes(const compiler *work, int most_nodes, int other_rows) {
    arena *pool = &work->solver->scratch;
    compiled_mission *compiled = work->compiled;
    const point_list *prizes = &compiled->team.vehicles->points[SORTIE_PRIZE];
    int64_t *value = TAKE_ZEROS(pool, int64_t, most_nodes);
    ticks *service = TAKE_ZEROS(pool, ticks, most_nodes);
    bool *required = TAKE_ZEROS(pool, bool, most_nodes), *is_required = TAKE(pool, bool, prizes->count);
    int count = choose_prizes(work, is_required);
    if (count < 0) return false;
    int kept = work->asked->legs == EXACT_TIMES
                   ? count
                   : shortlist(work->solver, compiled, count, other_rows, work->limit, work->account);
    tour_problem *problem = &compiled->problem;
    *problem = (tour_problem){kept < count ? TRAIT_PARTIAL : 0,
                              kept,
                              .value = value,
                              .service = service,
                              .drain = service,
                              .required = required};
    for (int node = 0; node < count; node++) {
        const mission_point *prize = &prizes->at[compiled->prize_of[node]];
        int64_t worth = work->asked->aim == SEEK_BEST ? prize->value : 0;
        problem->value_set_aside += node < kept ? 0 : worth;
        if (node >= kept) continue;
        value[node] = worth;
        service[node] = units_ticks(&compiled->scale, prize->service);
        required[node] = is_required[compiled->prize_of[node]];
        work->places[node] = prize->cell;
    }
    return !work->account->starved;
}

/* Vehicles that stand alike share what their service drains. The problem's own is the least. */
static void add_drains(compiled_mission *compiled, int vehicle, int nodes, arena *pool) {
    tour_problem *problem = &compiled->problem;
    compiled_vehicle *own = &compiled->vehicles[vehicle];
    double idle_drain = compiled->team.vehicles[vehicle].extra[SORTIE_IDLE_DRAIN];
    int first = 0;
    while (compiled->team.vehicles[first].extra[SORTIE_IDLE_DRAIN] != idle_drain) first++;
    ticks *drain = first == vehicle ? TAKE_ZEROS(pool, ticks, nodes) : NULL;
    own->drain = drain ? drain : compiled->vehicles[first].drain;
    own->spared = compiled->vehicles[first].spared;
    for (int node = 0; drain && node < problem->prizes; node++) {
        drain[node] = MIN((ticks)((double)problem->service[node] * idle_drain), problem->service[node]);
        own->spared += problem->service[node] - drain[node];
    }
    if (vehicle && idle_drain >= problem->idle_drain) return;
    problem->idle_drain = idle_drain;
    problem->drain = own->drain;
    problem->spared = own->spared;
}

static bool add_clock(const compiler *work, int nodes) {
    compiled_mission *compiled = work->compiled;
    arena *pool = &work->solver->scratch;
    const sortie_mission *mission = compiled->team.vehicles;
    tour_problem *problem = &compiled->problem;
    int *kind_of = TAKE(pool, int, compiled->chargers);
    sortie_skills *needs = TAKE_ZEROS(pool, sortie_skills, nodes), needed = 0;
    windows_make_room(compiled, nodes, pool);
    for (int i = 0; i < compiled->team.count; i++) add_drains(compiled, i, nodes, pool);
    if (pool->failed || (mission->earlier.count && !precedence_compile(compiled, pool)))
        return meter_out_of_memory(work->account);
    problem->traits |= TRAIT_CLOCK;
    problem->kind_of = mission->terms.count ? kind_of : NULL;
    problem->needs = needs;
    for (int node = 0; node < problem->prizes; node++)
        needed |= needs[node] = mission->points[SORTIE_PRIZE].at[compiled->prize_of[node]].skills;
    for (int i = 0; i < compiled->chargers; i++) {
        kind_of[i] = mission->points[SORTIE_CHARGER].at[i].terms;
        needed |= needs[problem->first_charger + i] = mission->points[SORTIE_CHARGER].at[i].skills;
    }
    for (int i = 0; i < compiled->team.count; i++) problem->traits |= needed & ~mission[i].skills ? TRAIT_SKILLS : 0;
    return true;
}

/* Gives a vehicle the nodes from `count` on, unless it can share another's. Returns the new count. */
static int list_ends(const compiler *work, int vehicle, int count) {
    const sortie_mission *missions = work->compiled->team.vehicles, *own = &missions[vehicle];
    compiled_vehicle *all = work->compiled->vehicles;
    int first = compiled_is_spare(work->compiled, vehicle), goals = count_goals(own);
    while (first < vehicle && !mission_has_ends_of(&missions[first], own)) first++;
    all[vehicle] =
        (compiled_vehicle){first < vehicle ? all[first].start : count, .goal_columns = goals > 1 ? goals : 0};
    if (first < vehicle) return count;
    work->places[count] = mission_start(own)->cell;
    work->places[count + 1] = goals == 1 ? own->points[SORTIE_GOAL].at->cell : mission_start(own)->cell;
    return count + 2;
}

/* The same for the columns of its goals, if it has several. */
static int list_goals(const compiler *work, int vehicle, int count) {
    const sortie_mission *missions = work->compiled->team.vehicles, *own = &missions[vehicle];
    compiled_vehicle *all = work->compiled->vehicles;
    int first = 0;
    while (first < vehicle && !(all[first].goal_columns && mission_has_goals_of(&missions[first], own))) first++;
    all[vehicle].first_goal = first < vehicle ? all[first].first_goal : count;
    for (int i = 0; first == vehicle && i < all[vehicle].goal_columns; i++)
        work->places[count++] = own->points[SORTIE_GOAL].at[i].cell;
    return count;
}

/* Sets `rows` to the number of nodes, with the cells of doors. */
static bool list_nodes(compiler *work, int *rows) {
    compiled_mission *compiled = work->compiled;
    mission_fleet team = compiled->team;
    const sortie_mission *mission = team.vehicles;
    tour_problem *problem = &compiled->problem;
    int others = 2 * team.count + compiled->chargers + mission->door_cells.count,
        most = mission->points[SORTIE_PRIZE].count + others, goals = 0;
    for (int i = 0; i < team.count; i++) goals += count_goals(&team.vehicles[i]);
    work->places = TAKE(&work->solver->scratch, int, most + goals);
    compiled->vehicles = TAKE(&work->solver->scratch, compiled_vehicle, team.count);
    compiled->alone = TAKE(&work->solver->scratch, tour_problem, team.count);
    const bool *none = team.count > 1 ? TAKE_ZEROS(&work->solver->scratch, bool, most) : NULL;
    if (!list_prizes(work, most, others)) return false;
    compiled->required_alone = none ? none : problem->required;
    int count = problem->prizes;
    for (int i = 0; i < team.count; i++) count = list_ends(work, i, count);
    problem->first_charger = count;
    for (int i = 0; i < compiled->chargers - mission_refills(mission); i++)
        work->places[count++] = mission->points[SORTIE_CHARGER].at[i].cell;
    for (int i = 0; i < mission_refills(mission); i++)
        work->places[count++] = mission->points[SORTIE_REFILL].at[i].cell;
    for (int i = 0; i < mission->door_cells.count; i++) work->places[count++] = mission->door_cells.at[i];
    *rows = count;
    for (int i = 0; i < team.count; i++) count = list_goals(work, i, count);
    problem->stride = count;
    problem->places = work->places;
    problem->vehicles = team.count;
    problem->traits |= (team.count > 1 ? TRAIT_FLEET : 0) | (work->solver->ways.nature.has_parity ? TRAIT_PARITY : 0);
    return !compiled->scale.has_clock || add_clock(work, most);
}

/* Sets how far a route and a leg can go. Returns whether any route may need a charger. */
static bool find_horizon(compiler *work) {
    const compiled_mission *compiled = work->compiled;
    bool may_charge = false;
    for (int i = 0; i < compiled->team.count; i++) {
        const sortie_mission *vehicle = &compiled->team.vehicles[i];
        tour_vehicle own = binding_limits(compiled, vehicle);
        may_charge |= own.range < NEVER || (work->asked->tries_any_limits && isfinite(vehicle->rules.battery));
        if (work->asked->tries_any_limits) own.budget = own.range = NEVER;
        work->budget = MAX(work->budget, units_to_travel(&compiled->scale, own.budget));
        work->limit =
            MAX(work->limit,
                units_to_travel(&compiled->scale, mission_is_level(vehicle) ? own.budget : MIN(own.budget, own.range)));
    }
    return may_charge;
}

bool compile(sortie_solver *solver, compiled_mission *compiled, const question *asked, meter *account) {
    enum { ROWS_OF_ONE_ROUTE = 2 };
    const sortie_mission *mission = compiled->team.vehicles;
    tour_problem *problem = &compiled->problem;
    compiler work = {solver, compiled, asked, account};
    bool may_charge = find_horizon(&work);
    compiled->chargers = (may_charge ? mission->points[SORTIE_CHARGER].count : 0) + mission_refills(mission);
    table_query query = {.limit = work.limit, .guarantee = asked->legs};
    if (!list_nodes(&work, &query.rows)) return false;
    if (!problem->prizes && !compiled->scale.finer && !tour_has(problem, TRAIT_CLOCK | TRAIT_FLEET) &&
        mission_has_even_steps(mission) && (may_charge || compiled->vehicles->goal_columns)) {
        problem->traits |= TRAIT_CELLS;
        return true;
    }
    query.cells = work.places;
    query.prizes = problem->prizes;
    query.count = (int)problem->stride;
    /* One route is found about as soon as it could be forecast. If not, the search for any route estimates it. */
    if (query.rows <= ROWS_OF_ONE_ROUTE && asked->aim != SEEK_ANY) query.guarantee = EXACT_TIMES;
    return legs_compile(solver, compiled, query, account);
}
