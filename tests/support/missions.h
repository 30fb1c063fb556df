/* Seeded missions. The same seed gives the same mission, or its mirror image. */
#pragma once

#include <sortie/sortie.h>

/* At most 9 by 8 cells and 5 prizes, with a battery, a deadline, slow floor and stairs mixed in. */
void small_mission(sortie_mission *mission, uint64_t seed, bool mirrored);

/* A valid mission: by seed a plain grid, one with stairs, one with ways, a table, or a grid
 * or table with a clock. It mixes in every rule, with ties and shared cells, and has up to `most_prizes` prizes, which
 * is at most 16; brute force takes 9. Its objective is always score, then time. */
void mixed_mission(sortie_mission *mission, uint64_t seed, int most_prizes);

/* The same mission with 1 to 3 vehicles, which may differ in all that vehicles can. Chargers hold any number. */
void mixed_fleet(sortie_mission *mission, uint64_t seed, int most_prizes);

/* A grid or table with a clock, whose chargers have curves, ceilings and dock times of their own, and hold any number.
 * It has any objective that seeks a figure, and one vehicle, a fleet or `vehicles: any`. Returns whether brute force is
 * exact for it. */
bool mixed_chargers(sortie_mission *mission, uint64_t seed, int most_prizes);

/* The like on a tiny map, with two or three vehicles that must share the slots of a few chargers. */
void mixed_queue(sortie_mission *mission, uint64_t seed, int most_prizes);

/* Any of those but stairs, with skills, an order, several windows, a margin, and vehicles of their own speeds and
 * shifts. Chargers hold any number. Returns whether brute force is exact for it. */
bool mixed_jobs(sortie_mission *mission, uint64_t seed, int most_prizes);

/* As mixed_queue, with those rules. */
void mixed_queue_jobs(sortie_mission *mission, uint64_t seed, int most_prizes);

/* A grid of rooms with up to 3 doors and 3 refills, and all the rules that go with those. */
void mixed_level(sortie_mission *mission, uint64_t seed, int most_prizes);

/* The like with a fleet of one. */
void mixed_level_fleet(sortie_mission *mission, uint64_t seed, int most_prizes);

/* 6 to 13 prizes on a table: points in a plane, or on a coarse lattice with many ties and shared places, or with no
 * geometry at all; each the same both ways, or not. It has no battery. */
void table_mission(sortie_mission *mission, uint64_t seed);

typedef struct {
    int side, prizes, chargers;
    int slowest; /* the cost of the slowest floor; 0 for stairs on plain floor */
    int moves;
} field_shape;

/* A square map with a few walls, on which the deadline binds and, if there are chargers, the battery. */
void field_mission(sortie_mission *mission, uint64_t seed, field_shape shape);
