#include "check/replay.h"

#include "base/calendar.h"
#include "base/numbers.h"
#include "base/plans.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static bool mark_exits(replay *state) {
    if (sortie_mission_get(state->mission, SORTIE_EXIT_ON_TOUCH) == 0) return true;
    state->is_exit = NEW(bool, (size_t)state->layout.width * state->layout.height);
    if (!state->is_exit) return false;
    for (int i = 0; i < state->points[SORTIE_GOAL].by_cell.count; i++)
        state->is_exit[state->points[SORTIE_GOAL].by_cell.at[i].cell] = true;
    return true;
}

static bool place_fixtures(replay *state, sortie_kind kind, replay_fixtures *all) {
    int count = sortie_mission_count(state->mission, kind);
    if (!count) return true;
    all->number_on = NEW(uint16_t, (size_t)state->layout.width * state->layout.height);
    all->met_at = NEW(int, count);
    if (!all->number_on || !all->met_at) return false;
    for (int i = 0; i < count; i++) {
        sortie_position at = sortie_mission_point(state->mission, kind, i).at;
        sortie_door covered =
            kind == SORTIE_DOOR ? sortie_mission_door(state->mission, i) : (sortie_door){.cells = &at, .cell_count = 1};
        for (int cell = 0; cell < covered.cell_count; cell++)
            all->number_on[cell_at(state->map, covered.cells[cell])] = (uint16_t)(i + 1);
    }
    return true;
}

static void free_fixtures(replay_fixtures *all) {
    memory_free(all->number_on);
    memory_free(all->met_at);
}

static bool allow_crossing(replay *state) {
    if (sortie_mission_get(state->mission, SORTIE_PASS_THROUGH) == 0) return true;
    state->crossing_time = NEW(double, state->layout.width);
    state->crossed = NEW(bool, state->layout.width);
    return state->crossing_time && state->crossed;
}

static int compare_names(const void *first, const void *second) {
    return strcmp(*(const char *const *)first, *(const char *const *)second);
}

static bool grant_concessions(replay *whole) {
    whole->bent = whole->plan->bent;
    for (int i = 0; i < whole->plan->dropped_count; i++)
        if (!VEC_PUSH(whole->dropped, whole->plan->dropped[i])) return false;
    if (whole->dropped.count)
        qsort((void *)whole->dropped.at, whole->dropped.count, sizeof *whole->dropped.at, compare_names);
    return true;
}

bool replay_drops(const replay *state, const char *name) {
    return state->dropped.count && bsearch((const void *)&name, (const void *)state->dropped.at, state->dropped.count,
                                           sizeof *state->dropped.at, compare_names);
}

bool replay_open_whole(replay *whole, const sortie_mission *mission, const sortie_plan *plan, replay_terms terms,
                       sortie_verdict *verdict) {
    *verdict = (sortie_verdict){.holds = true, .step = -1, .vehicle = -1};
    *whole =
        (replay){mission, sortie_mission_map(mission), .plan = plan, .terms = terms, .verdict = verdict, .step = -1};
    whole->layout = sortie_map_describe(whole->map);
    whole->has_path = !whole->layout.is_table;
    whole->rules = sortie_mission_rules(mission);
    whole->clock = whole->ready = whole->now = sortie_mission_get(mission, SORTIE_NOW);
    whole->margin = sortie_mission_get(mission, SORTIE_TIME_MARGIN);
    whole->taken = NEW(bool, sortie_mission_count(mission, SORTIE_PRIZE));
    return whole->taken && point_index_fill(&whole->points[SORTIE_PRIZE], mission, SORTIE_PRIZE) &&
           point_index_fill(&whole->points[SORTIE_CHARGER], mission, SORTIE_CHARGER) &&
           link_index_fill(&whole->links, whole->map) && (terms != REPLAY_AS_REPORTED || grant_concessions(whole));
}

void replay_close_whole(replay *whole) {
    memory_free(whole->taken);
    point_index_free(&whole->points[SORTIE_PRIZE]);
    point_index_free(&whole->points[SORTIE_CHARGER]);
    VEC_FREE(whole->links);
    memory_free((void *)whole->dropped.at);
}

bool replay_open(replay *state, const sortie_mission *mission, const sortie_plan *plan, const replay *whole) {
    *state = *whole;
    state->mission = mission;
    state->plan = plan;
    state->is_one_of_a_fleet = mission != whole->mission;
    state->rules = sortie_mission_rules(mission);
    state->clock = state->ready = sortie_mission_get(mission, SORTIE_NOW);
    state->clock_rest = state->total = state->travel = 0;
    state->may_use_reserve = state->bent & SORTIE_BENT_RESERVE;
    if (state->bent & SORTIE_BENT_DEADLINE) state->rules.deadline = INFINITY;
    if (state->rules.end == SORTIE_END_DEFAULT)
        state->rules.end = sortie_mission_count(mission, SORTIE_GOAL) ? SORTIE_END_AT_GOAL : SORTIE_END_AT_START;
    sortie_point start = sortie_mission_point(mission, SORTIE_START, 0);
    state->cell = cell_at(state->map, start.at);
    state->idle_drain = sortie_mission_get(mission, SORTIE_IDLE_DRAIN);
    state->battery = fmin(state->rules.charge, state->rules.battery);
    state->score = llround(start.value * VALUE_SCALE);
    readings_add(&state->readings, FREE, 0);
    state->made = NEW(sortie_stop, plan->stop_count);
    state->served = NEW(bool, sortie_mission_count(mission, SORTIE_PRIZE));
    return state->made && state->served && point_index_fill(&state->points[SORTIE_START], mission, SORTIE_START) &&
           point_index_fill(&state->points[SORTIE_GOAL], mission, SORTIE_GOAL) && mark_exits(state) &&
           allow_crossing(state) && place_fixtures(state, SORTIE_DOOR, &state->doors) &&
           place_fixtures(state, SORTIE_REFILL, &state->refills);
}

void replay_close(replay *state) {
    point_index_free(&state->points[SORTIE_START]);
    point_index_free(&state->points[SORTIE_GOAL]);
    free_fixtures(&state->doors);
    free_fixtures(&state->refills);
    memory_free(state->is_exit);
    memory_free(state->made);
    memory_free(state->served);
    memory_free(state->crossing_time);
    memory_free(state->crossed);
}

bool replay_broken(replay *state, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    format_list(state->verdict->message, sizeof state->verdict->message, format, arguments);
    va_end(arguments);
    make_printable(state->verdict->message);
    state->verdict->holds = false;
    state->verdict->step = state->step;
    return false;
}

/* How large a figure is, for its rounding. Dates count from `now`. */
static double size_of(const replay *state, double figure) {
    return is_dated(state->now) && is_dated(figure) ? fabs(figure - state->now) : fabs(figure);
}

bool replay_misreports(const replay *state, double reported, double truth) {
    return fabs(reported - truth) >
               REPLAY_ROUNDING + 1e-6 * fmax(size_of(state, state->clock), size_of(state, truth)) ||
           (isinf(truth) && isfinite(reported));
}

bool replay_misreports_sum(const replay *state, double reported, double truth) {
    return replay_misreports(state, truth + (reported - truth) / plan_route_count(state->plan), truth);
}

/* Durations are right to a part in a million, and other figures to nine digits, but dates to 10 microseconds. */
double replay_tolerance_at(const replay *state, double clock) {
    double of_now = is_dated(state->now) ? 1e-5 : 1e-9 * state->now;
    return 1e-6 * (clock - state->now) + 1e-9 * (1 + state->rules.reserve) + of_now + state->rounding;
}

static bool keeps_reserve(replay *state) {
    double reserve = state->may_use_reserve ? 0 : state->rules.reserve;
    return state->battery >= reserve - replay_tolerance(state) ||
           replay_broken(state, "the battery falls to %s, below %s%s", SHORT(state->battery),
                         reserve > 0 ? "the reserve of " : "", SHORT(reserve));
}

static bool keeps_deadline(replay *state) {
    return state->clock <= state->rules.deadline - state->margin + replay_tolerance(state) ||
           replay_broken(state, "the time is %s, past the deadline of %s%s%s", replay_reading(state, state->clock).text,
                         replay_reading(state, state->rules.deadline).text,
                         state->margin > 0 ? " less the margin of " : "",
                         state->margin > 0 ? SHORT(state->margin) : "");
}

/* Kahan's sum, since a dated clock would round at every step. */
static void advance(replay *state, double time) {
    double before = state->clock, owed = time + state->clock_rest;
    state->clock += owed;
    state->clock_rest = isfinite(state->clock) ? owed - (state->clock - before) : 0;
}

bool replay_spend(replay *state, double time) {
    advance(state, time);
    state->battery -= time;
    state->travel += time;
    return keeps_reserve(state) && keeps_deadline(state);
}

bool replay_rest(replay *state, double time, double drain) {
    advance(state, time);
    state->battery -= time * drain;
    return (time * drain == 0 || keeps_reserve(state)) && keeps_deadline(state);
}

bool replay_serve(replay *state, double time) {
    return replay_rest(state, time, state->idle_drain) && (state->clock == state->ready || keeps_reserve(state));
}

bool replay_is_idle(const replay *state) {
    const sortie_stop *first = state->made, *last = first + state->plan->stop_count - 1;
    for (const sortie_stop *stop = first + 1; stop < last; stop++) /* a kept plan loses the waits that are over */
        if (state->terms == REPLAY_AS_REPORTED || stop->kind != SORTIE_WAIT || state->clock > state->ready)
            return false;
    return state->has_path ? state->plan->path_length == 1 : state->travel == 0 && first->at.x == last->at.x;
}

clock_reading replay_reading(const replay *state, double time) {
    clock_reading reading;
    bool is_of_day = is_dated(time) || sortie_mission_get(state->mission, SORTIE_TIME_STYLE) == SORTIE_TIME_OF_DAY;
    format_text(reading.text, sizeof reading.text, is_of_day ? "%s (%s)" : "%s", SHORT(time),
                (is_dated(time) ? format_date(time) : format_hours(time, 2)).text);
    return reading;
}

sortie_position replay_centre(const replay *state, int cell) {
    return sortie_map_centre(state->map, cell % state->layout.width, cell / state->layout.width);
}
