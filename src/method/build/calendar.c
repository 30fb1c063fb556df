#include "method/build/calendar.h"

enum { LANE_WORK = 50 };

/* The index of the first entry of that lane which ends after that time, or else of the first of a later lane. */
static int find(const stay_calendar *booked, int lane, ticks time) {
    int low = 0;
    for (int high = booked->count; low < high;) {
        const calendar_entry *middle = &booked->at[(low + high) / 2];
        if (middle->lane < lane || (middle->lane == lane && middle->stay.close <= time)) low = (low + high) / 2 + 1;
        else high = (low + high) / 2;
    }
    return low;
}

static tour_window first_gap(const stay_calendar *booked, int lane, ticks from, ticks length) {
    for (int i = find(booked, lane, from); i < booked->count && booked->at[i].lane == lane; i++) {
        if (booked->at[i].stay.open >= from + length) return (tour_window){from, booked->at[i].stay.open};
        from = booked->at[i].stay.close;
    }
    return (tour_window){from, NEVER};
}

int64_t calendar_book(const stay_calendar *booked, const tour_problem *problem, const tour_problem *alone,
                      route_state state, visit *next) {
    int first = queues_first_lane(problem, next->node);
    if (first < 0) return 0;
    const tour_charger *charger = tour_charger_at(alone, next->node);
    rules_arrive(alone, &state, next);
    ticks room = charger_room(charger, state.drain), length = charger->dock_time + charger_time(charger, room, room);
    next->is_booked = true;
    next->booking = (tour_window){NEVER, NEVER};
    for (int lane = first; lane < first + problem->slots[first] && next->booking.open > state.time; lane++) {
        tour_window gap = first_gap(booked, lane, state.time, length);
        if (gap.open < next->booking.open) next->booking = gap;
    }
    if (!length && next->booking.open > state.time) next->booking = (tour_window){state.time, state.time}; /* no slot */
    return LANE_WORK * (int64_t)problem->slots[first];
}

bool calendar_enter(stay_calendar *booked, const tour_problem *problem, const tour_problem *alone, visit *first) {
    for (const visit *end = queues_book_stays(alone, first); first < end; first++) {
        tour_window stay = first->booking;
        int lane = queues_first_lane(problem, first->node);
        if (lane < 0 || stay.close <= stay.open) continue;
        while (first_gap(booked, lane, stay.open, stay.close - stay.open).open > stay.open) lane++;
        int index = find(booked, lane, stay.open);
        if (!VEC_RESIZE(*booked, booked->count + 1)) return false;
        memmove(booked->at + index + 1, booked->at + index, (booked->count - 1 - index) * sizeof *booked->at);
        booked->at[index] = (calendar_entry){lane, stay};
    }
    return true;
}
