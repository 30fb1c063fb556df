/* The order that the mission says to follow. If it names chargers, the route charges just there. */
#include "method/method.h"
#include "problem/schedule.h"

static bool run(const tour_job *job, void *state, method_slice slice, tour_board *board, meter *account) {
    (void)state, (void)slice;
    schedule_fleet_onto_board(board, &job->reach, job->order, job->pool, account);
    return false;
}

static bool suits(const tour_job *job) {
    return job->order->count > 0;
}

const method FOLLOW_METHOD = {
    .name = "follow",
    .role = FIRST_ROUTE,
    .routes_under = ALL_TABLES | FLEETS | SUMS | TRAIT_LEVEL | TRAIT_QUEUES,
    .suits = suits,
    .run = run,
};
