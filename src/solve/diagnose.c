/* The mission is compiled once, and searched with its limits lifted one at a time until a route appears. The least
 * limit that works is then found by bisection, on the very numbers that a user would give back. */
#include "solve/diagnose.h"

#include "solve/reasons.h"
#include "solve/search.h"
#include <assert.h>
#include <float.h>

static const double SHARE_FOR_A_TRY = 0.7; /* of the time left, so that one that cannot be decided does not take all */

typedef enum { WORKS, FAILS, UNDECIDED } verdict;

/* What all the vehicles are given; AS_GIVEN for each one's own. */
#define AS_GIVEN NAN
typedef struct {
    double deadline, battery, charge;
} trial;

typedef struct {
    sortie_solver *solver;
    question asked;
    compiled_mission *compiled;
    meter *account;
    sortie_mission *vehicles; /* as they are tried */
    mission_point *prizes;    /* theirs, which keep only the windows that are being inquired into */
    const tour_board *board;  /* of the last try */
    failing what;
    sortie_reason reason;
    char *message;
} inquiry;

/* What is given as a share of the battery follows it. */
static void change_battery(sortie_mission *vehicle, double battery) {
    sortie_rules *rules = &vehicle->rules;
    double growth = isfinite(battery) && rules->battery > 0 ? battery / rules->battery : 1;
    if (rules->shares & SORTIE_RESERVE_IS_SHARE) rules->reserve *= growth;
    if (rules->shares & SORTIE_END_CHARGE_IS_SHARE) vehicle->extra[SORTIE_END_CHARGE] *= growth;
    rules->battery = battery;
}

/* Where time is endless, that of charging plays no part. False if the vehicle cannot have that battery. */
static bool change_vehicle(const inquiry *self, sortie_mission *vehicle, trial changes, bool is_timeless) {
    vehicle->points[SORTIE_PRIZE].at = self->prizes;
    if (is_timeless) vehicle->rules.charge_time = 0, vehicle->charges_at_once = true;
    if (!isnan(changes.deadline)) vehicle->rules.deadline = changes.deadline;
    if (!isnan(changes.battery)) change_battery(vehicle, changes.battery);
    if (!isnan(changes.charge)) vehicle->rules.charge = changes.charge;
    return mission_end_charge(vehicle) <= vehicle->rules.battery * (1 + 1e-12);
}

static verdict try_for(inquiry *self, trial changes, question_aim aim, bool is_timeless) {
    for (int i = 0; i < self->compiled->team.count; i++) {
        self->vehicles[i] = self->compiled->team.vehicles[i];
        if (!change_vehicle(self, &self->vehicles[i], changes, is_timeless)) return FAILS;
    }
    meter share = meter_share(self->account, aim == SEEK_ANY ? SHARE_FOR_A_TRY : 1);
    self->asked.aim = aim;
    self->board = search(self->solver, self->compiled, self->vehicles, &self->asked, &share);
    meter_merge(self->account, &share);
    return self->board->best.found ? WORKS : self->board->score_bound == NO_ROUTE ? FAILS : UNDECIDED;
}

static verdict try_battery(inquiry *self, double battery, double charge) {
    return try_for(self, (trial){INFINITY, battery, charge}, SEEK_ANY, true);
}

static verdict try_deadline(inquiry *self, double deadline, question_aim aim) {
    return try_for(self, (trial){deadline, AS_GIVEN, AS_GIVEN}, aim, false);
}

/* Remembers what a try that fails could not do. */
static verdict noting(inquiry *self, verdict outcome) {
    if (outcome == FAILS) self->what = reason_failing(self->asked.mission, self->compiled, self->board);
    return outcome;
}

/* `now` plus `time`, up to a thousandth, but not for the error of floating point. */
static double round_up(double now, double time) {
    return ceil((now + time * (1 - 1e-13)) * 1000 * (1 - 2 * DBL_EPSILON)) / 1000 + 0.0;
}

/* The first whole number of thousandths above a limit. */
static double thousandths_above(double limit) {
    return floor(limit * 1000 * (1 + 2 * DBL_EPSILON)) + 1;
}

static void conclude(inquiry *self, need limit) {
    self->reason.kind = limit.kind;
    if (limit.at_least >= limit.enough) self->reason.needs = limit.enough;
    reason_tell_need(self->message, self->compiled->team, &self->what, limit);
}

static verdict try_amount(inquiry *self, sortie_blame kind, double amount) {
    return kind == SORTIE_BLAME_BATTERY ? try_battery(self, amount, INFINITY) : try_battery(self, AS_GIVEN, amount);
}

/* `enough` works, unless it is INFINITY. */
static void bisect(inquiry *self, sortie_blame kind, double enough) {
    double too_low = INFINITY;
    for (const sortie_mission *own = self->compiled->team.vehicles;
         own < self->compiled->team.vehicles + self->compiled->team.count; own++)
        too_low = fmin(too_low, kind == SORTIE_BLAME_BATTERY ? own->rules.battery : mission_charge(own));
    double low = thousandths_above(too_low), high = round(round_up(0, enough) * 1000); /* in thousandths */
    while (low < high && isfinite(high)) {
        double middle = floor((low + high) / 2);
        verdict outcome = try_amount(self, kind, middle / 1000);
        if (outcome == UNDECIDED) break;
        if (outcome == WORKS) high = middle;
        else low = middle + 1;
    }
    conclude(self, (need){kind, low / 1000, high / 1000});
}

/* The battery of which an amount leaves so much. */
static double battery_leaving(double drain, double amount, bool is_share, double battery) {
    if (!is_share || amount == 0) return drain + amount;
    return amount < battery ? drain / (1 - amount / battery) : INFINITY;
}

/* One with which every vehicle can spend so much without charging. If all of it must be left, only a charger at the
 * goal can help, so a very large one is tried. */
static double find_enough_battery(inquiry *self, double drain) {
    static const double AMPLE = 1000; /* times the drain */
    mission_fleet team = self->compiled->team;
    double battery = drain += 0.001;
    for (const sortie_mission *own = team.vehicles; own < team.vehicles + team.count; own++) {
        const sortie_rules *rules = &own->rules;
        battery = fmax(battery,
                       battery_leaving(drain, rules->reserve, rules->shares & SORTIE_RESERVE_IS_SHARE, rules->battery));
        battery = fmax(battery, battery_leaving(drain, own->extra[SORTIE_END_CHARGE],
                                                rules->shares & SORTIE_END_CHARGE_IS_SHARE, rules->battery));
    }
    if (isfinite(battery)) return battery;
    return try_battery(self, AMPLE * drain, INFINITY) == WORKS ? AMPLE * drain : INFINITY;
}

static void blame_battery(inquiry *self, double time_unlimited) {
    mission_fleet team = self->compiled->team;
    double fullest = 0;
    bool all_are_full = true;
    for (const sortie_mission *own = team.vehicles; own < team.vehicles + team.count; own++) {
        if (isfinite(own->rules.battery)) fullest = fmax(fullest, own->rules.battery);
        all_are_full &= mission_charge(own) == own->rules.battery;
    }
    verdict if_full = all_are_full ? FAILS : noting(self, try_battery(self, AS_GIVEN, INFINITY));
    if (if_full == WORKS) bisect(self, SORTIE_BLAME_CHARGE, fullest);
    else if (if_full == FAILS) bisect(self, SORTIE_BLAME_BATTERY, find_enough_battery(self, time_unlimited));
    else
        reason_tell_open(self->message, &self->what,
                         " even with endless time: the battery or the starting charge is too low");
}

/* Rounded up. */
static double reading_of(const inquiry *self, ticks time) {
    const sortie_mission *first = self->compiled->team.vehicles;
    return round_up(self->compiled->team.now + first->extra[SORTIE_TIME_MARGIN],
                    units_elapsed(&self->compiled->scale, first, time));
}

/* The last try, with no deadline, worked. */
static void blame_deadline(inquiry *self) {
    mission_fleet team = self->compiled->team;
    double enough = reading_of(self, self->board->best.time), too_short = INFINITY;
    for (int i = 0; i < team.count; i++) too_short = fmin(too_short, team.vehicles[i].rules.deadline);
    noting(self, try_deadline(self, AS_GIVEN, SEEK_ANY));
    if (try_deadline(self, enough, SEEK_QUICKEST) == WORKS) enough = reading_of(self, self->board->best.time);
    double at_least = board_has_best_time(self->board) ? enough : reading_of(self, self->board->time_bound);
    conclude(self, (need){SORTIE_BLAME_DEADLINE, fmax(at_least, thousandths_above(too_short) / 1000), enough});
}

static void keep_window(inquiry *self, int prize, bool is_kept) {
    self->prizes[prize].windows.count = is_kept ? self->asked.mission->points[SORTIE_PRIZE].at[prize].windows.count : 0;
}

static void keep_all_windows(inquiry *self, bool are_kept) {
    for (int node = 0; node < self->compiled->problem.prizes; node++)
        keep_window(self, self->compiled->prize_of[node], are_kept);
}

/* Lifts the windows of these prizes for good, as far as there is then still no route: all at once, or else by halves.
 * Returns whether that was settled for each. */
static bool lift_needless_windows(inquiry *self, const int *prizes, int count) {
    for (int i = 0; i < count; i++) keep_window(self, prizes[i], false);
    verdict outcome = count ? try_deadline(self, INFINITY, SEEK_ANY) : FAILS;
    if (outcome == FAILS) return true;
    for (int i = 0; i < count; i++) keep_window(self, prizes[i], true);
    if (count == 1 || self->account->stopped) return count == 1 && outcome == WORKS;
    bool is_settled = lift_needless_windows(self, prizes, count / 2);
    return lift_needless_windows(self, prizes + count / 2, count - count / 2) && is_settled;
}

/* The last try, with all the windows, failed. Those that it suspects are tried last, and by themselves. */
static void blame_windows(inquiry *self) {
    int all = self->asked.mission->points[SORTIE_PRIZE].count, *prizes = TAKE(&self->solver->answers, int, all),
        count = 0;
    int suspects[] = {compiled_prize(self->compiled, self->board->culprit),
                      compiled_prize(self->compiled, self->board->accomplice)};
    if (!prizes) return;
    for (int i = 0; i < all; i++)
        if (mission_has_window(&self->prizes[i]) && i != suspects[0] && i != suspects[1]) prizes[count++] = i;
    bool is_least = lift_needless_windows(self, prizes, count);
    for (int i = 0; i < COUNT_OF(suspects); i++)
        is_least &= lift_needless_windows(self, &suspects[i], suspects[i] >= 0);
    count = 0;
    for (int i = 0; i < all; i++)
        if (mission_has_window(&self->prizes[i])) prizes[count++] = i;
    self->reason.kind = SORTIE_BLAME_WINDOW;
    self->reason.prizes = prizes;
    self->reason.prize_count = is_least ? count : 0;
    reason_tell_clash(self->message, self->asked.mission, prizes, count, is_least);
}

/* The battery will do. */
static void blame_time(inquiry *self) {
    keep_all_windows(self, true);
    verdict outcome = try_deadline(self, INFINITY, SEEK_ANY);
    if (outcome == WORKS) blame_deadline(self);
    else if (outcome == FAILS) blame_windows(self);
    else reason_tell_open(self->message, &self->what, ", though there would be with no windows and no deadline");
}

/* Returns whether that is the last word, as it is unless the mission fails whatever the slots. */
static bool blame_slots(inquiry *self) {
    keep_all_windows(self, true);
    verdict outcome = try_deadline(self, AS_GIVEN, SEEK_ANY);
    keep_all_windows(self, false);
    if (outcome == UNDECIDED) reason_tell_open(self->message, &self->what, "");
    if (outcome != WORKS) return outcome == UNDECIDED;
    self->reason.kind = SORTIE_BLAME_SLOTS;
    reason_tell_slots(self->message, &self->what);
    return true;
}

static void inquire(inquiry *self) {
    if (self->what.may_be_slots && blame_slots(self)) return;
    verdict outcome = noting(self, try_battery(self, INFINITY, INFINITY));
    assert(self->board); /* an endless battery holds any end charge, so that try was searched */
    if (outcome == UNDECIDED) reason_tell_open(self->message, &self->what, "");
    if (outcome == FAILS) {
        self->reason.kind = SORTIE_BLAME_UNREACHABLE;
        reason_tell_unreachable(self->message, self->asked.mission, self->compiled, &self->what, self->board->culprit);
    }
    if (outcome != WORKS) return;
    double time_unlimited = (double)self->board->best.time * self->compiled->scale.tick;
    outcome = noting(self, try_battery(self, AS_GIVEN, AS_GIVEN));
    if (outcome == WORKS) blame_time(self);
    else if (outcome == FAILS) blame_battery(self, time_unlimited);
    else reason_tell_open(self->message, &self->what, ", though there would be with endless battery and time");
}

sortie_reason diagnose(sortie_solver *solver, const sortie_mission *mission, const failing *what, meter *account) {
    point_list prizes = mission->points[SORTIE_PRIZE];
    inquiry self = {solver,
                    {mission, SEEK_ANY, .tries_any_limits = true, .ignores_slots = true},
                    .account = account,
                    .what = *what,
                    .reason = NO_PLAN.reason,
                    .message = TAKE_ZEROS(&solver->answers, char, REASON_SIZE)};
    self.vehicles = TAKE(&solver->answers, sortie_mission, mission_vehicles(mission));
    if (!OWN_ITEMS(&solver->answers, prizes)) return self.reason;
    self.prizes = prizes.at;
    self.reason.message = self.message;
    for (int i = 0; i < prizes.count; i++) keep_window(&self, i, false);
    if (mission->misplaced.count) {
        self.reason.kind = SORTIE_BLAME_UNREACHABLE;
        reason_tell_misplaced(self.message, mission);
    } else if ((self.compiled = compile_begin(solver, &self.asked, account)) &&
               compile(solver, self.compiled, &self.asked, account)) {
        inquire(&self);
    } else {
        reason_tell_open(self.message, &self.what, "");
    }
    return self.reason;
}
