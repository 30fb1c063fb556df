#include "read/mission/rules.h"

#include "base/numbers.h"
#include "read/draft/charging.h"
#include "read/draft/clock.h"
#include "read/mission/energy.h"

#include <math.h>
#include <string.h>

shared_rules rules_set_aside(mission_draft *draft) {
    shared_rules shared = {draft->rules, draft->curve, draft->further_rules.count};
    draft->curve = (draft_curve){0};
    return shared;
}

void rules_put_back(const shared_rules *shared, mission_draft *draft) {
    draft->rules = shared->rules;
    draft->curve = shared->curve;
    draft->further_rules.count = shared->further;
}

double rules_own_value(const shared_rules *shared, sortie_rule rule, const mission_draft *draft) {
    const draft_rule *own = draft_find_rule(draft, rule, shared->further);
    return own ? own->value : NAN;
}

void rules_simplify_curve(mission_draft *draft) {
    const sortie_curve *curve = &draft->curve.curve;
    if (curve->count != 1 || curve->points->unit != SORTIE_LEVEL_SHARE || curve->points->level != 1) return;
    draft->rules.charge_time = curve->points->time;
    draft->curve = (draft_curve){0};
}

/* Tries the rules so far on the mission, so that a fault is blamed on the key that brought it. */
static bool accept(const node *value, mission_draft *draft) {
    return LOCATED(sortie_mission_set_rules(draft->mission, &draft->rules, draft->error), draft->error, value->where);
}

static bool add_rule(sortie_rule rule, double number, const node *value, mission_draft *draft) {
    return draft_add_rule(draft, rule, number, value->where);
}

static bool read_switch(const node *value, const char *name, sortie_rule rule, mission_draft *draft) {
    bool is_on;
    return node_boolean(value, name, &is_on, draft->error) && add_rule(rule, is_on, value, draft);
}

bool rule_moves(const node *value, const char *name, mission_draft *draft) {
    int is_eight;
    if (!node_choice(value, name, "4|8", &is_eight, draft->error)) return false;
    draft->rules.moves = is_eight ? 8 : 4;
    return true;
}

bool rule_speed(const node *value, const char *name, mission_draft *draft) {
    return node_number(value, name, "m/s", &draft->rules.speed, draft->error) && accept(value, draft);
}

bool rule_exit_on_touch(const node *value, const char *name, mission_draft *draft) {
    return read_switch(value, name, SORTIE_EXIT_ON_TOUCH, draft);
}

bool rule_pass_through(const node *value, const char *name, mission_draft *draft) {
    return read_switch(value, name, SORTIE_PASS_THROUGH, draft);
}

bool rule_now(const node *value, const char *name, mission_draft *draft) {
    double now;
    return clock_now(value, name, &now, draft) && add_rule(SORTIE_NOW, now, value, draft);
}

bool rule_deadline(const node *value, const char *name, mission_draft *draft) {
    draft->rules.deadline = INFINITY;
    return node_is(value, "none") || clock_reading(value, name, &draft->rules.deadline, draft);
}

bool rule_margin(const node *value, const char *name, mission_draft *draft) {
    double time;
    return clock_duration(value, name, NAN, &time, draft) && add_rule(SORTIE_TIME_MARGIN, time, value, draft);
}

static bool read_some_power(const node *value, const char *name, double *watts, sortie_error *error) {
    return energy_power(value, name, watts, error) && (*watts > 0 || node_refuse(value, name, "above 0", error));
}

bool rule_power(const node *value, const char *name, mission_draft *draft) {
    double watts;
    return read_some_power(value, name, &watts, draft->error) && clock_note_style(value, name, SORTIE_SECONDS, draft) &&
           add_rule(SORTIE_POWER, watts, value, draft);
}

static bool read_amount(const node *value, const char *name, double whole, double *time, mission_draft *draft) {
    return energy_amount(value, name, whole, power_drawn(draft, NULL), time, draft);
}

bool rule_battery(const node *value, const char *name, mission_draft *draft) {
    draft->rules.battery = INFINITY;
    return node_is(value, "none") || read_amount(value, name, NAN, &draft->rules.battery, draft);
}

bool rule_charge(const node *value, const char *name, mission_draft *draft) {
    return read_amount(value, name, draft->rules.battery, &draft->rules.charge, draft) && accept(value, draft);
}

static void note_share(const node *value, unsigned amount, mission_draft *draft) {
    draft->rules.shares = strchr(value->text, '%') ? draft->rules.shares | amount : draft->rules.shares & ~amount;
}

bool rule_reserve(const node *value, const char *name, mission_draft *draft) {
    note_share(value, SORTIE_RESERVE_IS_SHARE, draft);
    return read_amount(value, name, draft->rules.battery, &draft->rules.reserve, draft) && accept(value, draft);
}

bool rule_end_charge(const node *value, const char *name, mission_draft *draft) {
    double charge;
    note_share(value, SORTIE_END_CHARGE_IS_SHARE, draft);
    return read_amount(value, name, draft->rules.battery, &charge, draft) &&
           add_rule(SORTIE_END_CHARGE, charge, value, draft);
}

bool rule_charge_time(const node *value, const char *name, mission_draft *draft) {
    return energy_curve(value, name, &draft->curve, draft);
}

bool rule_charge_power(const node *value, const char *name, mission_draft *draft) {
    draft->curve = (draft_curve){.places = &value->where};
    return read_some_power(value, name, &draft->curve.curve.power, draft->error);
}

bool rule_dock_time(const node *value, const char *name, mission_draft *draft) {
    double time;
    return clock_duration(value, name, NAN, &time, draft) && add_rule(SORTIE_DOCK_TIME, time, value, draft);
}

bool rule_slots(const node *value, const char *name, mission_draft *draft) {
    double slots = INFINITY;
    if (!node_is(value, "any") && !(parse_number(slice_of(value->text), &slots) && slots >= 0 && slots == floor(slots)))
        return node_refuse(value, name, "how many vehicles a charger holds at once: a whole number, or any",
                           draft->error);
    if (slots > SORTIE_MAX_NUMBER) slots = INFINITY;
    return slots
               ? add_rule(SORTIE_SLOTS, slots, value, draft)
               : FAIL_AT(draft->error, value->where,
                         "slots is 0, so no vehicle could charge; give at least 1, or any for no limit, or remove the "
                         "charger");
}

bool rule_docked(const node *value, const char *name, mission_draft *draft) {
    return read_switch(value, name, SORTIE_DOCKED, draft);
}

bool rule_idle_drain(const node *value, const char *name, mission_draft *draft) {
    double rate;
    if (!node_number(value, name, "%", &rate, draft->error)) return false;
    return add_rule(SORTIE_IDLE_DRAIN, strchr(value->text, '%') ? rate / 100 : rate, value, draft);
}

bool rule_idle_power(const node *value, const char *name, mission_draft *draft) {
    double watts, moving = power_drawn(draft, NULL);
    if (!energy_power(value, name, &watts, draft->error)) return false;
    if (!moving)
        return FAIL_AT(draft->error, value->where,
                       "%s needs power, the watts drawn while moving; add it, or give idle_drain", name);
    if (watts > moving)
        return FAIL_AT(draft->error, value->where,
                       "%s is %s W, above the power of %s W; power is all that is drawn while moving, so raise it, or "
                       "lower %s",
                       name, SHORT(watts), SHORT(moving), name);
    return add_rule(SORTIE_IDLE_DRAIN, watts / moving, value, draft);
}

bool rule_service(const node *value, const char *name, mission_draft *draft) {
    return clock_duration(value, name, NAN, &draft->prize_defaults.service, draft);
}

bool rule_fallback(const node *value, const char *name, mission_draft *draft) {
    return read_switch(value, name, SORTIE_FALLBACK, draft);
}

bool rule_required(const node *value, const char *name, mission_draft *draft) {
    return node_boolean(value, name, &draft->prize_defaults.required, draft->error);
}

bool rule_objective(const node *value, const char *name, mission_draft *draft) {
    int objective; /* in the order of sortie_objective */
    if (!node_choice(value, name, "score-then-time|score|score-then-total|score-then-travel", &objective, draft->error))
        return false;
    draft->rules.objective = objective;
    return true;
}

bool rule_snap(const node *value, const char *name, mission_draft *draft) {
    return node_number(value, name, "m", &draft->snap, draft->error) &&
           (draft->snap >= 0 || node_refuse(value, name, "a distance from 0 up", draft->error));
}
