#include "method/trips/routes.h"

#include "problem/schedule.h"

/* Lists, backwards, the trips of a walk from a station that uses up all that it can (Hierholzer, 1873). */
static bool walk_trips(const trip_master *master, int station, double *left, int_vec *walk) {
    for (int i = 0; i < master->columns.trips.count; i++) {
        const trip *column = &master->columns.trips.at[i];
        while (column->source == station && left[i] > 0.5) {
            left[i]--;
            if ((column->sink && !walk_trips(master, column->sink, left, walk)) || !VEC_PUSH(*walk, i)) return false;
        }
    }
    return true;
}

/* Trips with the same prizes may share one use. */
static int take_whole_trip(const trip_master *master, int source, double *left) {
    const trip *trips = master->columns.trips.at;
    int most = -1;
    for (int i = 0; i < master->columns.trips.count; i++)
        if (trips[i].source == source && left[i] > 1e-3 && (most < 0 || trips[i].count > trips[most].count)) most = i;
    for (int i = 0; most >= 0 && trips[most].count && i < master->columns.trips.count; i++)
        if (trips[i].count && *master_stops(master, &trips[i]) == *master_stops(master, &trips[most])) left[i] = 0;
    return most;
}

static bool list_order(trip_master *master, double *left, int_vec *order) {
    const trip_space *space = master->space;
    const tour_problem *problem = space->job->problem;
    bool is_taken[MOST_TRIP_PRIZES] = {0};
    int_vec *walk = &master->picked;
    for (int v = 0; v < problem->vehicles; v++) {
        walk->count = 0;
        if (space->by_chargers ? !walk_trips(master, 0, left, walk)
                               : !VEC_PUSH(*walk, take_whole_trip(master, space->source_of[v], left)))
            return false;
        while (walk->count && VEC_LAST(*walk) >= 0) {
            const trip *column = &master->columns.trips.at[walk->at[--walk->count]];
            for (const int *stop = master_stops(master, column); stop < master_stops(master, column) + column->count;
                 is_taken[*stop++] = true)
                if (!is_taken[*stop] && !VEC_PUSH(*order, space->nodes[*stop])) return false;
        }
        if (!VEC_PUSH(*order, tour_end(&problem->alone[v]))) return false;
    }
    return true;
}

void routes_offer(trip_master *master, tour_board *board, label_pool *pool, meter *account) {
    int count = master->columns.trips.count;
    double *left = NEW(double, count + 1);
    int_vec order = {0};
    if (left) memcpy(left, master->solution.values + 1, count * sizeof *left);
    if (!left || !list_order(master, left, &order)) meter_out_of_memory(account);
    else schedule_fleet_onto_board(board, &master->space->job->reach, &order, pool, account);
    memory_free(left);
    VEC_FREE(order);
}

static int find(const int *items, int count, int item) {
    int i = 0;
    while (i < count && items[i] != item) i++;
    return i;
}

void routes_seed(trip_master *master, const tour_route *route) {
    const trip_space *space = master->space;
    const tour_problem *problem = space->job->problem;
    trip_list *found = &master->found;
    trip next = {0};
    found->trips.count = found->stops.count = 0;
    for (int i = 0, vehicle = 0; route->found && i < route->visits.count; i++) {
        int node = route->visits.at[i].node;
        next.time += route->visits.at[i].leg + problem->service[node];
        if (node < problem->prizes) master->failed |= !VEC_PUSH(found->stops, find(space->nodes, space->prizes, node));
        if (node < problem->prizes || (tour_is_charger(problem, node) && !space->by_chargers)) continue;
        if (!space->by_chargers) next.source = space->source_of[vehicle++];
        next.sink = tour_is_end(problem, node) ? 0 : 1 + find(space->stations + 1, space->sources - 1, node);
        next.count = found->stops.count - next.first;
        master->failed |= !VEC_PUSH(found->trips, next);
        next = (trip){next.sink, .first = found->stops.count};
    }
    master_add_trips(master, found);
}
