#include "method/trips/master.h"

#include <math.h>

enum { ITERATIONS_AT_ONCE = 500, MOST_ITERATIONS = 100000 };
static const double TOTAL_GAIN = 1e4, BUDGET_UNITS = 1e3; /* all the prizes, and the budget, in the program's units */
static const double FIRST_COST = 3e4, COST_GROWTH = 30, MOST_COST = 1e8; /* of the costly column */
static const double ROUNDING = 1e-12; /* the share of its terms by which a bound is raised, for each prize */

static bool has(source_set sources, int source) {
    return sources >> source & 1;
}

/* The part of a trip's coefficient that depends only on its ends. Sink t is source t, but for the end. */
static double by_ends(const master_row *row, int source, int sink) {
    bool leaves = has(row->sources, source), comes = sink && has(row->sources, sink);
    switch (row->kind) {
    case COUNTS_TRIPS: return leaves && (row->head == ANY || row->head == sink);
    case BALANCES: return leaves - comes;
    case CONNECTS: return -(!leaves && comes);
    default: return 0;
    }
}

static bool counts_visits(const master_row *row, int source, int sink) {
    if (row->kind == CONNECTS) return has(row->sources, source) || has(row->sources, sink);
    return row->kind == COUNTS_VISITS && has(row->sources, source);
}

static double time_scale(const trip_master *master) {
    return BUDGET_UNITS / (double)(master->space->budget + 1);
}

static double coefficient(const trip_master *master, const master_row *row, const trip *column) {
    const int *stops = master_stops(master, column);
    int count = 0, origin = master->space->prizes;
    if (row->kind == COUNTS_TIME) return (double)column->time * time_scale(master);
    for (int i = 0; counts_visits(row, column->source, column->sink) && i < column->count; i++)
        count += stops[i] == row->head;
    for (int i = 0; row->kind == COUNTS_ARCS && has(row->sources, column->source) && i <= column->count; i++)
        count += (i ? stops[i - 1] : origin) == row->tail &&
                 (i < column->count ? stops[i] : origin + column->sink) == row->head;
    return count + by_ends(row, column->source, column->sink);
}

void master_add_row(trip_master *master, master_row row) {
    if (master->failed) return; /* the LP may lack what this row refers to */
    lp_buffer_begin(&master->lines);
    if (row.lower > 0) lp_buffer_add(&master->lines, 0, row.lower);
    for (int i = 0; i < master->columns.trips.count; i++)
        lp_buffer_add(&master->lines, 1 + i, coefficient(master, &row, &master->columns.trips.at[i]));
    lp_buffer_end(&master->lines, row.lower, row.upper, 0);
    master->failed |= !VEC_PUSH(master->rows, row) || !lp_buffer_send(&master->lines, master->lp, lp_add_rows);
    master->has_new_rows = true;
}

void master_drop_last_row(trip_master *master) {
    if (master->failed) return;
    master->rows.count--;
    lp_remove_rows(master->lp, &master->rows.count, 1);
}

static void write_column(trip_master *master, const trip *column) {
    const trip_space *space = master->space;
    const int *stops = master_stops(master, column);
    int visits[MOST_TRIP_PRIZES] = {0};
    int64_t score = 0;
    for (int i = 0; i < column->count; i++)
        visits[stops[i]]++, score += space->job->problem->value[space->nodes[stops[i]]];
    for (int row = 0; row < master->rows.count; row++)
        lp_buffer_add(&master->lines, row,
                      row < space->prizes ? visits[row] : coefficient(master, &master->rows.at[row], column));
    lp_buffer_end(&master->lines, 0, LP_INFINITY, master->scale * (double)score);
}

void master_add_trips(trip_master *master, const trip_list *trips) {
    trip_list *columns = &master->columns;
    master->failed |= !VEC_RESERVE(columns->trips, columns->trips.count + trips->trips.count) ||
                      !VEC_RESERVE(columns->stops, columns->stops.count + trips->stops.count + 1);
    lp_buffer_begin(&master->lines);
    for (int i = 0; i < trips->trips.count && !master->failed; i++) {
        trip next = trips->trips.at[i];
        for (int k = 0; k < next.count; k++)
            columns->stops.at[columns->stops.count + k] = trips->stops.at[next.first + k];
        next.first = columns->stops.count;
        columns->stops.count += next.count;
        columns->trips.at[columns->trips.count++] = next;
        write_column(master, &next);
    }
    master->failed = master->failed || !lp_buffer_send(&master->lines, master->lp, lp_add_columns);
}

void master_begin(trip_master *master, trip_space *space) {
    lp_destroy(master->lp);
    master->space = space;
    master->scale = TOTAL_GAIN / (double)(space->total_value + space->value_granule);
    master->rows.count = master->columns.trips.count = master->columns.stops.count = 0;
    master->solution.status = LP_FAILED;
    if ((master->failed = !(master->lp = lp_create()))) return;
    lp_buffer_begin(&master->lines);
    lp_buffer_end(&master->lines, 0, LP_INFINITY, -(master->cost = FIRST_COST));
    master->failed = !lp_buffer_send(&master->lines, master->lp, lp_add_columns);
    for (int vertex = 0; vertex < space->prizes; vertex++)
        master_add_row(master, (master_row){COUNTS_VISITS, EVERY_SOURCE, ANY, vertex,
                                            space->job->problem->required[space->nodes[vertex]] ? 1 : -LP_INFINITY, 1});
    for (int source = 0; source < space->sources; source++) {
        double count = space->by_chargers && source ? 0 : space->source[source].count;
        master_add_row(
            master, (master_row){count > 0 ? COUNTS_TRIPS : BALANCES, (source_set)1 << source, ANY, ANY, count, count});
    }
    if (space->by_chargers && space->budget < NEVER)
        master_add_row(master, (master_row){COUNTS_TIME, EVERY_SOURCE, ANY, ANY, -LP_INFINITY,
                                            (double)space->budget * time_scale(master)});
    master->first_rows = master->rows.count;
}

void master_free(trip_master *master) {
    lp_destroy(master->lp);
    pricer_free(&master->pricer);
    lp_buffer_free(&master->lines);
    VEC_FREE(master->rows);
    VEC_FREE(master->columns.trips);
    VEC_FREE(master->columns.stops);
    VEC_FREE(master->found.trips);
    VEC_FREE(master->found.stops);
    VEC_FREE(master->duals);
    VEC_FREE(master->picked);
}

void master_drop_rows(trip_master *master) {
    int kept = master->first_rows;
    master->picked.count = 0;
    for (int i = kept; i < master->rows.count; i++) {
        master_row row = master->rows.at[i];
        if (row.kind == CONNECTS && (i >= master->duals.count || master->duals.at[i] > 0))
            master->rows.at[kept++] = row;
        else master->failed |= !VEC_PUSH(master->picked, i);
    }
    master->rows.count = kept;
    master->duals.count = 0;
    lp_set_gain(master->lp, 0, -(master->cost = FIRST_COST));
    if (master->picked.count) lp_remove_rows(master->lp, master->picked.at, master->picked.count);
}

void master_drop_trips(trip_master *master) {
    trip_list *columns = &master->columns;
    const double *losses = master->solution.losses + 1;
    double mean = 0;
    for (int i = 0; i < columns->trips.count; i++) mean += fmin(losses[i], TOTAL_GAIN / 20) / columns->trips.count;
    double most = columns->trips.count > MOST_COLUMNS ? fmax(mean, 1e-3) : INFINITY;
    int kept = 0;
    columns->stops.count = master->picked.count = 0;
    for (int i = 0; i < columns->trips.count; i++) {
        trip column = columns->trips.at[i];
        if (losses[i] > most || !space_allows(master->space, master_stops(master, &column), column.count)) {
            master->failed |= !VEC_PUSH(master->picked, 1 + i);
            continue;
        }
        memmove(columns->stops.at + columns->stops.count, master_stops(master, &column), column.count * sizeof(int));
        column.first = columns->stops.count;
        columns->stops.count += column.count;
        columns->trips.at[kept++] = column;
    }
    columns->trips.count = kept;
    if (master->picked.count) lp_remove_columns(master->lp, master->picked.at, master->picked.count);
}

bool master_solve(trip_master *master, meter *account) {
    for (int spent = 0; !master->failed && spent < MOST_ITERATIONS; spent += ITERATIONS_AT_ONCE) {
        master->solution = master->has_new_rows ? lp_solve(master->lp, -LP_INFINITY, ITERATIONS_AT_ONCE)
                                                : lp_improve(master->lp, ITERATIONS_AT_ONCE);
        if (!meter_spend(account, master_work(master, master->solution.iterations))) return false;
        if (master->solution.status == LP_UNFINISHED) continue;
        bool tries_primal = master->has_new_rows && master->solution.status != LP_OPTIMAL;
        master->has_new_rows = false;
        if (!tries_primal) return master->solution.status == LP_OPTIMAL;
    }
    return false;
}

bool master_raise_cost(trip_master *master) {
    if (!master_uses_costly_column(master) || master->cost > MOST_COST) return false;
    lp_set_gain(master->lp, 0, -(master->cost *= COST_GROWTH));
    return true;
}

/* Keeps the duals, each with a sign that its row allows. Returns what they charge for the rows' bounds, rounded up. */
static double take_duals(trip_master *master) {
    double total = 0, size = TOTAL_GAIN;
    for (int i = 0; i < master->rows.count; i++) {
        const master_row *row = &master->rows.at[i];
        double dual = -master->solution.duals[i], bound = dual > 0 ? row->upper : row->lower;
        master->duals.at[i] = dual = fabs(bound) < LP_INFINITY && isfinite(dual) ? dual : 0;
        total += dual * bound;
        size += fabs(dual) * (dual != 0 ? 1 + fabs(bound) : 0);
    }
    return total + ROUNDING * size * (master->space->prizes + 1);
}

static void set_gains(trip_master *master, int source, int sink) {
    const trip_space *space = master->space;
    trip_gains *gains = &master->gains;
    *gains = (trip_gains){gains->prize, gains->arc};

    for (int vertex = 0; vertex < space->prizes; vertex++)
        gains->prize[vertex] = master->scale * (double)space->job->problem->value[space->nodes[vertex]];
    for (int i = 0; i < master->rows.count; i++) {
        const master_row *row = &master->rows.at[i];
        double dual = row->upper == 0 && (row->kind == COUNTS_VISITS || row->kind == COUNTS_ARCS)
                          ? INFINITY
                          : master->duals.at[i]; /* no such trip is of use */
        if (dual == 0) continue;
        if (counts_visits(row, source, sink)) gains->prize[row->head] -= dual;
        if (row->kind == COUNTS_ARCS && has(row->sources, source))
            gains->arc[arc_index(space, row->tail, row->head)] -= dual;
        gains->has_arcs |= row->kind == COUNTS_ARCS && has(row->sources, source);
        if (row->kind == COUNTS_TIME) gains->time += dual * time_scale(master);
        gains->own -= master->duals.at[i] * by_ends(row, source, sink);
    }
}

static void clear_arcs(trip_master *master) {
    for (const master_row *row = master->rows.at + master->first_rows; row < master->rows.at + master->rows.count;
         row++)
        if (row->kind == COUNTS_ARCS) master->gains.arc[arc_index(master->space, row->tail, row->head)] = 0;
}

/* Any solution gains at most what the duals charge, plus what each of its trips gains at their prices. */
bool master_price(trip_master *master, pricing_effort effort, double *bound, meter *account) {
    trip_space *space = master->space;
    if (!VEC_RESIZE(master->duals, master->rows.count)) return meter_out_of_memory(account);
    double total = take_duals(master);
    master->hope = 0;
    master->found.trips.count = master->found.stops.count = 0;
    for (int source = 0; source < space->sources; source++) {
        double most = 0;
        for (int sink = 0; sink < space->sinks; sink++) {
            trip_kind *kind = &space->kinds[source * space->sinks + sink];
            if (kind->outward.rest[tour_start(&kind->outward.rules)] > kind->outward.rules.vehicle.budget) continue;
            set_gains(master, source, sink);
            bool is_priced =
                price_trips(&master->pricer, space, kind, &master->gains, effort, &master->found, &most, account);
            clear_arcs(master);
            if (!is_priced) return false;
        }
        total += most * space->source[source].count;
        master->hope += most * (space->by_chargers ? 1 : space->source[source].count);
    }
    if (effort == PRICE_EXACTLY) *bound = fmin(*bound, total);
    return true;
}
