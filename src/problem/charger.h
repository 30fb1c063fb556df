/* A charger as one vehicle finds it. Places on its curve are told by the room that is left below its ceiling. Whatever
 * must be rounded is rounded in the vehicle's favour. */
#pragma once

#include "base/numbers.h"

#include <sortie/sortie.h>

/* Until only `room` is left, a tick of charge takes `rate` ticks of time. */
typedef struct {
    ticks room;
    double rate;
} curve_piece;

typedef struct {
    ticks dock_time;
    ticks ceiling; /* the drain that is left when it has charged all that it can */
    ticks at_once; /* the room that is left after the part which takes no time; NEVER if there is no such part */
    int slots;     /* at most SORTIE_MAX_VEHICLES */
    int pieces;
    curve_piece piece[SORTIE_MAX_CURVE]; /* those that take time, ever slower; the last leaves no room */
} tour_charger;

/* The time that it takes to gain so much of the room. */
static inline double charger_exact_time(const tour_charger *charger, ticks room, ticks gain) {
    double time = 0;
    for (const curve_piece *piece = charger->piece; gain > 0; piece++) {
        ticks part = CLAMP(room - piece->room, 0, gain);
        time += (double)part * piece->rate;
        room -= part;
        gain -= part;
    }
    return time;
}

static inline ticks charger_time(const tour_charger *charger, ticks room, ticks gain) {
    double time = charger_exact_time(charger, room, gain);
    return (ticks)MIN(time, (double)NEVER);
}

/* How much of the room it gains in that time. */
static inline ticks charger_gain(const tour_charger *charger, ticks room, ticks time) {
    ticks gain = 0;
    double left = (double)time;
    for (const curve_piece *piece = charger->piece; gain < room && left > 0; piece++) {
        ticks part = MAX(room - gain - piece->room, 0);
        double could = left / piece->rate + 1;
        if (could < (double)part) return gain + (ticks)could;
        gain += part;
        left -= (double)part * piece->rate;
    }
    return gain;
}

/* The room of a vehicle that docks with this drain, once it has what takes no time. */
static inline ticks charger_room(const tour_charger *charger, ticks drain) {
    return CLAMP(drain - charger->ceiling, 0, charger->at_once);
}
