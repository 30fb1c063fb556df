/* Seeded missions of every size and rule, made through the public API alone. */
#pragma once

#include <sortie/sortie.h>

typedef struct {
    const char *ground; /* for people */
    int side, prizes, vehicles;
    bool has_own_limits; /* some vehicle has a deadline or a battery of its own */
} drawn_shape;

/* Makes a valid mission, of up to 3,000 prizes and 100 vehicles. Most are small. */
drawn_shape drawn_mission(sortie_mission *mission, uint64_t seed);
