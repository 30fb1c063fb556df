/* What to branch on. Once every arc is whole, so is every trip; but the coarser counts split a node more evenly. */
#include "method/trips/master.h"

#include <math.h>

enum { MOST_TRIED = 4, TRIED_ITERATIONS = 200 };
static const double NEARLY_WHOLE = 1e-6;
static const double LEAVING_WEIGHT = 4, PAIR_WEIGHT = 1, VISIT_WEIGHT = 1, ARC_WEIGHT = 1e-3;

typedef struct {
    master_row row;
    double merit;
} choice;

typedef struct {
    choice of[MOST_TRIED];
    int count;
} shortlist;

static void consider(shortlist *best, master_row row, double count, double weight) {
    double doubt = fabs(count - round(count)), merit = doubt * weight;
    if (doubt < NEARLY_WHOLE || (best->count == MOST_TRIED && merit <= best->of[MOST_TRIED - 1].merit)) return;
    int i = best->count < MOST_TRIED ? best->count++ : MOST_TRIED - 1;
    for (; i > 0 && best->of[i - 1].merit < merit; i--) best->of[i] = best->of[i - 1];
    row.lower = row.upper = count;
    best->of[i] = (choice){row, merit};
}

/* Tries both sides of each on the trips at hand, and takes that which costs the most on both. */
static master_row try_branches(trip_master *master, const shortlist *best, double needed, meter *account) {
    double gain = master->solution.gain, gap = fmax(gain - needed, 1e-3), most = -1;
    master_row chosen = best->of->row;
    for (int i = 0; i < best->count && best->count > 1 && !master->failed && !account->stopped; i++) {
        master_row row = best->of[i].row;
        double count = row.lower, merit = 1;
        row.lower = ceil(count);
        row.upper = LP_INFINITY;
        master_add_row(master, row);
        for (int side = 0; side < 2 && !master->failed; side++) {
            if (side) lp_set_row_bounds(master->lp, master->rows.count - 1, -LP_INFINITY, floor(count));
            lp_solution tried = lp_solve(master->lp, gain - 2 * gap, TRIED_ITERATIONS);
            meter_spend(account, master_work(master, tried.iterations));
            merit *= CLAMP(gain - tried.gain, 1e-3 * gap, 2 * gap);
        }
        if (!master->failed) master_drop_last_row(master);
        if (merit > most) most = merit, chosen = best->of[i].row;
    }
    return chosen;
}

typedef struct {
    double prize[MOST_TRIP_PRIZES], sink[MOST_SOURCES];
} flow_sums;

/* Sums what the solution takes of the trips from some sources; by arc in the master's flows. */
static void add_up(trip_master *master, source_set sources, flow_sums *sums) {
    const trip_space *space = master->space;
    memset(sums, 0, sizeof *sums);
    memset(master->flows, 0, arc_index(space, space->prizes + 1, 0) * sizeof *master->flows);
    for (int i = 0; i < master->columns.trips.count; i++) {
        const trip *column = &master->columns.trips.at[i];
        double use = master_use(master, i);
        if (use <= 0 || !(sources >> column->source & 1)) continue;
        int tail = space->prizes;
        for (const int *stop = master_stops(master, column); stop < master_stops(master, column) + column->count;
             tail = *stop++) {
            sums->prize[*stop] += use;
            master->flows[arc_index(space, tail, *stop)] += use;
        }
        master->flows[arc_index(space, tail, space->prizes + column->sink)] += use;
        sums->sink[column->sink] += use;
    }
}

static void consider_arcs(const trip_master *master, shortlist *best, source_set sources, int tail) {
    const trip_space *space = master->space;
    for (int head = 0; head < space->prizes + (space->by_chargers ? space->sinks : 0); head++)
        consider(best, (master_row){COUNTS_ARCS, sources, tail, head}, master->flows[arc_index(space, tail, head)],
                 ARC_WEIGHT);
}

bool master_choose_branch(trip_master *master, double needed, master_row *branch, meter *account) {
    const trip_space *space = master->space;
    flow_sums sums;
    shortlist best = {0};
    for (int source = 0; source < space->sources; source++) {
        source_set own = (source_set)1 << source;
        double leaving = 0;
        add_up(master, own, &sums);
        for (int sink = 0; sink < space->sinks && space->by_chargers; sink++) {
            consider(&best, (master_row){COUNTS_TRIPS, own, ANY, sink}, sums.sink[sink], PAIR_WEIGHT);
            leaving += sums.sink[sink];
        }
        consider(&best, (master_row){COUNTS_TRIPS, own, ANY, ANY}, leaving, LEAVING_WEIGHT);
        consider_arcs(master, &best, own, space->prizes);
    }
    add_up(master, EVERY_SOURCE, &sums);
    double mean = (double)(space->total_value + 1) / space->prizes;
    for (int vertex = 0; vertex < space->prizes; vertex++) {
        double worth = 0.1 + (double)space->job->problem->value[space->nodes[vertex]] / mean;
        consider(&best, (master_row){COUNTS_VISITS, EVERY_SOURCE, ANY, vertex}, sums.prize[vertex],
                 VISIT_WEIGHT * worth);
        consider_arcs(master, &best, EVERY_SOURCE, vertex);
    }
    account->work += (int64_t)(space->sources + 4) * space->prizes * space->prizes;
    if (best.count) *branch = try_branches(master, &best, needed, account);
    return best.count > 0;
}
