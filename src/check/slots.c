/* The stays are sorted by charger and arrival, and then swept with a list of those that are still there. */
#include "check/slots.h"

#include "base/numbers.h"
#include "base/position_text.h"

#include <math.h>
#include <stdlib.h>

bool slots_note_route(slot_stays *stays, const replay *state, int vehicle) {
    for (const sortie_stop *stop = state->made; stop < state->made + state->plan->stop_count; stop++) {
        double until = stop->depart - REPLAY_ROUNDING - replay_tolerance_at(state, stop->depart);
        if (stop->kind != SORTIE_CHARGER || !(until > stop->arrive)) continue;
        int charger = point_index_find(&state->points[SORTIE_CHARGER], cell_at(state->map, stop->at), NULL, NULL);
        double slots = sortie_mission_charging(state->mission, 0, charger).slots;
        slot_stay stay = {charger, vehicle, stop->step, slots, stop->arrive, until};
        if (isfinite(slots) && !VEC_PUSH(*stays, stay)) return false;
    }
    return true;
}

static int compare_stays(const void *first, const void *second) {
    const slot_stay *a = first, *b = second;
    if (a->charger != b->charger) return COMPARE(a->charger, b->charger);
    return a->since != b->since ? COMPARE(a->since, b->since) : COMPARE(a->vehicle, b->vehicle);
}

typedef struct {
    const slot_stay *comer;  /* which finds every slot held; or NULL */
    const slot_stay *holder; /* the first to leave */
} clash;

static clash first_clash(const slot_stays *stays) {
    clash first = {0};
    const slot_stay *present[SORTIE_MAX_VEHICLES]; /* a vehicle's own stays never overlap */
    int count = 0;
    for (const slot_stay *stay = stays->at; stay < stays->at + stays->count; stay++) {
        const slot_stay *holder = NULL;
        int staying = 0;
        for (int i = 0; i < count; i++) {
            if (present[i]->charger != stay->charger || present[i]->until <= stay->since) continue;
            if (!holder || present[i]->until < holder->until) holder = present[i];
            present[staying++] = present[i];
        }
        if (holder && staying >= stay->slots && (!first.comer || stay->since < first.comer->since))
            first = (clash){stay, holder};
        present[staying] = stay;
        count = staying + 1;
    }
    return first;
}

static bool blame(replay *whole, clash found) {
    const slot_stay *comer = found.comer;
    sortie_point point = sortie_mission_point(whole->mission, SORTIE_CHARGER, comer->charger);
    char charger[128], others[32] = "";
    if (point.name) format_text(charger, sizeof charger, "charger %.100s", point.name);
    else format_text(charger, sizeof charger, "the charger at %s", POSITION(whole->map, point.at));
    int slots = (int)comer->slots;
    if (slots > 1) format_text(others, sizeof others, " with %d more", slots - 1);
    replay_broken(whole, "vehicles %.100s and %.100s are both on %s at %s%s, but it has %d slot%s",
                  sortie_mission_vehicle_name(whole->mission, found.holder->vehicle),
                  sortie_mission_vehicle_name(whole->mission, comer->vehicle), charger,
                  replay_reading(whole, comer->since).text, others, slots, slots > 1 ? "s" : "");
    whole->verdict->step = comer->step;
    whole->verdict->vehicle = comer->vehicle;
    return false;
}

bool replay_slots(replay *whole, slot_stays *stays) {
    if (!stays->count) return true;
    qsort(stays->at, stays->count, sizeof *stays->at, compare_stays);
    clash found = first_clash(stays);
    return !found.comer || blame(whole, found);
}
