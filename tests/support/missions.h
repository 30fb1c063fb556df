/* Seeded missions. The same seed gives the same mission, or its mirror image. */
#pragma once

#include <sortie/sortie.h>

/* At most 9 by 8 cells and 5 prizes, with every rule mixed in. */
void small_mission(sortie_mission *mission, uint64_t seed, bool mirrored);

typedef struct {
    int side, prizes, chargers;
    int slowest; /* the cost of the slowest floor; 0 for stairs on plain floor */
    int moves;
} field_shape;

/* A square map with a few walls, on which the deadline binds and, if there are chargers, the battery. */
void field_mission(sortie_mission *mission, uint64_t seed, field_shape shape);
