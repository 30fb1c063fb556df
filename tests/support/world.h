/* A mission as brute force sees it: what each cell holds, the moves from it, and what a route that ends there is worth.
 */
#pragma once

#include "base/memory.h"
#include "support/brute.h"

#define BRUTE_SLACK 1e-9

typedef struct {
    unsigned prizes;           /* that are not done, and that the vehicle has the skills for */
    int charger, door, refill; /* 1 + its index, or 0 */
    bool is_end, has_link, has_forced_link;
} cell_contents;

typedef struct {
    int cell;  /* y * width + x */
    bool held; /* on a grid, only a forced link leads on; on a table, the route must stop before it goes on */
} whereabouts;

typedef struct {
    whereabouts to;
    double time;
} world_move;

typedef struct {
    const sortie_mission *mission;
    const sortie_map *map;
    sortie_map_info size;
    sortie_rules rules; /* their deadline is less the margin */
    double beat;        /* a step on plain floor, at the speed that the whole mission has */
    brute_aim aim;
    bool exit_on_touch, pass_through;
    int start;
    unsigned required, done;
    unsigned earlier[32], leading; /* by prize, those that it still comes after; and all of those */
    int door_count, refill_count;
    cell_contents *cells;
    VEC(sortie_point) prizes;
    VEC(sortie_charging) chargers;
    VEC(world_move) moves; /* as world_list_moves left them */
    brute_answer best;
    double *least_times; /* or NULL; by set of prizes, as in brute_times */
} world;

world world_open(const sortie_mission *mission, sortie_rules rules, brute_aim aim);
world world_open_vehicle(const sortie_mission *mission, const sortie_mission *alone);
void world_close(world *all);

/* `is_odd` is the parity of the time, for stairs. */
void world_list_moves(world *all, whereabouts here, bool is_odd);

/* Steps onto a cell, unless a door bars it. `met` has a bit for each spending door that is open, and after those for
 * each refill that is used up. */
bool world_enter(const world *all, int cell, unsigned taken, unsigned *met, double *charge);

/* Whether a route may take this prize next, as far as its place, the order and the aim go. Of the prizes `taken` by any
 * vehicle, this one has `served` some. */
bool world_offers(const world *all, int cell, unsigned taken, unsigned served, int prize);

/* The charger on a cell, or NULL. */
const sortie_charging *world_charger(const world *all, int cell);

bool world_may_end(const world *all, int cell);

/* Whether the vehicle has the place and the charge to end where it starts, with no stop. */
bool world_may_stay(const world *all);

/* Keeps a route that has ended, if it beats the best. */
void world_consider_ending(world *all, unsigned taken, double time, double travel);

bool brute_beats(brute_answer plan, brute_answer best);

/* The best of a fleet's plans, given the least time of each set of prizes. */
brute_answer brute_choose(const sortie_mission *mission, const brute_times *least, bool may_drop);

/* The search for missions with any of the clock's rules. */
void brute_search_by_clock(world *place);
