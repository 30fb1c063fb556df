#include "support/drawn.h"

#include "support/support.h"

#include <assert.h>

typedef enum { PLAIN, WAYS, STAIRS, TABLE, LEVEL, GROUNDS } ground_kind;
enum { MOST_KEYS = 4, MOST_PLACES = 400 };

typedef struct {
    rng random;
    ground_kind ground;
    drawn_shape shape;
    sortie_mission *mission;
    sortie_map *map;
    int_vec spots; /* the cells, or places, where points may lie */
    double across; /* roughly the time from one side to the other */
    double shift;  /* roughly the time in which a vehicle could do its share */
    double now;
    bool has_clock; /* rules of the clock may be drawn */
    bool has_jobs;  /* and those of jobs */
    rng shifts;     /* for what a vehicle takes of those, so that a seed keeps its other draws */
} drawing;

static const char *const KEYS[MOST_KEYS] = {"red", "green", "blue", "gold"};

#define MUST(call)                                                                                                     \
    do {                                                                                                               \
        sortie_error error;                                                                                            \
        if (!(call)) fail_msg("%s", error.message);                                                                    \
    } while (0)

static bool chance(drawing *self, double probability) {
    return rng_chance(&self->random, probability);
}

/* Each doubling is as likely as any other. */
static double scale(drawing *self, double low, double high) {
    return low * pow(high / low, rng_unit(&self->random));
}

/* Whole, or sometimes as unrounded as a computed time is. */
static double duration(drawing *self, double low, double high) {
    double time = scale(self, low, high);
    return self->ground == STAIRS || chance(self, 0.7) ? ceil(time) : time;
}

static sortie_position position(const drawing *self, int spot) {
    int row = self->ground == TABLE ? 0 : spot / self->shape.side;
    return (sortie_position){spot - row * self->shape.side, row};
}

static sortie_position any_spot(drawing *self) {
    return position(self, self->spots.at[rng_below(&self->random, self->spots.count)]);
}

/* One that no point will be put on later, unless it is the last. */
static sortie_position take_spot(drawing *self) {
    assert(self->spots.at);
    int index = rng_below(&self->random, self->spots.count), spot = self->spots.at[index];
    if (self->spots.count > 1) self->spots.at[index] = self->spots.at[--self->spots.count];
    return position(self, spot);
}

static void draw_table(drawing *self) {
    int count = self->shape.side = MIN(self->shape.prizes + 8, MOST_PLACES);
    double *times = NEW(double, (size_t)count *count), x[MOST_PLACES], y[MOST_PLACES];
    double noise = chance(self, 0.5) ? 1 : scale(self, 1, 3), gaps = chance(self, 0.2) ? 0.1 : 0;
    bool is_symmetric = chance(self, 0.5), is_whole = chance(self, 0.5);
    for (int from = 0; from < count; from++) {
        x[from] = 100 * rng_unit(&self->random), y[from] = 100 * rng_unit(&self->random);
        assert_true(VEC_PUSH(self->spots, from));
        for (int to = 0; to < from; to++)
            for (int is_back = 0; is_back <= !is_symmetric; is_back++) {
                double time =
                    chance(self, gaps) ? INFINITY : hypot(x[from] - x[to], y[from] - y[to]) * scale(self, 1, noise);
                times[to * count + from] = is_whole ? round(time) : time;
                if (!is_back) times[from * count + to] = times[to * count + from];
            }
    }
    MUST(sortie_map_fill_table(self->map, count, times, &error));
    memory_free(times);
    self->across = 100 * noise;
}

static void draw_zones(drawing *self) {
    for (int left = rng_below(&self->random, 5); left > 0; left--) {
        int side = self->shape.side, x = rng_below(&self->random, side), y = rng_below(&self->random, side);
        sortie_position corners[] = {
            {x, y}, {x + rng_between(&self->random, 1, side / 2), y + 1}, {x + 1, y + side / 3.0}};
        sortie_zone zone = {corners, rng_between(&self->random, 2, 3)};
        if (chance(self, 0.5)) zone.cost = duration(self, 1, 9);
        else zone.one_way = (sortie_position){chance(self, 0.5) ? 1 : -1, rng_between(&self->random, -1, 1)};
        MUST(sortie_map_add_zone(self->map, &zone, &error) >= 0);
    }
}

static void draw_links(drawing *self) {
    for (int left = rng_below(&self->random, 4); left > 0; left--) {
        sortie_link link = {take_spot(self)};
        link.to = take_spot(self);
        link.time = chance(self, 0.3) ? 0 : duration(self, 1, self->across);
        link.one_way = chance(self, 0.5);
        link.forced = chance(self, 0.2);
        MUST(sortie_map_add_link(self->map, &link, &error));
    }
}

/* Points keep to the largest region, but for a rare mission that tries walled-in ones. */
static void list_spots(drawing *self) {
    int side = self->shape.side, *labels = NEW(int, (size_t)side *side), largest = 1;
    int regions = sortie_map_regions(self->map, labels), *sizes = NEW(int, regions + 1);
    bool takes_all = chance(self, 0.1);
    for (int cell = 0; cell < side * side; cell++)
        if (labels[cell] && ++sizes[labels[cell]] > sizes[largest]) largest = labels[cell];
    for (int cell = 0; cell < side * side; cell++)
        if ((takes_all || labels[cell] == largest) &&
            sortie_map_ground(self->map, cell % side, cell / side) == SORTIE_FLOOR)
            assert_true(VEC_PUSH(self->spots, cell));
    memory_free(labels);
    memory_free(sizes);
}

static void draw_grid(drawing *self) {
    int side = self->shape.side = 7 + (int)scale(self, sqrt(self->shape.prizes + 1), chance(self, 0.1) ? 400 : 60);
    uint8_t *costs = NEW(uint8_t, (size_t)side * side);
    double walls = chance(self, 0.3) ? 0 : 0.3 * rng_unit(&self->random);
    int slowest = self->ground != STAIRS && chance(self, 0.3) ? 9 : 1;
    for (int cell = 0; cell < side * side; cell++) /* the first three rows have no walls, so there is always room */
        costs[cell] = cell >= 3 * side && chance(self, walls) ? 0 : (uint8_t)rng_between(&self->random, 1, slowest);
    MUST(sortie_map_fill(self->map, side, side, costs, &error));
    memory_free(costs);
    for (int y = 1; self->ground == STAIRS && y < side; y += 3)
        for (int x = 1; x < side; x += 3)
            if (chance(self, 0.4))
                MUST(sortie_map_block(self->map, x, y, chance(self, 0.5) ? SORTIE_STAIRS_LEVEL : SORTIE_STAIRS_UPRIGHT,
                                      &error));
    self->across = side * sqrt(slowest);
    list_spots(self);
    if (self->ground != WAYS && (self->ground != LEVEL || chance(self, 0.6))) return;
    draw_zones(self);
    draw_links(self);
}

static void set_rule(drawing *self, sortie_rule rule, double probability, double value) {
    if (chance(self, probability)) MUST(sortie_mission_set(self->mission, rule, value, &error));
}

static sortie_rules draw_rules(drawing *self) {
    sortie_rules rules = sortie_default_rules();
    if (self->has_clock && chance(self, 0.2)) set_rule(self, SORTIE_NOW, 1, self->now = duration(self, 1, 1000));
    if (self->ground != STAIRS && self->ground != TABLE && chance(self, 0.4)) rules.moves = 8;
    if (self->ground != STAIRS && self->ground != TABLE && chance(self, 0.2)) rules.speed = scale(self, 0.5, 2);
    if (chance(self, 0.7)) rules.deadline = self->now + duration(self, self->shift / 3, 3 * self->shift);
    if (chance(self, 0.5)) rules.battery = duration(self, self->across / 2, 5 * self->across);
    if (chance(self, 0.15)) rules.objective = SORTIE_SCORE_ONLY;
    rules.end = chance(self, 0.5) ? SORTIE_END_AT_GOAL : chance(self, 0.5) ? SORTIE_END_AT_START : SORTIE_END_ANYWHERE;
    if (isfinite(rules.battery)) {
        if (chance(self, 0.3)) rules.charge = floor(rules.battery * rng_unit(&self->random));
        if (chance(self, 0.3)) rules.reserve = floor(rules.battery * 0.2 * rng_unit(&self->random));
        if (self->ground != STAIRS && self->ground != LEVEL && chance(self, 0.5))
            rules.charge_time = duration(self, 1, 2 * rules.battery);
        set_rule(self, SORTIE_DOCK_TIME, 0.3 * self->has_clock, duration(self, 1, self->across));
        set_rule(self, SORTIE_IDLE_DRAIN, 0.3 * self->has_clock, rng_below(&self->random, 4) / 4.0);
        set_rule(self, SORTIE_END_CHARGE, 0.2 * self->has_clock, floor(rules.battery / 4));
    }
    MUST(sortie_mission_set_rules(self->mission, &rules, &error));
    set_rule(self, SORTIE_PASS_THROUGH, self->ground == TABLE ? 0.3 : 0, 1);
    set_rule(self, SORTIE_EXIT_ON_TOUCH, rules.end == SORTIE_END_AT_GOAL && self->ground != STAIRS ? 0.3 : 0, 1);
    set_rule(self, SORTIE_FALLBACK, self->ground == STAIRS ? 0 : 0.3, 1);
    return rules;
}

static void add_points(drawing *self, sortie_kind kind, int count) {
    while (count-- > 0) MUST(sortie_mission_add(self->mission, kind, &(sortie_point){.at = any_spot(self)}, &error));
}

static void draw_prizes(drawing *self) {
    double required = chance(self, 0.5) ? 0 : chance(self, 0.4) ? 1 : scale(self, 0.02, 0.5);
    double windows = self->has_clock && chance(self, 0.6) ? rng_unit(&self->random) : 0,
           done = chance(self, 0.2) ? 0.2 : 0;
    double longest = chance(self, 0.5) ? 0 : scale(self, 1, self->across / 4);
    int richest = chance(self, 0.3) ? 1 : 100;
    for (int i = 0; i < self->shape.prizes; i++) {
        sortie_point prize = {.at = any_spot(self)};
        prize.value = chance(self, 0.05) ? 0 : rng_between(&self->random, 1, richest);
        prize.service = longest > 0 ? duration(self, 1, longest) : 0;
        prize.required = chance(self, required);
        MUST(sortie_mission_add(self->mission, SORTIE_PRIZE, &prize, &error));
        sortie_window window = {self->now + floor(self->shift * rng_unit(&self->random))};
        window.close = window.open + duration(self, self->across / 2, 2 * self->shift);
        if (chance(self, windows)) MUST(sortie_mission_set_window(self->mission, i, window, &error));
        if (self->ground == LEVEL && chance(self, 0.4))
            MUST(sortie_mission_set_key(self->mission, i, KEYS[rng_below(&self->random, MOST_KEYS)], &error));
        if (chance(self, done)) MUST(sortie_mission_set_done(self->mission, i, true, &error));
    }
}

/* Each on a cell of its own, which other points may share. */
static void draw_gates(drawing *self) {
    int spending_keys = rng_below(&self->random, MOST_KEYS + 1), most = MIN(self->spots.count / 3, 200);
    for (int left = (int)scale(self, 1, MAX(most, 1)); left > 0; left--) {
        int key = rng_below(&self->random, MOST_KEYS);
        sortie_position cell = take_spot(self);
        sortie_door door = {NULL, &cell, 1, KEYS[key], chance(self, 0.8) ? 1 : 2, key < spending_keys};
        MUST(sortie_mission_add_door(self->mission, &door, &error));
    }
    for (int left = chance(self, 0.5) ? 0 : (int)scale(self, 1, MAX(most / 2, 1)); left > 0; left--) {
        sortie_point refill = {.at = take_spot(self)};
        MUST(sortie_mission_add_refill(self->mission, &refill, chance(self, 0.5) ? INFINITY : ceil(self->across),
                                       &error));
    }
}

/* Starts are set apart from all other points, as exit_on_touch refuses one on a goal. */
static void draw_vehicles(drawing *self, sortie_rules rules, const sortie_point *starts, int start_count) {
    double unlike = chance(self, 0.5) ? 0 : rng_unit(&self->random);
    for (int i = 0; i < self->shape.vehicles; i++) {
        sortie_vehicle vehicle = sortie_default_vehicle();
        sortie_point goal = {.at = any_spot(self)};
        if (chance(self, unlike)) vehicle.start = &starts[rng_below(&self->random, start_count)];
        if (chance(self, unlike)) vehicle.goals = &goal, vehicle.goal_count = 1, vehicle.end = SORTIE_END_AT_GOAL;
        if (chance(self, unlike / 3)) vehicle.deadline = self->now + duration(self, self->shift, 3 * self->shift);
        if (chance(self, unlike / 3) && isfinite(rules.battery)) vehicle.battery = rules.battery * scale(self, 1, 2);
        self->shape.has_own_limits |= !isnan(vehicle.deadline) || !isnan(vehicle.battery);
        if (self->has_jobs && rng_chance(&self->shifts, 0.4)) vehicle.speed = 0.5 + rng_below(&self->shifts, 16) / 10.0;
        if (self->has_jobs && rng_chance(&self->shifts, 0.3))
            vehicle.ready = floor(self->now + self->shift * rng_unit(&self->shifts));
        MUST(sortie_mission_add_vehicle(self->mission, &vehicle, &error));
    }
}

/* Its levels are shares, so that it suits any battery. */
static sortie_curve draw_curve(drawing *self, sortie_curve_point points[3], double battery) {
    int count = rng_between(&self->random, 1, 3);
    double ceiling = chance(self, 0.5) ? 1 : scale(self, 0.6, 1), time = 0;
    double piece = chance(self, 0.1) ? 0 : duration(self, 1, battery);
    for (int i = 0; i < count; i++) {
        points[i] = (sortie_curve_point){ceiling * (i + 1) / count, time += piece, SORTIE_LEVEL_SHARE};
        piece *= duration(self, 1, 3);
    }
    return (sortie_curve){points, count};
}

/* There are a few kinds, and a charger's place decides which it is, so that those on one cell agree. */
static void draw_charger_terms(drawing *self, double battery) {
    sortie_curve_point points[3][3];
    sortie_charger kinds[3] = {0};
    sortie_curve shared = draw_curve(self, points[0], battery);
    if (chance(self, 0.5)) MUST(sortie_mission_set_curve(self->mission, &shared, &error));
    for (int i = 1; i < COUNT_OF(kinds); i++) {
        if (chance(self, 0.6)) kinds[i].curve = draw_curve(self, points[i], battery);
        if ((kinds[i].has_dock_time = chance(self, 0.3))) kinds[i].dock_time = duration(self, 1, self->across);
    }
    for (int i = 0; i < sortie_mission_count(self->mission, SORTIE_CHARGER); i++) {
        sortie_position at = sortie_mission_point(self->mission, SORTIE_CHARGER, i).at;
        MUST(sortie_mission_set_charger(self->mission, i, &kinds[(int)(at.x + at.y) % COUNT_OF(kinds)], &error));
    }
}

/* The rules that neither stairs nor levels take. */
static void draw_operations(drawing *self, sortie_rules rules, const sortie_point *starts, int start_count) {
    if (chance(self, 0.3)) rules.objective = chance(self, 0.5) ? SORTIE_SCORE_THEN_TOTAL : SORTIE_SCORE_THEN_TRAVEL;
    MUST(sortie_mission_set_rules(self->mission, &rules, &error));
    if (!self->shape.vehicles && chance(self, 0.2)) {
        MUST(sortie_mission_use_any_fleet(self->mission, &error));
        self->shape.vehicles = SORTIE_MAX_VEHICLES;
    }
    static const double SLOTS[] = {1, 1, 2, INFINITY};
    MUST(sortie_mission_set(self->mission, SORTIE_SLOTS, SLOTS[rng_below(&self->random, COUNT_OF(SLOTS))], &error));
    if (isinf(rules.battery)) return;
    if (chance(self, 0.2)) {
        for (int i = 0; i < start_count; i++)
            MUST(sortie_mission_add(self->mission, SORTIE_CHARGER, &starts[i], &error));
        set_rule(self, SORTIE_DOCKED, 0.7, 1);
    }
    if (chance(self, 0.5)) draw_charger_terms(self, rules.battery);
}

/* Any order, which is seldom a good one and often not legal. */
static void draw_orders(drawing *self) {
    int vehicles = MAX(self->shape.vehicles, 1), *order = NEW(int, self->shape.prizes + 1);
    double kept = chance(self, 0.5) ? 1 : rng_unit(&self->random);
    for (int vehicle = 0; vehicle < vehicles; vehicle++) {
        int count = 0;
        for (int prize = vehicle; prize < self->shape.prizes; prize += vehicles)
            if (chance(self, kept)) order[count++] = prize;
        MUST(sortie_mission_follow(self->mission, vehicle, order, count, &error));
    }
    memory_free(order);
}

static void draw_skills(drawing *self, int own) {
    double share = rng_unit(&self->random);
    for (int i = SORTIE_EVERY_VEHICLE; i < own; i++) {
        int first = rng_below(&self->random, 2);
        MUST(sortie_mission_set_skills(self->mission, i, KEYS + first, rng_between(&self->random, 1, 3), &error));
    }
    for (int i = 0; i < self->shape.prizes; i++)
        if (chance(self, share))
            MUST(sortie_mission_set_needed_skills(self->mission, SORTIE_PRIZE, i, KEYS + 1 + chance(self, 0.4), 1,
                                                  &error));
    if (sortie_mission_get(self->mission, SORTIE_DOCKED) != 0) return;
    for (int i = 0; i < sortie_mission_count(self->mission, SORTIE_CHARGER); i++)
        if ((int)sortie_mission_point(self->mission, SORTIE_CHARGER, i).at.x % 3 == 0)
            MUST(sortie_mission_set_needed_skills(self->mission, SORTIE_CHARGER, i, KEYS + 2, 1, &error));
}

static void draw_jobs(drawing *self) {
    int own = sortie_mission_has_any_fleet(self->mission) ? 0 : self->shape.vehicles;
    double ordered = chance(self, 0.6) ? scale(self, 0.03, 0.7) : 0,
           reopening = chance(self, 0.4) ? rng_unit(&self->random) : 0;
    if (chance(self, 0.5)) draw_skills(self, own);
    set_rule(self, SORTIE_TIME_MARGIN, 0.3, duration(self, 1, self->across / 2));
    for (int i = 0; i < self->shape.prizes; i++) {
        int earlier[2] = {0};
        sortie_window windows[3];
        for (int k = 0; i && k < COUNT_OF(earlier); k++) earlier[k] = rng_below(&self->random, i);
        for (int k = 0; k < COUNT_OF(windows); k++) {
            windows[k].open = self->now + floor(2 * self->shift * rng_unit(&self->random));
            windows[k].close = windows[k].open + duration(self, self->across / 4, self->shift);
        }
        if (i && chance(self, ordered))
            MUST(sortie_mission_set_after(self->mission, i, earlier, 1 + chance(self, 0.2), &error));
        if (chance(self, reopening))
            MUST(sortie_mission_set_windows(self->mission, i, windows, 2 + chance(self, 0.3), &error));
    }
    for (int i = 0; i < own; i++) {
        if (chance(self, 0.1)) MUST(sortie_mission_set_own(self->mission, i, SORTIE_IDLE_DRAIN, 0.5, &error));
        if (chance(self, 0.1)) MUST(sortie_mission_set_own(self->mission, i, SORTIE_DOCK_TIME, 2, &error));
    }
}

static void draw_shape(drawing *self) {
    static const char *const NAMES[GROUNDS] = {"grid", "grid with ways", "stairs", "table", "level"};
    self->ground = (ground_kind)rng_below(&self->random, GROUNDS);
    self->shape.ground = NAMES[self->ground];
    double most = chance(self, 0.6) ? 25 : chance(self, 0.7) ? 300 : self->ground == LEVEL ? 2000 : 3000;
    self->shape.prizes = (int)scale(self, most / 25, most + 1) - 1;
    if (self->ground == LEVEL) self->shape.vehicles = chance(self, 0.1);
    else if (self->ground != STAIRS && chance(self, 0.5))
        self->shape.vehicles = (int)scale(self, 1, chance(self, 0.6) ? 5 : SORTIE_MAX_VEHICLES + 0.9);
    self->has_clock = self->ground != STAIRS && self->ground != LEVEL && chance(self, 0.5);
    self->has_jobs = self->ground != STAIRS && self->ground != LEVEL && rng_chance(&self->shifts, 0.5);
}

drawn_shape drawn_mission(sortie_mission *mission, uint64_t seed) {
    drawing self = {
        {seed}, .mission = mission, .map = sortie_mission_reset_own(mission), .shifts = {seed + (1ULL << 32)}};
    draw_shape(&self);
    if (self.ground == TABLE) draw_table(&self);
    else draw_grid(&self);
    self.shift = self.across * (2 + sqrt(self.shape.prizes) / MAX(self.shape.vehicles, 1));
    sortie_rules rules = draw_rules(&self);
    sortie_point starts[4] = {0};
    for (int i = 0; i < COUNT_OF(starts); i++) starts[i].at = take_spot(&self);
    MUST(sortie_mission_add(mission, SORTIE_START, starts, &error));
    if (rules.end == SORTIE_END_AT_GOAL) add_points(&self, SORTIE_GOAL, chance(&self, 0.7) ? 1 : 3);
    if (isfinite(rules.battery))
        add_points(&self, SORTIE_CHARGER, (int)scale(&self, 0.7, chance(&self, 0.9) ? 12 : 200));
    draw_prizes(&self);
    draw_vehicles(&self, rules, starts, COUNT_OF(starts));
    if (self.ground == LEVEL) draw_gates(&self);
    else if (self.ground != STAIRS) draw_operations(&self, rules, starts, COUNT_OF(starts));
    if (chance(&self, 0.2)) draw_orders(&self);
    if (self.has_jobs) draw_jobs(&self);
    VEC_FREE(self.spots);
    MUST(sortie_mission_validate(mission, &error));
    return self.shape;
}
