#include "solve/units.h"

#include "base/calendar.h"

#include <math.h>

static const double ROUNDING = 1e-12, ROOMY = 0x1p58;
/* Ticks in a step: where services need more than travel's units; with a clock, whose rates round at every stop; and at
 * the least, where a table's digits must be cut. */
static const double FINE_STEP = 0x1p25, CLOCK_STEP = 0x1p32, COARSEST_STEP = 0x1p24;

static const double LONG_ROUTE = 0x1p22; /* steps */

/* A time by which any sensible route is over, of one that is this busy. */
static double clock_horizon(const sortie_mission *mission, double now, double busy) {
    double opening = mission_now(mission) - now, stops = mission->points[SORTIE_PRIZE].count + 2.0;
    for (int i = 0; i < mission->points[SORTIE_PRIZE].count; i++) {
        const mission_point *prize = &mission->points[SORTIE_PRIZE].at[i];
        if (prize->windows.count)
            opening = fmax(opening, mission_window(mission, prize, prize->windows.count - 1).open - now);
    }
    double battery = isfinite(mission->rules.battery) ? mission->rules.battery : 0;
    slowest_charging slowest = charging_slowest(mission);
    return (busy + opening + battery) * (1 + slowest.rate) + stops * slowest.dock_time;
}

/* The finest ticks, as a power of 2 in a unit of travel, that can hold routes which are so busy. */
static int finest_that_fit(const mission_fleet *team, double unit, double busy, bool has_clock) {
    double horizon = fmax(busy, 1);
    for (int i = 0; has_clock && i < team->count; i++)
        horizon = fmax(horizon, clock_horizon(&team->vehicles[i], team->now, busy * unit) / unit);
    return ilogb(ROOMY / horizon);
}

static bool is_whole(double units_long) {
    return !units_long || fabs(units_long - round(units_long)) <= units_long * ROUNDING / 4;
}

/* Where a unit of travel is too coarse. `service` is that of all the prizes, in those units. */
static units finer_units(const mission_fleet *team, const travel *ways, double service, double slowest,
                         bool needs_clock) {
    double unit = ways->scale.unit;
    int legs = team->vehicles->points[SORTIE_PRIZE].count + team->count;
    double most_travel = ways->scale.longest * legs * slowest; /* of all the vehicles together */
    int wanted = (int)ceil(log2((needs_clock ? CLOCK_STEP : FINE_STEP) / ways->scale.step));
    int finer =
        finest_that_fit(team, unit, (service + most_travel) / team->count, needs_clock) - (int)ceil(log2(team->count));
    finer = MIN(MAX(wanted, 0), finer);
    if (finer < 0 && ways->nature.has_paths) { /* the most is far more than any route on a grid could trace */
        double moving = fmin(most_travel, LONG_ROUTE * ways->scale.step * slowest);
        bool is_too_long = finest_that_fit(team, unit, service + moving, needs_clock) < 0;
        return (units){unit, 0, needs_clock, is_too_long, team->now, 1};
    }
    bool is_too_long = finer < 0 && ldexp(ways->scale.step, finer) < COARSEST_STEP;
    return (units){ldexp(unit, -finer), finer, needs_clock, is_too_long, team->now, 1};
}

void units_choose(units *scale, const mission_fleet *team, const travel *ways, bool needs_clock) {
    const sortie_mission *mission = team->vehicles;
    double unit = ways->scale.unit, service = 0, slowest = 1;
    for (int i = 0; i < team->count; i++) { /* vehicles that charge can be compared only by the clock */
        if (&mission[i] != team->fastest) slowest = fmax(slowest, fleet_pace(team, i));
        needs_clock |= mission_needs_clock(&mission[i]) || (team->count > 1 && isfinite(mission[i].rules.battery)) ||
                       mission_now(&mission[i]) > team->now || slowest > 1;
    }
    bool are_whole = !needs_clock;
    for (int i = 0; i < mission->points[SORTIE_PRIZE].count; i++) {
        double units_long = mission->points[SORTIE_PRIZE].at[i].service / unit;
        are_whole &= is_whole(units_long);
        service += units_long;
    }
    for (int i = 0; i < mission_refills(mission); i++)
        are_whole &= is_whole(fmin(mission->refill_adds.at[i] / unit, ROOMY));
    if (are_whole && service <= ROOMY) *scale = (units){unit, .now = team->now, 1};
    else *scale = finer_units(team, ways, service, slowest, needs_clock);
}

ticks units_ticks(const units *scale, double time) {
    double count = time / scale->tick * (1 + ROUNDING);
    return count < 0 ? -1 : count >= (double)NEVER ? NEVER : (ticks)count;
}

double units_charging_rate(const sortie_mission *mission) {
    const sortie_rules *rules = &mission->rules;
    return rules->charge_time > 0 && rules->battery > 0 ? rules->charge_time / rules->battery : 0;
}

double units_tidy(const units *scale, double time) {
    double round_figure = round(time * 1e4) / 1e4;
    return fabs(round_figure - time) <= 64 * scale->tick ? round_figure : time;
}

/* A plan's JSON has ten digits, or microseconds in a date. This is how far off a figure may be that comes back from it.
 */
static double printing_error(double figure) {
    return figure == (double)(int64_t)figure ? 0 : fmin(5e-10 * figure, is_dated(figure) ? 5e-7 : 5e-5);
}

/* Of a limit. It errs on the long side, by the rounding of the clock and of the difference. */
static double since_start(const units *scale, double reading) {
    return reading - scale->now + printing_error(scale->now) + scale->now * 1e-15;
}

static bool starts_at_an_end(const sortie_mission *vehicle) {
    return mission_end(vehicle) != SORTIE_END_AT_GOAL ||
           mission_point_on(vehicle, SORTIE_GOAL, mission_start(vehicle)->cell) >= 0;
}

ticks units_ready(const units *scale, const sortie_mission *vehicle) {
    return mission_now(vehicle) > scale->now ? MAX(units_ticks(scale, mission_now(vehicle) - scale->now), 1) : 0;
}

/* A plan charges just enough, so a stop's battery must be enough when it is given back. If the clock is given back too
 * early, a wait drains a little longer. */
static double charge_at_best(const sortie_mission *vehicle) {
    const sortie_rules *rules = &vehicle->rules;
    if (rules->charge >= rules->battery) return rules->battery;
    double waiting = vehicle->windows.count ? printing_error(mission_now(vehicle)) : 0;
    return fmin(rules->charge + printing_error(rules->charge) + waiting, rules->battery);
}

tour_vehicle units_limits(const units *scale, const sortie_mission *vehicle) {
    const sortie_rules *rules = &vehicle->rules;
    double allowed = since_start(scale, mission_deadline(vehicle));
    tour_vehicle own = {.budget = units_ticks(scale, allowed),
                        .range = NEVER,
                        .first_range = NEVER,
                        .ready = units_ready(scale, vehicle)};
    own.may_stay = own.ready && starts_at_an_end(vehicle);
    if (own.may_stay) own.budget = MAX(own.budget, 0);
    if (isinf(rules->battery)) return own;
    double slack = rules->reserve * 1e-15; /* for the rounding of a difference */
    double charge = charge_at_best(vehicle), first = charge - rules->reserve + slack,
           rate = units_charging_rate(vehicle);
    own.range = units_ticks(scale, rules->battery - rules->reserve + slack);
    if (scale->has_clock) { /* a tick to spare, since a lesser range would take longer to charge for */
        own.range++;
        own.first_range = first < 0 ? -units_ticks(scale, -first) : units_ticks(scale, first) + 1;
        own.end_spare = units_ticks(scale, mission_end_charge(vehicle) - rules->reserve);
        if (mission_has_curves(vehicle) && own.range < NEVER) /* on a curve, the drain at the start rounds down too */
            own.first_range = MAX(own.first_range, own.range - units_ticks(scale, rules->battery - charge));
        return own;
    }
    if (allowed >= 0 && allowed > first) own.budget = units_ticks(scale, (allowed + first * rate) / (1 + rate));
    own.first_range =
        first < 0 ? (ticks)fmax(floor(first / scale->tick * (1 - ROUNDING)), -ROOMY) : units_ticks(scale, first);
    return own;
}

tour_window units_window(const units *scale, sortie_window window) {
    return (tour_window){units_ticks(scale, fmax(window.open - scale->now, 0)),
                         units_ticks(scale, since_start(scale, window.close))};
}

double units_elapsed(const units *scale, const sortie_mission *mission, ticks drain) {
    double time = (double)drain * scale->tick, rate = units_charging_rate(mission);
    if (rate == 0 || scale->has_clock) return time;
    return time + fmax(0, time - (mission_charge(mission) - mission->rules.reserve)) * rate;
}
