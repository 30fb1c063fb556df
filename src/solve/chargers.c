#include "solve/chargers.h"

static ticks drain_at(const units *scale, const sortie_mission *vehicle, double level) {
    return level < vehicle->rules.battery ? units_ticks(scale, vehicle->rules.battery - level) : 0;
}

static void compile_charger(const units *scale, const sortie_mission *vehicle, int kind, tour_charger *charger) {
    sortie_charging given = mission_charging(vehicle, kind);
    charger->dock_time = units_ticks(scale, given.dock_time);
    charger->ceiling = drain_at(scale, vehicle, given.levels[given.count - 1]);
    charger->at_once = NEVER;
    charger->slots = (int)fmin(given.slots, SORTIE_MAX_VEHICLES);
    charger->pieces = 0;
    for (int i = 0; i < given.count; i++) {
        ticks room = drain_at(scale, vehicle, given.levels[i]) - charger->ceiling;
        double rate = charging_rate(&given, i);
        if (rate > 0) charger->piece[charger->pieces++] = (curve_piece){room, rate};
        else charger->at_once = room;
    }
}

static double best_rate(const tour_charger *charger) {
    return charger->at_once < NEVER ? 0 : charger->piece->rate;
}

unsigned chargers_compile(const units *scale, const sortie_mission *vehicle, tour_vehicle *own, arena *pool) {
    const point_list *points = &vehicle->points[SORTIE_CHARGER];
    tour_charger *kinds = TAKE(pool, tour_charger, 1 + vehicle->terms.count);
    if (!(own->chargers = kinds)) return 0;
    for (int kind = 0; kind <= vehicle->terms.count; kind++) compile_charger(scale, vehicle, kind, &kinds[kind]);
    const tour_charger *first = &kinds[points->count ? points->at->terms : 0];
    own->rate = best_rate(first);
    own->dock_time = first->dock_time;
    bool are_plain = true;
    for (int i = 0; i < (vehicle->terms.count ? points->count : 1); i++) {
        const tour_charger *charger = &kinds[vehicle->terms.count ? points->at[i].terms : 0];
        are_plain &= !charger->ceiling && charger->pieces + (charger->at_once < NEVER) == 1 &&
                     best_rate(charger) == best_rate(first) && charger->dock_time == first->dock_time;
        own->rate = fmin(own->rate, best_rate(charger));
        own->dock_time = MIN(own->dock_time, charger->dock_time);
    }
    return are_plain ? 0 : TRAIT_CURVES;
}
