#include "support/blame.h"

#include "model/mission.h"
#include "support/brute.h"
#include "support/support.h"

enum { AMPLE_WORK = 3000000 };

void lift_slots(sortie_mission *mission) {
    mission->extra[SORTIE_SLOTS] = INFINITY;
    for (int i = 0; i < mission->terms.count; i++) mission->terms.at[i].slots = NAN;
}

static void lift_clock(sortie_mission *mission) {
    for (int i = 0; i < sortie_mission_count(mission, SORTIE_PRIZE); i++)
        assert_true(sortie_mission_set_window(mission, i, (sortie_window){0, INFINITY}, NULL));
    mission->rules.charge_time = 0;
    for (int i = 0; i < mission->curve_points.count; i++) mission->curve_points.at[i].time = 0;
    for (int i = 0; i < mission->fleet.count; i++) mission->fleet.at[i].rules.charge_time *= 0; /* NAN stays */
}

/* Gives one vehicle so much of what `kind` blames, unless that is NAN, and lifts the limits that come after it. */
static void lift_limits(sortie_blame kind, double amount, double *deadline, double *battery, double *charge) {
    if (kind != SORTIE_BLAME_DEADLINE) *deadline = INFINITY;
    else if (!isnan(amount)) *deadline = amount;
    if (kind == SORTIE_BLAME_UNREACHABLE) *battery = INFINITY;
    if (kind == SORTIE_BLAME_UNREACHABLE || kind == SORTIE_BLAME_BATTERY) *charge = INFINITY;
    if (kind == SORTIE_BLAME_BATTERY && !isnan(amount)) *battery = amount;
    if (kind == SORTIE_BLAME_CHARGE && !isnan(amount)) *charge = isinf(*battery) ? INFINITY : fmin(amount, *battery);
}

/* A copy for the caller. */
static sortie_mission *lifted(const sortie_mission *mission, sortie_blame kind, double amount) {
    sortie_mission *copy = mission_copy(mission);
    lift_slots(copy);
    copy->extra[SORTIE_FALLBACK] = 0;
    if (kind != SORTIE_BLAME_WINDOW && kind != SORTIE_BLAME_DEADLINE) lift_clock(copy);
    if (!copy->fleet.count || copy->has_any_fleet)
        lift_limits(kind, amount, &copy->rules.deadline, &copy->rules.battery, &copy->rules.charge);
    for (int i = 0; !copy->has_any_fleet && i < copy->fleet.count; i++) {
        sortie_rules seen = mission_of_vehicle(mission, i).rules;
        sortie_vehicle *own = &copy->fleet.at[i].rules;
        own->deadline = seen.deadline, own->battery = seen.battery, own->charge = seen.charge;
        lift_limits(kind, amount, &own->deadline, &own->battery, &own->charge);
    }
    return copy;
}

static bool works(const sortie_mission *mission, sortie_blame kind, double amount) {
    sortie_mission *copy = lifted(mission, kind, amount);
    bool found = brute_best(copy, false).found;
    sortie_mission_destroy(copy);
    return found;
}

static bool is_solved(const sortie_mission *mission, sortie_blame kind, double amount) {
    sortie_mission *copy = lifted(mission, kind, amount);
    sortie_options options = limited_to(AMPLE_WORK);
    bool found = solve_checked(solver_with(true), copy, &options)->status <= SORTIE_FEASIBLE;
    sortie_mission_destroy(copy);
    return found;
}

static sortie_blame first_to_blame(const sortie_mission *mission, bool is_exact) {
    static const sortie_blame ORDER[] = {SORTIE_BLAME_UNREACHABLE, SORTIE_BLAME_BATTERY, SORTIE_BLAME_CHARGE,
                                         SORTIE_BLAME_WINDOW, SORTIE_BLAME_DEADLINE};
    for (int i = 0; i < COUNT_OF(ORDER); i++)
        if (!works(mission, ORDER[i], NAN) && (is_exact || !is_solved(mission, ORDER[i], NAN))) return ORDER[i];
    return SORTIE_BLAME_SLOTS;
}

static bool is_least(const sortie_mission *mission, sortie_blame kind, double needs, bool is_exact) {
    return !isnan(needs) && is_solved(mission, kind, needs) && (!is_exact || works(mission, kind, needs)) &&
           (needs <= 0.001 || !works(mission, kind, needs - 0.0011));
}

void check_blame(const sortie_mission *mission, sortie_reason reason, bool is_exact, int seed) {
    sortie_blame kind = first_to_blame(mission, is_exact);
    if (reason.kind != kind) fail_msg("seed %d: blames %d, not %d", seed, reason.kind, kind);
    bool has_need = kind == SORTIE_BLAME_BATTERY || kind == SORTIE_BLAME_CHARGE || kind == SORTIE_BLAME_DEADLINE;
    if (has_need ? !is_least(mission, kind, reason.needs, is_exact) : !isnan(reason.needs))
        fail_msg("seed %d: blames %d, and needs %g", seed, kind, reason.needs);
}
