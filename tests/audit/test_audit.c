/* Audits against a search of every (cell, prizes, doors), and levels that such a search could not finish. */
#include "model/map.h"
#include "support/support.h"
#include "support/world.h"

#include <stdlib.h>

enum { WIDTH = 7, HEIGHT = 4, CELLS = WIDTH * HEIGHT, PRIZES = 6, DOORS = 4 };
enum { STATES = 2 * CELLS << (PRIZES + DOORS), NO_STATE = -1 };

typedef struct {
    whereabouts at;
    unsigned taken, opened;
} player;

typedef struct {
    world place;
    int door_on[CELLS];
    double times[STATES];
    bool can_finish[STATES];
    int_vec seen;
    unsigned ever_taken;
} exploration;

static int state_of(player one) {
    return (int)(((2U * one.at.cell + one.at.held) << PRIZES | one.taken) << DOORS | one.opened);
}

static player player_of(int state) {
    int where = state >> (PRIZES + DOORS);
    return (player){{where / 2, where % 2}, state >> DOORS & ((1 << PRIZES) - 1), state & ((1 << DOORS) - 1)};
}

static int keys_in_hand(const sortie_mission *mission, player one, const char *key) {
    int held = 0;
    for (int i = 0; i < sortie_mission_count(mission, SORTIE_PRIZE); i++)
        held +=
            (one.taken >> i & 1 || sortie_mission_is_done(mission, i)) && !strcmp(sortie_mission_key(mission, i), key);
    for (int i = 0; i < DOORS; i++)
        if (one.opened >> i & 1 && !strcmp(sortie_mission_door(mission, i).key, key))
            held -= sortie_mission_door(mission, i).count;
    return held;
}

/* No link joins diagonal neighbours, so such a move is a walk. */
static int move(const exploration *all, int state, whereabouts to) {
    player one = player_of(state);
    int dx = to.cell % WIDTH - one.at.cell % WIDTH, dy = to.cell / WIDTH - one.at.cell / WIDTH;
    if (abs(dx) == 1 && abs(dy) == 1 && (all->door_on[to.cell - dx] >= 0 || all->door_on[one.at.cell + dx] >= 0))
        return NO_STATE;
    int index = all->door_on[to.cell];
    if (index >= 0 && !(one.opened >> index & 1)) {
        sortie_door door = sortie_mission_door(all->place.mission, index);
        if (keys_in_hand(all->place.mission, one, door.key) < door.count) return NO_STATE;
        one.opened |= (unsigned)door.spends << index;
    }
    return state_of((player){to, one.taken | all->place.cells[to.cell].prizes, one.opened});
}

/* Passes times forwards and hope backwards, over every step once. Returns whether anything changed. */
static bool sweep(exploration *all) {
    bool has_changed = false;
    for (int i = 0; i < all->seen.count; i++) {
        int state = all->seen.at[i];
        player one = player_of(state);
        bool can_finish = all->can_finish[state] ||
                          (!(all->place.required & ~one.taken) &&
                           (all->place.rules.end == SORTIE_END_ANYWHERE || all->place.cells[one.at.cell].is_end));
        all->ever_taken |= one.taken;
        world_list_moves(&all->place, one.at, false);
        for (int k = 0; k < all->place.moves.count; k++) {
            int next = move(all, state, all->place.moves.at[k].to);
            if (next == NO_STATE) continue;
            double time = all->times[state] + all->place.moves.at[k].time;
            can_finish |= all->can_finish[next];
            if (isinf(all->times[next])) assert_true(VEC_PUSH(all->seen, next));
            if (time < all->times[next] - BRUTE_SLACK) all->times[next] = time, has_changed = true;
        }
        has_changed |= can_finish != all->can_finish[state];
        all->can_finish[state] = can_finish;
    }
    return has_changed;
}

static int cell_of(sortie_position at) {
    return (int)at.y * WIDTH + (int)at.x;
}

static void explore(exploration *all, const sortie_mission *mission) {
    *all = (exploration){world_open(mission, sortie_mission_rules(mission), BRUTE_QUICKEST)};
    for (int i = 0; i < STATES; i++) all->times[i] = INFINITY;
    for (int i = 0; i < CELLS; i++) all->door_on[i] = -1;
    for (int i = 0; i < sortie_mission_count(mission, SORTIE_DOOR); i++)
        for (int k = 0; k < sortie_mission_door(mission, i).cell_count; k++)
            all->door_on[cell_of(sortie_mission_door(mission, i).cells[k])] = i;
    int start = state_of((player){{all->place.start}, all->place.cells[all->place.start].prizes});
    all->times[start] = 0;
    assert_true(VEC_PUSH(all->seen, start));
    while (sweep(all)) continue;
}

static sortie_position position_of(int cell) {
    return (sortie_position){cell % WIDTH, cell / WIDTH}; /* NOLINT(bugprone-integer-division) */
}

/* `cells` is a shuffle. Its first two are for a link, and the rest of its first half is floor for points. */
static void fill_map(sortie_map *map, const int *cells, rng *random) {
    static const sortie_position WAYS[] = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}, {1, 1}};
    uint8_t costs[CELLS];
    double walls = 0.8 * rng_unit(random);
    for (int i = 0; i < CELLS; i++)
        costs[cells[i]] = i >= CELLS / 2 && rng_chance(random, walls) ? 0 : 1 + rng_chance(random, 0.1);
    assert_true(sortie_map_fill(map, WIDTH, HEIGHT, costs, NULL));
    assert_true(sortie_map_wrap(map, rng_chance(random, 0.15), rng_chance(random, 0.15), NULL));
    for (int arrows = rng_below(random, 8); arrows; arrows--)
        assert_true(sortie_map_direct(map, rng_below(random, WIDTH), rng_below(random, HEIGHT),
                                      WAYS[rng_below(random, COUNT_OF(WAYS))], NULL));
    sortie_link link = {position_of(cells[0]), position_of(cells[2 - rng_below(random, 2)]), rng_below(random, 3), true,
                        rng_chance(random, 0.5)};
    link.one_way = cell_of(link.to) != cells[1] || rng_chance(random, 0.5);
    if (rng_chance(random, 0.5) && fabs((link.to.x - link.from.x) * (link.to.y - link.from.y)) != 1)
        assert_true(sortie_map_add_link(map, &link, NULL));
}

static void make_level(sortie_mission *mission, rng *random) {
    static const char *const KEYS[] = {"small", "small", "red", "blue", "coin"};
    enum { FIRST_DOOR = 2, WIDE = FIRST_DOOR + DOORS, START, GOAL };
    int cells[CELLS] = {0};
    for (int i = 0; i < CELLS; i++) {
        int other = rng_below(random, i + 1);
        cells[i] = cells[other], cells[other] = i;
    }
    fill_map(sortie_mission_reset_own(mission), cells, random);
    sortie_rules rules = sortie_default_rules();
    rules.moves = rng_chance(random, 0.25) ? 8 : 4;
    rules.end =
        rng_chance(random, 0.7) ? SORTIE_END_AT_GOAL : rng_between(random, SORTIE_END_AT_START, SORTIE_END_ANYWHERE);
    assert_true(sortie_mission_set_rules(mission, &rules, NULL));
    assert_true(sortie_mission_set(mission, SORTIE_EXIT_ON_TOUCH,
                                   rules.end == SORTIE_END_AT_GOAL && rng_chance(random, 0.3), NULL));
    assert_true(sortie_mission_add(mission, SORTIE_START, &(sortie_point){.at = position_of(cells[START])}, NULL));
    int goal = cells[rng_chance(random, 0.8) ? GOAL : FIRST_DOOR];
    assert_true(sortie_mission_add(mission, SORTIE_GOAL, &(sortie_point){.at = position_of(goal)}, NULL));
    for (int i = 0; i < PRIZES; i++) {
        sortie_point prize = {NULL, position_of(cells[rng_between(random, WIDE, CELLS / 2 - 1)]), 1,
                              .required = rng_chance(random, 0.2)};
        assert_true(sortie_mission_add(mission, SORTIE_PRIZE, &prize, NULL));
        assert_true(sortie_mission_set_key(mission, i, KEYS[rng_below(random, COUNT_OF(KEYS))], NULL));
        assert_true(sortie_mission_set_done(mission, i, rng_chance(random, 0.05), NULL));
    }
    bool spends = rng_chance(random, 0.7);
    for (int i = 0; i < DOORS; i++) {
        sortie_position at[] = {position_of(cells[FIRST_DOOR + i]), position_of(cells[FIRST_DOOR + i + 1])};
        int key = rng_below(random, COUNT_OF(KEYS) - 1);
        sortie_door door = {NULL,
                            at,
                            1 + (i == DOORS - 1 && rng_chance(random, 0.5)),
                            KEYS[key],
                            1 + rng_chance(random, 0.2),
                            spends && key < 2};
        assert_true(sortie_mission_add_door(mission, &door, NULL));
    }
}

/* Whether a player can finish from a state that need not be reachable. */
static bool could_finish(const exploration *all, player one) {
    static bool is_seen[STATES];
    world place = world_open(all->place.mission, all->place.rules, BRUTE_QUICKEST);
    int_vec seen = {0};
    bool finishes = false;
    assert_true(VEC_PUSH(seen, state_of(one)));
    for (int i = 0; i < seen.count && !finishes; i++) {
        one = player_of(seen.at[i]);
        finishes = !(place.required & ~one.taken) &&
                   (place.rules.end == SORTIE_END_ANYWHERE || place.cells[one.at.cell].is_end);
        world_list_moves(&place, one.at, false);
        for (int k = 0; k < place.moves.count; k++) {
            int next = move(all, seen.at[i], place.moves.at[k].to);
            if (next != NO_STATE && !is_seen[next]) assert_true(is_seen[next] = VEC_PUSH(seen, next));
        }
    }
    while (seen.count) is_seen[seen.at[--seen.count]] = false;
    VEC_FREE(seen);
    world_close(&place);
    return finishes;
}

static bool ever_on_door(const exploration *all, int door) {
    for (int i = 0; i < all->seen.count; i++)
        if (all->door_on[player_of(all->seen.at[i]).at.cell] == door) return true;
    return false;
}

static int causes_met[SORTIE_CAUSE_WALL + 1];

static void check_why(exploration *all, player before, player after, sortie_why why) {
    const sortie_mission *mission = all->place.mission;
    bool is_forced = after.at.held;
    if (is_forced) world_list_moves(&all->place, after.at, false);
    if (is_forced && move(all, state_of(after), all->place.moves.at->to) != NO_STATE)
        after = player_of(move(all, state_of(after), all->place.moves.at->to));
    causes_met[why.cause.kind]++;
    if (sortie_mission_get(mission, SORTIE_EXIT_ON_TOUCH) != 0 && all->place.cells[after.at.cell].is_end) {
        assert_int_equal(why.cause.kind, SORTIE_CAUSE_EXIT);
        assert_true(why.lost_kind == SORTIE_PRIZE && (all->place.required & ~after.taken) >> why.lost & 1);
    } else if (!could_finish(all, (player){before.at, after.taken, after.opened})) {
        assert_int_equal(why.cause.kind, SORTIE_CAUSE_DOOR);
        assert_int_equal(after.opened & ~before.opened, 1U << why.cause.point);
        if (!why.obstacle.kind) return;
        assert_false(after.opened >> why.obstacle.point & 1);
        assert_string_equal(sortie_mission_door(mission, why.obstacle.point).key,
                            sortie_mission_door(mission, why.cause.point).key);
    } else {
        sortie_link link = sortie_map_link(sortie_mission_map(mission), 0);
        bool is_at_link = sortie_map_link_count(sortie_mission_map(mission)) &&
                          (before.at.cell == cell_of(link.from) || before.at.cell == cell_of(link.to));
        if (is_forced) assert_int_equal(why.cause.kind, SORTIE_CAUSE_LINK);
        else
            assert_in_range(why.cause.kind, SORTIE_CAUSE_ONE_WAY,
                            is_at_link ? SORTIE_CAUSE_LINK : SORTIE_CAUSE_ONE_WAY);
    }
}

/* Cells that are joined side by side, or by the link, whatever is on them. */
static bool is_walled_off(const exploration *all, int cell) {
    const sortie_map *map = sortie_mission_map(all->place.mission);
    sortie_link link = sortie_map_link(map, 0);
    bool is_joined[CELLS] = {false};
    is_joined[all->place.start] = true;
    for (int pass = 0; pass < CELLS; pass++)
        for (int a = 0; a < CELLS; a++)
            for (int b = 0; is_joined[a] && b < CELLS; b++) {
                bool is_linked = sortie_map_link_count(map) && a + b == cell_of(link.from) + cell_of(link.to) &&
                                 (a == cell_of(link.from) || a == cell_of(link.to));
                int dx = abs(a % WIDTH - b % WIDTH), dy = abs(a / WIDTH - b / WIDTH);
                if (map->ways.wraps_x) dx = MIN(dx, WIDTH - dx);
                if (map->ways.wraps_y) dy = MIN(dy, HEIGHT - dy);
                bool is_beside = dx + dy == 1;
                is_joined[b] |= is_linked || (is_beside && sortie_map_cost(map, b % WIDTH, b / WIDTH));
            }
    return !is_joined[cell];
}

/* A door is to blame just where the prize could be reached with every door open. */
static void check_obstacles(const exploration *all, const sortie_report *report) {
    const sortie_mission *mission = all->place.mission;
    int count;
    const int *prizes = sortie_report_unreachable(report, &count);
    uint8_t reach[CELLS];
    assert_true(sortie_mission_reach(mission, reach, NULL));
    for (int i = 0; i < count; i++) {
        sortie_cause obstacle = sortie_report_obstacle(report, i);
        int cell = cell_of(sortie_mission_point(mission, SORTIE_PRIZE, prizes[i]).at), at = cell_of(obstacle.at);
        assert_int_not_equal(obstacle.kind, SORTIE_CAUSE_NONE);
        assert_int_equal(obstacle.kind == SORTIE_CAUSE_DOOR, reach[cell] & SORTIE_GETS_THERE);
        assert_int_equal(obstacle.kind == SORTIE_CAUSE_WALL, is_walled_off(all, cell));
        assert_int_equal(obstacle.kind == SORTIE_CAUSE_WALL,
                         !sortie_map_cost(sortie_mission_map(mission), at % WIDTH, at / WIDTH));
        if (obstacle.kind == SORTIE_CAUSE_EXIT) assert_true(all->place.cells[at].is_end);
        if (obstacle.kind == SORTIE_CAUSE_DOOR && sortie_mission_door(mission, obstacle.point).cell_count == 1)
            assert_false(ever_on_door(all, obstacle.point));
        causes_met[SORTIE_CAUSE_WALL] += obstacle.kind == SORTIE_CAUSE_WALL;
    }
}

static void check_trap(exploration *all, const sortie_plan *trap, sortie_why why) {
    double least = INFINITY, time = 0;
    for (int i = 0; i < all->seen.count; i++)
        if (!all->can_finish[all->seen.at[i]]) least = fmin(least, all->times[all->seen.at[i]]);
    assert_int_equal(trap != NULL, isfinite(least));
    if (!trap) return;
    int state = all->seen.at[0], before = NO_STATE;
    assert_int_equal(cell_of(trap->path[0]), all->place.start);
    for (int i = 1; i < trap->path_length; i++) {
        world_move step = {.time = INFINITY};
        world_list_moves(&all->place, player_of(state).at, false);
        for (int k = 0; k < all->place.moves.count; k++)
            if (all->place.moves.at[k].to.cell == cell_of(trap->path[i]) && all->place.moves.at[k].time < step.time)
                step = all->place.moves.at[k];
        time += step.time;
        before = state;
        assert_int_not_equal(state = move(all, state, step.to), NO_STATE);
    }
    assert_false(all->can_finish[state]);
    assert_close(trap->time, least);
    assert_close(time, least);
    if (before == NO_STATE) assert_int_equal(why.cause.kind, SORTIE_CAUSE_START);
    else check_why(all, player_of(before), player_of(state), why);
}

static unsigned never_taken(const sortie_report *report) {
    int count;
    const int *prizes = sortie_report_unreachable(report, &count);
    unsigned never = 0;
    while (count--) never |= 1U << prizes[count];
    return never;
}

/* With no battery and no service, the par is the first moment at which the player has finished. */
static double par_of(const exploration *all) {
    double par = INFINITY;
    for (int i = 0; i < all->seen.count; i++) {
        player one = player_of(all->seen.at[i]);
        bool is_end = all->place.rules.end == SORTIE_END_ANYWHERE || all->place.cells[one.at.cell].is_end;
        if (is_end && !(all->place.required & ~one.taken)) par = fmin(par, all->times[all->seen.at[i]]);
    }
    return par;
}

static void small_levels_meet_a_plain_search(void **state) {
    (void)state;
    static exploration all;
    sortie_mission *mission = sortie_mission_create();
    sortie_options options = limited_to(0);
    int sound = 0, walks = 0, seeds = instances(4000);
    for (int seed = 0; seed < seeds; seed++) {
        make_level(mission, &(rng){seed});
        sortie_report *report = sortie_audit(solver_with(true), mission, &options, NULL);
        assert_int_equal(sortie_report_unsettled(report), 0);
        explore(&all, mission);
        const sortie_plan *par = sortie_report_par(report), *trap = sortie_report_trap(report);
        unsigned never = ~all.ever_taken & ((1U << PRIZES) - 1);
        for (int i = 0; i < PRIZES; i++) never &= ~((unsigned)sortie_mission_is_done(mission, i) << i);
        assert_int_equal(never_taken(report), never);
        check_trap(&all, trap, sortie_report_why(report));
        check_obstacles(&all, report);
        assert_int_equal(par->status, isinf(par_of(&all)) ? SORTIE_INFEASIBLE : SORTIE_OPTIMAL);
        if (par->status == SORTIE_OPTIMAL) assert_close(par->time, par_of(&all));
        assert_int_equal(sortie_report_status(report), never || trap ? SORTIE_FLAWED : SORTIE_SOUND);
        sound += !never && !trap, walks += trap && trap->path_length > 1;
        sortie_report_destroy(report);
        world_close(&all.place);
        VEC_FREE(all.seen);
    }
    assert_true(sound > seeds / 20 && walks > seeds / 10);
    for (int kind = SORTIE_CAUSE_DOOR; seeds >= 800 && kind <= SORTIE_CAUSE_WALL; kind++)
        assert_true(causes_met[kind] || kind == SORTIE_CAUSE_START);
    sortie_mission_destroy(mission);
}

/* The time to a trap in a hall of 90 coins, or -1. `row` is its middle one, and goes on through the right wall. */
static double trap_in_hall(const char *outer, const char *row, const char *rules) {
    char text[1000];
    snprintf(text, sizeof text, "{grid: ['%s', '%s', '%s'], legend: {prize: $, arrows: '^>v{'}, %s}", outer, row, outer,
             rules);
    sortie_options options = limited_to(400000);
    sortie_report *report = sortie_audit(solver_with(true), read_text("m.yaml", text, NULL, 0), &options, NULL);
    assert_int_equal(sortie_report_unsettled(report) & ~SORTIE_FINDING_PAR, 0);
    double time = sortie_report_trap(report) ? sortie_report_trap(report)->time : -1;
    sortie_report_destroy(report);
    return time;
}

#define COINS "$$$$$$$$$$$$$$$$$$$$$$$$$$$$$$"
#define FLOOR ".............................."

static void coins_do_not_multiply_the_states(void **state) {
    (void)state;
    const char *full = "." COINS "###", *bare = "." FLOOR "###";
    assert_close(trap_in_hall(full, "@" COINS ">.<", "required: false"), -1);
    assert_close(trap_in_hall(full, "@" COINS ">.<", "required: true"), 31);
    assert_close(trap_in_hall(bare, "@" COINS ">.<", "required: true"), 33); /* the straight way takes them all */
    assert_close(trap_in_hall(full, "@" COINS "D><", "doors: [{name: D, key: $, count: 50}]"), -1);
    assert_close(trap_in_hall(full, "@" COINS "D><", "doors: [{name: D, key: $, count: 50, spends: true}]"), -1);
    assert_close(trap_in_hall(full, "@" COINS "D><", "doors: [{name: D, key: $, count: 90}], required: true"), -1);
}

static void keys_that_one_door_spends_do_not_either(void **state) {
    (void)state;
    char rules[1000] =
        "{grid: ['A#B#C#D#E#F#G#H#I#J#K#L#M#N#O#P#Q#R#S#T#U#V#W#X#Y#Z', "
        "'a@b<c.d.e.f.g.h.i.j.k.l.m.n.o.p.q.r.s.t.u.v.w.x.y.z'], legend: {key: a-z, door: A-Z}, doors: [";
    for (int door = 'A'; door <= 'Z'; door++)
        snprintf(rules + strlen(rules), 32, "{name: '%c', spends: true}%s", door, door < 'Z' ? "," : "]}");
    sortie_options options = limited_to(400000);
    sortie_report *report = sortie_audit(solver_with(true), read_text("m.yaml", rules, NULL, 0), &options, NULL);
    assert_int_equal(sortie_report_status(report), SORTIE_SOUND);
    sortie_report_destroy(report);
}

static void a_limit_leaves_only_what_is_true(void **state) {
    (void)state;
    sortie_mission *mission = sortie_mission_load(EXAMPLES "/crypt.yaml", NULL, NULL);
    int cut_short = 0;
    for (int work = 1; work < 100000; work += 1 + work / 3) {
        sortie_options options = limited_to(work);
        sortie_report *report = sortie_audit(solver_with(true), mission, &options, NULL);
        unsigned unsettled = sortie_report_unsettled(report);
        assert_int_equal(sortie_report_status(report), unsettled ? SORTIE_UNSETTLED : SORTIE_FLAWED);
        assert_int_equal(never_taken(report), 0);
        if (unsettled & SORTIE_FINDING_TRAP) assert_null(sortie_report_trap(report));
        else assert_close(sortie_report_trap(report)->time, 5);
        const sortie_plan *par = sortie_report_par(report);
        assert_int_equal(par->status == SORTIE_UNKNOWN, (unsettled & SORTIE_FINDING_PAR) != 0);
        if (par->status == SORTIE_OPTIMAL) assert_close(par->time, 35);
        if (par->status == SORTIE_FEASIBLE) assert_true(par->time_bound <= 35 && par->time >= 35);
        cut_short += unsettled != 0;
        sortie_report_destroy(report);
    }
    assert_true(cut_short);
    sortie_mission_destroy(mission);
}

static bool stop_at_once(const sortie_progress *progress, void *context) {
    (void)progress, (void)context;
    return false;
}

static void the_callback_cancels(void **state) {
    (void)state;
    sortie_options options = limited_to(0);
    options.callback = stop_at_once;
    sortie_report *report =
        sortie_audit(solver_with(true), read_text("m.yaml", "grid: '@A<'", NULL, 0), &options, NULL);
    assert_non_null(report);
    assert_int_equal(sortie_report_status(report), SORTIE_UNSETTLED);
    assert_int_equal(sortie_report_par(report)->status, SORTIE_UNKNOWN);
    sortie_report_destroy(report);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(small_levels_meet_a_plain_search), cmocka_unit_test(coins_do_not_multiply_the_states),
        cmocka_unit_test(keys_that_one_door_spends_do_not_either), cmocka_unit_test(a_limit_leaves_only_what_is_true),
        cmocka_unit_test(the_callback_cancels)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
