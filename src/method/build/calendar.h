/* The stays that some vehicles have booked, round which the next one is planned. */
#pragma once

#include "problem/queues.h"

typedef struct {
    int lane;
    tour_window stay;
} calendar_entry;

typedef VEC(calendar_entry) stay_calendar; /* by lane, and then by time */

/* Books a visit that follows that state for the first whole gap in which the vehicle could charge to the top. Returns
 * the work. */
int64_t calendar_book(const stay_calendar *booked, const tour_problem *problem, const tour_problem *alone,
                      route_state state, visit *next);

/* Trims the bookings of a vehicle's whole route, and enters them. False if memory runs out. */
bool calendar_enter(stay_calendar *booked, const tour_problem *problem, const tour_problem *alone, visit *first);
