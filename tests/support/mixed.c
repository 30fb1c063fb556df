/* A mixed mission is made by going down a list of flavours, each of which may add one rule. */
#include "support/missions.h"
#include "support/support.h"

enum { MOST_SIDE = 8, MOST_PLACES = 20, MOST_PRIZES = 16 };

/* The kinds with a clock keep every time whole in beats, as brute force needs. A beat is a step on plain floor. */
typedef enum {
    PLAIN = 1,
    STAIRS = 2,
    WAYS = 4,
    TABLE = 8,
    CLOCK_GRID = 16,
    CLOCK_TABLE = 32,
    LEVEL = 64,   /* together with PLAIN or WAYS */
    CURVES = 128, /* together with one of the CLOCKS */
    QUEUE = 256,  /* together with CURVES */
    JOBS = 512,   /* together with any but STAIRS or LEVEL */
    CLOCKS = CLOCK_GRID | CLOCK_TABLE,
    TABLES = TABLE | CLOCK_TABLE,
    ANY = PLAIN | STAIRS | WAYS | TABLE | CLOCKS
} map_kinds;

/* A cell is y * width + x. Cell 0 always stays fit for a point, so that there is one. */
typedef struct {
    sortie_mission *mission;
    sortie_map *map;
    map_kinds kind;
    rng *random;
    int width, height, most_prizes;
    double times[MOST_PLACES * MOST_PLACES];
    bool starts_forced_link[MOST_SIDE * MOST_SIDE];
    sortie_rules rules;
    sortie_point start, prizes[MOST_PRIZES];
    int prize_count;
    bool has_own_batteries;
    int used[40], used_count; /* the cells of the points so far */
    int gaps[2], gap_count;   /* the cells that lead from room to room */
} mixer;

static int any_cell(mixer *mix) {
    return rng_below(mix->random, mix->width * mix->height);
}

static double beats(mixer *mix, int least, int most) {
    return rng_between(mix->random, least, most) / mix->rules.speed;
}

static void set(mixer *mix, sortie_rule rule, double value) {
    assert_true(sortie_mission_set(mix->mission, rule, value, NULL));
}

static sortie_position centre(const mixer *mix, int cell) {
    return sortie_map_centre(mix->map, cell % mix->width, cell / mix->width);
}

static int floor_cell(mixer *mix) {
    for (;;) {
        int cell = any_cell(mix);
        if (sortie_map_cost(mix->map, cell % mix->width, cell / mix->width)) return cell;
    }
}

/* Some points share a cell with an earlier one; most of the rest have their own, while there is room. */
static sortie_position point_position(mixer *mix) {
    int cell = 0;
    for (int tries = 0; tries < 4; tries++) {
        do cell = floor_cell(mix);
        while (mix->starts_forced_link[cell]);
        bool is_used = false;
        for (int i = 0; i < mix->used_count; i++) is_used |= mix->used[i] == cell;
        if (!is_used) break;
    }
    if (mix->used_count && rng_chance(mix->random, 0.1)) cell = mix->used[rng_below(mix->random, mix->used_count)];
    assert_true(mix->used_count < COUNT_OF(mix->used));
    mix->used[mix->used_count++] = cell;
    return centre(mix, cell);
}

static sortie_position any_way(mixer *mix) {
    static const sortie_position DIRECTIONS[] = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}, {1, 1}, {-1, 1}, {2, -1}};
    return DIRECTIONS[rng_below(mix->random, COUNT_OF(DIRECTIONS))];
}

/* ---- Grids ----------------------------------------------------------------------------------------------------- */

static void lay_grid(mixer *mix, int slowest) {
    uint8_t costs[MOST_SIDE * MOST_SIDE];
    double walls = 0.25 * rng_unit(mix->random);
    for (int i = 0; i < mix->width * mix->height; i++) {
        costs[i] = (uint8_t)(rng_chance(mix->random, 0.2) ? rng_between(mix->random, 1, slowest) : 1);
        if (i && rng_chance(mix->random, walls)) costs[i] = 0;
    }
    assert_true(sortie_map_fill(mix->map, mix->width, mix->height, costs, NULL));
}

static void grid(mixer *mix) {
    mix->width = rng_between(mix->random, 2, MOST_SIDE);
    mix->height = rng_between(mix->random, 1, MOST_SIDE - 1);
    lay_grid(mix, mix->kind != STAIRS && rng_chance(mix->random, 0.3) ? 5 : 1);
}

static void small_grid(mixer *mix) {
    mix->width = rng_between(mix->random, 2, 6);
    mix->height = rng_between(mix->random, 1, 4);
    if (mix->kind & QUEUE) mix->height = 1 + (mix->width <= 3);
    lay_grid(mix, 1);
}

static void frame(mixer *mix) {
    assert_true(sortie_map_set_frame(mix->map, &(sortie_frame){0.5, {-1, 2}, 0}, NULL));
}

static void stairs(mixer *mix) {
    for (int i = 1; i < mix->width * mix->height; i++) {
        sortie_ground ground = rng_chance(mix->random, 0.5) ? SORTIE_STAIRS_UPRIGHT : SORTIE_STAIRS_LEVEL;
        if (rng_chance(mix->random, 0.17))
            assert_true(sortie_map_block(mix->map, i % mix->width, i / mix->width, ground, NULL));
    }
}

static void slow_cells(mixer *mix) {
    for (int i = 0; i < mix->width * mix->height; i++)
        if (rng_chance(mix->random, 0.3))
            assert_true(sortie_map_slow(mix->map, i % mix->width, i / mix->width,
                                        rng_between(mix->random, 10, 35) / 10.0, NULL));
    if (mix->width % 2) assert_true(sortie_map_cost_on_entry(mix->map, NULL));
}

/* A step takes the mean of two costs, which is whole if both are odd. */
static void odd_cells(mixer *mix) {
    for (int i = 0; i < mix->width * mix->height; i++)
        if (rng_chance(mix->random, 0.2))
            assert_true(sortie_map_slow(mix->map, i % mix->width, i / mix->width, 3, NULL));
}

static void arrows(mixer *mix) {
    for (int i = 0; i < mix->width * mix->height; i++)
        if (rng_chance(mix->random, 0.15))
            assert_true(sortie_map_direct(mix->map, i % mix->width, i / mix->width, any_way(mix), NULL));
}

static void zone(mixer *mix) {
    sortie_position corners[2];
    for (int i = 0; i < COUNT_OF(corners); i++) corners[i] = centre(mix, any_cell(mix));
    sortie_zone area = {corners, COUNT_OF(corners)};
    if (rng_chance(mix->random, 0.5)) area.one_way = any_way(mix);
    else area.cost = rng_between(mix->random, 5, 12) / 4.0;
    assert_true(sortie_map_add_zone(mix->map, &area, NULL) >= 0);
}

/* A link may take no time, and on maps this small it often joins neighbours. */
static void add_links(mixer *mix, bool forced) {
    for (int links = rng_between(mix->random, 1, 3); links > 0; links--) {
        int from = floor_cell(mix), to = floor_cell(mix);
        double time = mix->kind & CLOCKS ? beats(mix, 0, 3) : rng_below(mix->random, 6) / 2.0;
        sortie_link link = {centre(mix, from), centre(mix, to), time, .forced = forced};
        link.one_way = rng_chance(mix->random, 0.5);
        int other_start = link.one_way ? from : to;
        bool *is_forced = mix->starts_forced_link;
        if (from == to || (forced && (!from || !other_start || is_forced[from] || is_forced[other_start]))) continue;
        assert_true(sortie_map_add_link(mix->map, &link, NULL));
        if (forced) is_forced[from] = is_forced[other_start] = true;
    }
}

static void wrap(mixer *mix) {
    int axes = rng_between(mix->random, 1, 3);
    assert_true(sortie_map_wrap(mix->map, axes & 1, axes & 2, NULL));
}

static void links(mixer *mix) {
    add_links(mix, false);
}

static void forced_links(mixer *mix) {
    add_links(mix, true);
}

/* ---- Tables ---------------------------------------------------------------------------------------------------- */

/* Its times are drawn one by one, so many break the triangle inequality. */
static void table(mixer *mix) {
    int places = mix->width = rng_between(mix->random, 1, MIN(mix->most_prizes + 4, MOST_PLACES));
    int longest = mix->kind & CURVES ? 4 : 8, parts = mix->kind & CLOCKS || rng_chance(mix->random, 0.7) ? 1 : 10;
    mix->height = 1;
    for (int a = 0; a < places; a++)
        for (int b = 0; b < a; b++)
            mix->times[a * places + b] = mix->times[b * places + a] =
                rng_between(mix->random, rng_chance(mix->random, 0.2) ? 0 : parts, longest * parts) / (double)parts;
}

static void gaps(mixer *mix) {
    double share = 0.6 * rng_unit(mix->random);
    for (int a = 0; a < mix->width; a++)
        for (int b = 0; b < a; b++)
            if (rng_chance(mix->random, share))
                mix->times[a * mix->width + b] = mix->times[b * mix->width + a] = INFINITY;
}

static void asymmetry(mixer *mix) {
    for (int i = 0; i < mix->width * mix->width; i++)
        if (i / mix->width != i % mix->width && rng_chance(mix->random, 0.5))
            mix->times[i] = rng_chance(mix->random, 0.2) ? INFINITY : (double)rng_below(mix->random, 9);
}

static void fill_table(mixer *mix) {
    assert_true(sortie_map_fill_table(mix->map, mix->width, mix->times, NULL));
}

static void pass_through(mixer *mix) {
    set(mix, SORTIE_PASS_THROUGH, 1);
}

/* ---- Rules ----------------------------------------------------------------------------------------------------- */

static void diagonals(mixer *mix) {
    mix->rules.moves = 8;
}

static void speed(mixer *mix) {
    static const double SPEEDS[] = {0.5, 0.7, 2};
    mix->rules.speed = SPEEDS[rng_below(mix->random, COUNT_OF(SPEEDS))];
}

static void other_end(mixer *mix) {
    mix->rules.end = rng_chance(mix->random, 0.5) ? SORTIE_END_AT_START : SORTIE_END_ANYWHERE;
}

static void deadline(mixer *mix) {
    mix->rules.deadline = rng_between(mix->random, 0, 20 + 3 * mix->most_prizes);
}

static void battery(mixer *mix) {
    mix->rules.battery = rng_between(mix->random, 3, 15);
    if (rng_chance(mix->random, 0.25)) mix->rules.reserve = rng_between(mix->random, 1, 4) / 2.0;
    if (rng_chance(mix->random, 0.3)) mix->rules.charge = rng_between(mix->random, 0, (int)mix->rules.battery);
}

static void slow_charging(mixer *mix) {
    if (isfinite(mix->rules.battery) && !(mix->kind & LEVEL)) mix->rules.charge_time = rng_between(mix->random, 1, 12);
}

static void set_rules(mixer *mix) {
    assert_true(sortie_mission_set_rules(mix->mission, &mix->rules, NULL));
}

/* ---- Points ---------------------------------------------------------------------------------------------------- */

static void prizes(mixer *mix) {
    int first = rng_between(mix->random, 0, mix->most_prizes), second = rng_between(mix->random, 0, mix->most_prizes);
    mix->prize_count = rng_chance(mix->random, 0.1) ? 0 : MAX(first, second);
    for (int i = 0; i < mix->prize_count; i++) mix->prizes[i].value = rng_below(mix->random, 40) / 10.0;
}

static void tied_values(mixer *mix) {
    for (int i = 0; i < mix->prize_count; i++) mix->prizes[i].value = rng_below(mix->random, 3);
}

static void service(mixer *mix) {
    int parts = mix->kind == STAIRS ? 1 : 10;
    for (int i = 0; i < mix->prize_count; i++)
        if (rng_chance(mix->random, 0.5))
            mix->prizes[i].service = rng_between(mix->random, 1, 3 * parts) / (double)parts;
}

static void required(mixer *mix) {
    double share = rng_chance(mix->random, 0.25) ? 1 : 0.25;
    for (int i = 0; i < mix->prize_count; i++) mix->prizes[i].required = rng_chance(mix->random, share);
}

static void valued_start(mixer *mix) {
    mix->start.value = rng_between(mix->random, 1, 5);
}

static void add_point(mixer *mix, sortie_kind kind, sortie_point point) {
    point.at = point_position(mix);
    assert_true(sortie_mission_add(mix->mission, kind, &point, NULL));
}

static void add_start_and_prizes(mixer *mix) {
    add_point(mix, SORTIE_START, mix->start);
    for (int i = 0; i < mix->prize_count; i++) add_point(mix, SORTIE_PRIZE, mix->prizes[i]);
}

static void goals(mixer *mix) {
    for (int left = rng_between(mix->random, 1, 2); left > 0; left--) add_point(mix, SORTIE_GOAL, (sortie_point){0});
}

static void chargers(mixer *mix) {
    if (mix->kind & LEVEL && rng_chance(mix->random, 0.5)) return;
    int most = mix->kind & QUEUE ? 1 : mix->kind & TABLES ? 3 : 5;
    for (int left = rng_between(mix->random, 1, most); left > 0; left--)
        add_point(mix, SORTIE_CHARGER, (sortie_point){0});
}

/* It needs goals to end at, none of them under the start. */
static void exit_on_touch(mixer *mix) {
    int goal_count = sortie_mission_count(mix->mission, SORTIE_GOAL);
    sortie_position start = centre(mix, mix->used[0]);
    if (mix->rules.end != SORTIE_END_DEFAULT || !goal_count) return;
    for (int i = 0; i < goal_count; i++) {
        sortie_position goal = sortie_mission_point(mix->mission, SORTIE_GOAL, i).at;
        if (goal.x == start.x && goal.y == start.y) return;
    }
    set(mix, SORTIE_EXIT_ON_TOUCH, 1);
}

/* ---- The clock ------------------------------------------------------------------------------------------------- */

static void now(mixer *mix) {
    set(mix, SORTIE_NOW, beats(mix, 1, 8));
}

static void whole_deadline(mixer *mix) {
    mix->rules.deadline = sortie_mission_get(mix->mission, SORTIE_NOW) + beats(mix, 0, 30 + 3 * mix->most_prizes);
}

/* Its charge may be below the reserve. */
static void whole_battery(mixer *mix) {
    int size = rng_between(mix->random, 3, 14);
    mix->rules.battery = size / mix->rules.speed;
    mix->rules.charge_time = rng_below(mix->random, 3) * mix->rules.battery;
    if (rng_chance(mix->random, 0.3)) mix->rules.reserve = beats(mix, 1, 2);
    if (rng_chance(mix->random, 0.4)) mix->rules.charge = beats(mix, 0, size);
    if (rng_chance(mix->random, 0.3)) set(mix, SORTIE_END_CHARGE, beats(mix, 1, size));
}

static void dock_time(mixer *mix) {
    set(mix, SORTIE_DOCK_TIME, beats(mix, 1, 3));
}

/* Half a beat of drain must take whole beats to charge. */
static void idle_drain(mixer *mix) {
    bool may_halve = mix->rules.charge_time != mix->rules.battery;
    set(mix, SORTIE_IDLE_DRAIN, may_halve && rng_chance(mix->random, 0.5) ? 0.5 : 0);
}

static void whole_service(mixer *mix) {
    for (int i = 0; i < mix->prize_count; i++) mix->prizes[i].service = beats(mix, 0, 2);
}

static void windows(mixer *mix) {
    int widest = rng_chance(mix->random, 0.5) ? 4 : 15;
    for (int i = 0; i < mix->prize_count; i++) {
        if (rng_chance(mix->random, 0.25)) continue;
        sortie_window window = {beats(mix, 0, 24), INFINITY};
        if (rng_chance(mix->random, 0.8)) window.close = window.open + beats(mix, 0, widest);
        if (rng_chance(mix->random, 0.2)) window.open = 0;
        assert_true(sortie_mission_set_window(mix->mission, i, window, NULL));
    }
}

static void done(mixer *mix) {
    for (int i = 0; i < mix->prize_count; i++)
        assert_true(sortie_mission_set_done(mix->mission, i, rng_chance(mix->random, 0.3), NULL));
}

static void charger_at_start(mixer *mix) {
    assert_true(
        sortie_mission_add(mix->mission, SORTIE_CHARGER, &(sortie_point){.at = centre(mix, mix->used[0])}, NULL));
}

/* ---- Chargers ------------------------------------------------------------------------------------------------- */

enum { MOST_PIECES = 3 };

/* Its levels are whole beats, and each of those takes whole beats to charge. It may end below the battery, or above. */
static sortie_curve draw_curve(mixer *mix, sortie_curve_point *points, bool may_be_shares) {
    double battery = sortie_mission_rules(mix->mission).battery, level = 0, time = 0;
    bool is_shares = may_be_shares && isfinite(battery) && rng_chance(mix->random, 0.5);
    int count = 0, slowness = rng_below(mix->random, 3);
    for (int left = rng_between(mix->random, 1, MOST_PIECES); left > 0; left--) {
        double rise = beats(mix, 2, left == 1 && !count ? 12 : 5);
        if (is_shares) rise = fmin(rise, battery - level);
        if (rise < 1e-9) break;
        level += rise, time += rise * slowness;
        points[count++] = is_shares ? (sortie_curve_point){fmin(level / battery, 1), time, SORTIE_LEVEL_SHARE}
                                    : (sortie_curve_point){level, time, SORTIE_LEVEL_TIME};
        slowness += rng_below(mix->random, 3);
    }
    return (sortie_curve){points, count};
}

/* One that a round seldom does without charging. */
static void tight_battery(mixer *mix) {
    int size = rng_between(mix->random, 4, mix->kind & QUEUE ? 8 : 10);
    mix->rules.battery = size / mix->rules.speed;
    mix->rules.charge_time = rng_between(mix->random, mix->kind & QUEUE ? 1 : 0, 2) * mix->rules.battery;
    mix->rules.charge = rng_chance(mix->random, 0.7) ? beats(mix, 0, size) : INFINITY;
    set(mix, SORTIE_END_CHARGE, rng_chance(mix->random, 0.3) ? beats(mix, 1, size / 2) : 0);
}

static void other_objective(mixer *mix) {
    mix->rules.objective = rng_chance(mix->random, 0.5) ? SORTIE_SCORE_THEN_TOTAL : SORTIE_SCORE_THEN_TRAVEL;
}

static void no_windows(mixer *mix) {
    for (int i = 0; i < mix->prize_count; i++)
        assert_true(sortie_mission_set_window(mix->mission, i, (sortie_window){0, INFINITY}, NULL));
}

/* Chargers on one cell get the same. */
static void own_terms(mixer *mix, bool may_be_shares) {
    int count = sortie_mission_count(mix->mission, SORTIE_CHARGER);
    for (int i = 0; i < count; i++) {
        sortie_curve_point points[MOST_PIECES];
        sortie_charger own = {.has_dock_time = rng_chance(mix->random, 0.3)};
        if (own.has_dock_time) own.dock_time = beats(mix, 0, 2);
        if (rng_chance(mix->random, 0.5)) own.curve = draw_curve(mix, points, may_be_shares);
        if (mix->kind & QUEUE && rng_chance(mix->random, 0.15)) own.slots = rng_chance(mix->random, 0.5) ? 2 : INFINITY;
        sortie_position at = sortie_mission_point(mix->mission, SORTIE_CHARGER, i).at;
        for (int other = 0; other < count; other++) {
            sortie_position there = sortie_mission_point(mix->mission, SORTIE_CHARGER, other).at;
            if (there.x == at.x && there.y == at.y)
                assert_true(sortie_mission_set_charger(mix->mission, other, &own, NULL));
        }
    }
}

/* They come after the fleet: a share of a vehicle's own battery would not be whole, and each start needs a dock. */
static void real_chargers(mixer *mix) {
    sortie_curve_point points[MOST_PIECES];
    sortie_curve curve = draw_curve(mix, points, !mix->has_own_batteries);
    if (rng_chance(mix->random, 0.4)) assert_true(sortie_mission_set_curve(mix->mission, &curve, NULL));
    if (rng_chance(mix->random, 0.7)) own_terms(mix, !mix->has_own_batteries);
    set(mix, SORTIE_DOCKED, rng_chance(mix->random, 0.4));
    if (!sortie_mission_validate(mix->mission, NULL)) set(mix, SORTIE_DOCKED, 0);
}

/* ---- Fleets ---------------------------------------------------------------------------------------------------- */

/* Drawn as the mission's is, or endless. */
static void own_battery(mixer *mix, sortie_vehicle *vehicle) {
    double shared_end_charge = sortie_mission_get(mix->mission, SORTIE_END_CHARGE);
    sortie_rules *rules = &mix->rules;
    rules->battery = rules->charge = INFINITY;
    rules->reserve = rules->charge_time = 0;
    set(mix, SORTIE_END_CHARGE, 0);
    if (rng_chance(mix->random, 0.7)) (mix->kind & CLOCKS ? whole_battery : battery)(mix);
    if (mix->kind & (PLAIN | WAYS | TABLE) && rng_chance(mix->random, 0.4)) slow_charging(mix);
    bool drains_halves = sortie_mission_get(mix->mission, SORTIE_IDLE_DRAIN) == 0.5;
    vehicle->battery = rules->battery;
    vehicle->charge = rules->charge;
    vehicle->reserve = rules->reserve;
    vehicle->charge_time = rules->charge_time * (drains_halves ? 2 : 1);
    vehicle->end_charge = sortie_mission_get(mix->mission, SORTIE_END_CHARGE);
    set(mix, SORTIE_END_CHARGE, shared_end_charge);
    mix->has_own_batteries = true;
}

/* A slower one keeps to whole beats. */
static void own_shift(mixer *mix, sortie_vehicle *vehicle) {
    static const double SPEEDS[] = {0.3, 0.5, 1.5, 2};
    if (rng_chance(mix->random, 0.3))
        vehicle->speed = mix->kind & CLOCKS ? mix->rules.speed / 2 : SPEEDS[rng_below(mix->random, COUNT_OF(SPEEDS))];
    if (rng_chance(mix->random, 0.35)) vehicle->ready = beats(mix, 0, mix->kind & QUEUE ? 6 : 20);
}

/* Each thing is its own by the chance `unlike`. */
static void add_vehicle(mixer *mix, double unlike) {
    sortie_vehicle vehicle = sortie_default_vehicle();
    sortie_point start = {.at = point_position(mix)}, ends[2] = {0};
    for (int i = 0; i < COUNT_OF(ends); i++) ends[i].at = point_position(mix);
    if (rng_chance(mix->random, unlike)) vehicle.start = &start;
    if (rng_chance(mix->random, unlike)) {
        vehicle.goals = ends;
        vehicle.goal_count = rng_between(mix->random, sortie_mission_get(mix->mission, SORTIE_EXIT_ON_TOUCH) != 0, 2);
        if (!vehicle.goal_count) vehicle.end = rng_between(mix->random, SORTIE_END_AT_START, SORTIE_END_ANYWHERE);
    }
    if (rng_chance(mix->random, unlike)) {
        (mix->kind & CLOCKS ? whole_deadline : deadline)(mix);
        vehicle.deadline = rng_chance(mix->random, 0.2) ? INFINITY : mix->rules.deadline;
    }
    double shared_battery = sortie_mission_rules(mix->mission).battery;
    if (rng_chance(mix->random, unlike)) own_battery(mix, &vehicle);
    else if (isfinite(shared_battery) && rng_chance(mix->random, unlike / 2))
        vehicle.charge = fmin(shared_battery, beats(mix, 2, 9));
    sortie_curve_point points[MOST_PIECES];
    if (mix->kind & CURVES && rng_chance(mix->random, unlike / 2)) vehicle.curve = draw_curve(mix, points, false);
    if (mix->kind & JOBS) own_shift(mix, &vehicle);
    assert_true(sortie_mission_add_vehicle(mix->mission, &vehicle, NULL));
}

/* A vehicle's start may have fallen on one of its goals, which exit_on_touch does not allow. */
static void fleet(mixer *mix) {
    static const int SIZES[] = {1, 2, 2, 2, 3, 3};
    double unlike = rng_below(mix->random, 4) / 4.0;
    int size = mix->kind & LEVEL ? 1 : SIZES[rng_below(mix->random, COUNT_OF(SIZES))];
    if (mix->kind & QUEUE) size = size == 3 && mix->prize_count + mix->width * mix->height <= 5 ? 3 : 2;
    else if (!(mix->kind & LEVEL)) set(mix, SORTIE_SLOTS, INFINITY);
    while (size-- > 0) add_vehicle(mix, unlike);
    if (!sortie_mission_validate(mix->mission, NULL)) set(mix, SORTIE_EXIT_ON_TOUCH, 0);
}

/* ---- Jobs ------------------------------------------------------------------------------------------------------ */

static const char *const SKILLS[] = {"lift", "scan", "lift"}; /* so that any set of them is a run */

static void skills(mixer *mix) {
    sortie_mission *mission = mix->mission;
    int own = sortie_mission_has_any_fleet(mission) ? 0 : sortie_mission_vehicle_count(mission);
    for (int i = SORTIE_EVERY_VEHICLE; i < own; i++) {
        int first = rng_below(mix->random, 2), count = rng_below(mix->random, 3);
        if (rng_chance(mix->random, 0.8))
            assert_true(sortie_mission_set_skills(mission, i, SKILLS + first, count, NULL));
    }
    for (int i = 0; i < mix->prize_count; i++) {
        int first = rng_below(mix->random, 2),
            count = rng_chance(mix->random, 0.6) ? 0 : 1 + rng_chance(mix->random, 0.2);
        assert_true(sortie_mission_set_needed_skills(mission, SORTIE_PRIZE, i, SKILLS + first, count, NULL));
    }
    int turn = rng_below(mix->random, 5);
    for (int i = 0; i < sortie_mission_count(mission, SORTIE_CHARGER); i++) { /* those on one cell agree */
        sortie_position at = sortie_mission_point(mission, SORTIE_CHARGER, i).at;
        int first = (int)(fabs(at.x + 2 * at.y) + turn) % 5;
        if (first < 2)
            assert_true(sortie_mission_set_needed_skills(mission, SORTIE_CHARGER, i, SKILLS + first, 1, NULL));
    }
    if (!sortie_mission_validate(mission, NULL)) set(mix, SORTIE_DOCKED, 0);
}

/* Along a shuffle of the prizes, so there is no circle. */
static void order(mixer *mix) {
    int shuffled[MOST_PRIZES] = {0}, earlier[MOST_PRIZES + 1];
    for (int i = 0; i < mix->prize_count; i++) {
        int other = rng_below(mix->random, i + 1);
        shuffled[i] = shuffled[other];
        shuffled[other] = i;
    }
    double share = 0.5 * rng_unit(mix->random);
    for (int i = 0; i < mix->prize_count; i++) {
        int count = 0;
        for (int before = 0; before < i; before++)
            if (rng_chance(mix->random, share)) earlier[count++] = shuffled[before];
        if (rng_chance(mix->random, 0.03)) earlier[count++] = SORTIE_MISPLACED;
        assert_true(sortie_mission_set_after(mix->mission, shuffled[i], earlier, count, NULL));
    }
}

/* They may touch or overlap, and come in any order. */
static void several_windows(mixer *mix) {
    for (int i = 0; i < mix->prize_count; i++) {
        sortie_window all[3];
        for (sortie_window *one = all; one < all + COUNT_OF(all); one++) {
            one->open = beats(mix, 0, mix->kind & QUEUE ? 10 : 24);
            one->close = rng_chance(mix->random, 0.1) ? INFINITY : one->open + beats(mix, 0, 4);
            if (rng_chance(mix->random, 0.1)) one->open = -INFINITY;
        }
        if (rng_chance(mix->random, 0.6))
            assert_true(sortie_mission_set_windows(mix->mission, i, all, rng_between(mix->random, 2, 3), NULL));
    }
}

static void own_habits(mixer *mix, int vehicle) {
    sortie_mission *mission = mix->mission;
    if (rng_chance(mix->random, 0.25))
        assert_true(sortie_mission_set_own(mission, vehicle, SORTIE_DOCK_TIME, beats(mix, 0, 3), NULL));
    if (rng_chance(mix->random, 0.25))
        assert_true(sortie_mission_set_own(mission, vehicle, SORTIE_IDLE_DRAIN, rng_below(mix->random, 2), NULL));
    if (rng_chance(mix->random, 0.6)) return;
    assert_true(sortie_mission_set_own(mission, vehicle, SORTIE_DOCKED, rng_chance(mix->random, 0.8), NULL));
    if (!sortie_mission_validate(mission, NULL))
        assert_true(sortie_mission_set_own(mission, vehicle, SORTIE_DOCKED, 0, NULL));
}

static void jobs(mixer *mix) {
    if (rng_chance(mix->random, 0.5)) skills(mix);
    if (rng_chance(mix->random, 0.6)) order(mix);
    if (rng_chance(mix->random, 0.3)) set(mix, SORTIE_TIME_MARGIN, beats(mix, 1, 4));
    if (!(mix->kind & CLOCKS)) return;
    if (rng_chance(mix->random, 0.4)) several_windows(mix);
    for (int i = 0; !sortie_mission_has_any_fleet(mix->mission) && i < sortie_mission_vehicle_count(mix->mission); i++)
        own_habits(mix, i);
}

/* ---- Levels ---------------------------------------------------------------------------------------------------- */

static const char *const KEYS[] = {"a", "b", "c"};

static void rooms(mixer *mix) {
    for (int x = rng_between(mix->random, 1, 3); x < mix->width && mix->gap_count < COUNT_OF(mix->gaps);
         x += rng_between(mix->random, 2, 3)) {
        int gap = rng_below(mix->random, mix->height);
        for (int y = 0; y < mix->height; y++)
            if (y != gap && rng_chance(mix->random, 0.9))
                assert_true(sortie_map_block(mix->map, x, y, SORTIE_WALL, NULL));
        mix->gaps[mix->gap_count++] = gap * mix->width + x;
    }
}

static void keys(mixer *mix) {
    int kinds = rng_between(mix->random, 1, COUNT_OF(KEYS));
    for (int i = 0; i < mix->prize_count; i++)
        if (rng_chance(mix->random, 0.8))
            assert_true(sortie_mission_set_key(mix->mission, i, KEYS[rng_below(mix->random, kinds)], NULL));
}

/* Some lie on a point. */
static int fixture_cell(mixer *mix) {
    return rng_chance(mix->random, 0.25) ? mix->used[rng_below(mix->random, mix->used_count)] : floor_cell(mix);
}

/* Marks the cell in `is_barred`, if a door may stand there. */
static bool claim_for_door(const mixer *mix, int cell, bool *is_barred) {
    if (cell >= mix->width * mix->height || is_barred[cell] || mix->starts_forced_link[cell] ||
        !sortie_map_cost(mix->map, cell % mix->width, cell / mix->width))
        return false;
    return is_barred[cell] = true;
}

/* They come last, as they must keep off the start, which may be a vehicle's. */
static void doors(mixer *mix) {
    bool is_barred[MOST_SIDE * MOST_SIDE] = {0};
    int x, y, spent = rng_below(mix->random, 1 << COUNT_OF(KEYS));
    sortie_mission *alone = sortie_mission_alone(mix->mission, 0, NULL);
    assert_true(
        sortie_map_locate(mix->map, sortie_mission_point(alone ? alone : mix->mission, SORTIE_START, 0).at, &x, &y));
    sortie_mission_destroy(alone);
    is_barred[y * mix->width + x] = true;
    for (int i = 0, count = rng_between(mix->random, 1, 3); i < count; i++) {
        int cell = i < mix->gap_count && rng_chance(mix->random, 0.8) ? mix->gaps[i] : fixture_cell(mix);
        int beside = cell + (rng_chance(mix->random, 0.5) ? 1 : mix->width);
        int key = rng_chance(mix->random, 0.6) ? 0 : rng_below(mix->random, COUNT_OF(KEYS));
        if (!claim_for_door(mix, cell, is_barred)) continue;
        sortie_position cells[] = {centre(mix, cell), centre(mix, beside)};
        sortie_door door = {.cells = cells, .key = KEYS[key], .spends = spent >> key & 1};
        door.cell_count = 1 + (rng_chance(mix->random, 0.3) && claim_for_door(mix, beside, is_barred));
        door.count = 1 + rng_chance(mix->random, 0.25);
        assert_true(sortie_mission_add_door(mix->mission, &door, NULL));
    }
}

static void refills(mixer *mix) {
    bool has_one[MOST_SIDE * MOST_SIDE] = {0};
    for (int left = rng_between(mix->random, 1, 3); left > 0; left--) {
        int cell = rng_chance(mix->random, 0.08) ? mix->used[0] : fixture_cell(mix);
        double adds = rng_chance(mix->random, 0.4) ? INFINITY : rng_below(mix->random, 13) / 2.0;
        if (has_one[cell] || mix->starts_forced_link[cell]) continue;
        has_one[cell] = true;
        assert_true(sortie_mission_add_refill(mix->mission, &(sortie_point){.at = centre(mix, cell)}, adds, NULL));
    }
}

/* In the order in which they apply. */
static const struct {
    void (*apply)(mixer *mix);
    unsigned kinds;
    double chance;
} FLAVOURS[] = {
    {speed, ANY & ~STAIRS, 0.3},
    {grid, PLAIN | STAIRS | WAYS, 1},
    {small_grid, CLOCK_GRID, 1},
    {rooms, LEVEL, 0.8},
    {frame, PLAIN | WAYS, 0.15},
    {stairs, STAIRS, 1},
    {slow_cells, WAYS, 0.35},
    {odd_cells, CLOCK_GRID, 0.3},
    {arrows, WAYS, 0.5},
    {arrows, CLOCK_GRID, 0.25},
    {zone, WAYS, 0.35},
    {links, WAYS, 0.5},
    {links, CLOCK_GRID, 0.25},
    {forced_links, WAYS, 0.4},
    {forced_links, CLOCK_GRID, 0.2},
    {table, TABLES, 1},
    {gaps, TABLES, 0.4},
    {asymmetry, TABLES, 0.6},
    {fill_table, TABLES, 1},
    {pass_through, TABLES, 0.35},
    {diagonals, PLAIN | WAYS, 0.4},
    {other_end, ANY, 0.2},
    {now, CLOCKS, 0.3},
    {deadline, ANY & ~CLOCKS, 0.6},
    {whole_deadline, CLOCKS, 0.5},
    {battery, ANY & ~CLOCKS, 0.6},
    {whole_battery, CLOCKS, 0.8},
    {tight_battery, CURVES, 0.8},
    {other_objective, CURVES | JOBS, 0.5},
    {slow_charging, PLAIN | WAYS | TABLE, 0.4},
    {dock_time, CLOCKS, 0.4},
    {idle_drain, CLOCKS, 0.5},
    {set_rules, ANY, 1},
    {prizes, ANY, 1},
    {tied_values, ANY, 0.35},
    {service, ANY & ~CLOCKS, 0.4},
    {whole_service, CLOCKS, 0.5},
    {required, ANY, 0.35},
    {valued_start, ANY, 0.1},
    {add_start_and_prizes, ANY, 1},
    {windows, CLOCKS, 0.8},
    {no_windows, CURVES, 0.6},
    {done, ANY & ~STAIRS, 0.15},
    {keys, LEVEL, 1},
    {goals, ANY, 0.65},
    {chargers, ANY, 0.8},
    {charger_at_start, CLOCKS, 0.2},
    {chargers, CURVES, 0.3},
    {charger_at_start, CURVES, 0.4},
    {exit_on_touch, WAYS | TABLE | CLOCKS | LEVEL, 0.3},
    {refills, LEVEL, 0.65},
};

static void apply_flavours(mixer *mix) {
    for (int i = 0; i < COUNT_OF(FLAVOURS); i++)
        if (FLAVOURS[i].kinds & mix->kind && rng_chance(mix->random, FLAVOURS[i].chance)) FLAVOURS[i].apply(mix);
}

static void assert_valid(const sortie_mission *mission, uint64_t seed) {
    sortie_error error;
    if (!sortie_mission_validate(mission, &error)) fail_msg("seed %llu: %s", (unsigned long long)seed, error.message);
}

static void mix_flavours(sortie_mission *mission, uint64_t seed, int most_prizes, bool has_fleet, bool is_level) {
    static const map_kinds KINDS[] = {PLAIN, STAIRS,     WAYS,       WAYS,        TABLE,
                                      TABLE, CLOCK_GRID, CLOCK_GRID, CLOCK_TABLE, CLOCK_TABLE};
    assert_in_range(most_prizes, 0, MOST_PRIZES);
    rng random = {seed};
    map_kinds kind = KINDS[rng_below(&random, COUNT_OF(KINDS))];
    if (has_fleet && kind == STAIRS) kind = WAYS;
    if (is_level) kind = LEVEL | (rng_chance(&random, 0.4) ? WAYS : PLAIN);
    mixer mix = {mission, sortie_mission_reset_own(mission), kind,
                 &random, .most_prizes = most_prizes,        .rules = sortie_default_rules()};
    apply_flavours(&mix);
    if (has_fleet) fleet(&mix);
    if (is_level && rng_chance(&random, 0.85)) doors(&mix);
    if (kind & (WAYS | CLOCK_GRID) && rng_chance(&random, 0.25)) wrap(&mix);
    assert_valid(mission, seed);
}

void mixed_mission(sortie_mission *mission, uint64_t seed, int most_prizes) {
    mix_flavours(mission, seed, most_prizes, false, false);
}

void mixed_fleet(sortie_mission *mission, uint64_t seed, int most_prizes) {
    mix_flavours(mission, seed, most_prizes, true, false);
}

void mixed_level(sortie_mission *mission, uint64_t seed, int most_prizes) {
    mix_flavours(mission, seed, most_prizes, false, true);
}

void mixed_level_fleet(sortie_mission *mission, uint64_t seed, int most_prizes) {
    mix_flavours(mission, seed, most_prizes, true, true);
}

static void mix_team(sortie_mission *mission, rng random, int most_prizes, map_kinds kind) {
    assert_in_range(most_prizes, 0, MOST_PRIZES);
    mixer mix = {mission, sortie_mission_reset_own(mission), kind,
                 &random, .most_prizes = most_prizes,        .rules = sortie_default_rules()};
    apply_flavours(&mix);
    if (kind & QUEUE || rng_chance(&random, kind & JOBS ? 0.65 : 0.4)) {
        fleet(&mix);
    } else if (rng_chance(&random, 0.3)) {
        assert_true(sortie_mission_use_any_fleet(mission, NULL));
        set(&mix, SORTIE_SLOTS, INFINITY);
    }
    if (kind & CURVES) real_chargers(&mix);
    if (kind & JOBS) jobs(&mix);
}

static void mix_chargers(sortie_mission *mission, uint64_t seed, int most_prizes, map_kinds kind) {
    rng random = {seed};
    kind |= rng_chance(&random, 0.5) ? CLOCK_GRID : CLOCK_TABLE;
    mix_team(mission, random, most_prizes, kind);
    assert_valid(mission, seed);
}

/* Where rates differ, a window may make it best to charge for part of a beat. So may half a beat of drain. */
static bool is_whole_with_curves(const sortie_mission *mission) {
    for (int i = 0; i < sortie_mission_count(mission, SORTIE_PRIZE); i++)
        if (sortie_mission_windows(mission, i, NULL)) return false;
    return sortie_mission_get(mission, SORTIE_IDLE_DRAIN) != 0.5;
}

bool mixed_chargers(sortie_mission *mission, uint64_t seed, int most_prizes) {
    mix_chargers(mission, seed, most_prizes, CURVES);
    return is_whole_with_curves(mission);
}

void mixed_queue(sortie_mission *mission, uint64_t seed, int most_prizes) {
    mix_chargers(mission, seed, most_prizes, CURVES | QUEUE);
}

bool mixed_jobs(sortie_mission *mission, uint64_t seed, int most_prizes) {
    static const map_kinds KINDS[] = {
        PLAIN, WAYS, TABLE, CLOCK_GRID, CLOCK_TABLE, CLOCK_GRID | CURVES, CLOCK_TABLE | CURVES};
    rng random = {seed};
    map_kinds kind = KINDS[rng_below(&random, COUNT_OF(KINDS))];
    mix_team(mission, random, most_prizes, kind | JOBS);
    assert_valid(mission, seed);
    return !(kind & CURVES) || is_whole_with_curves(mission);
}

void mixed_queue_jobs(sortie_mission *mission, uint64_t seed, int most_prizes) {
    mix_chargers(mission, seed, most_prizes, CURVES | QUEUE | JOBS);
}
