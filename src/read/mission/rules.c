#include "read/mission/rules.h"

#include "read/draft/clock.h"

#include <math.h>
#include <string.h>

/* Tries the rules so far on the mission, so that a fault is blamed on the key that brought it. */
static bool accept(const node *value, mission_draft *draft) {
    return LOCATED(sortie_mission_set_rules(draft->mission, &draft->rules, draft->error), draft->error, value->where);
}

static bool add_rule(sortie_rule rule, double number, const node *value, mission_draft *draft) {
    return VEC_PUSH(draft->further_rules, (draft_rule){rule, number, value->where}) || FAIL_MEMORY(draft->error);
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

bool rule_battery(const node *value, const char *name, mission_draft *draft) {
    draft->rules.battery = INFINITY;
    return node_is(value, "none") || clock_duration(value, name, NAN, &draft->rules.battery, draft);
}

bool rule_charge(const node *value, const char *name, mission_draft *draft) {
    return clock_duration(value, name, draft->rules.battery, &draft->rules.charge, draft) && accept(value, draft);
}

static void note_share(const node *value, unsigned amount, mission_draft *draft) {
    draft->rules.shares = strchr(value->text, '%') ? draft->rules.shares | amount : draft->rules.shares & ~amount;
}

bool rule_reserve(const node *value, const char *name, mission_draft *draft) {
    note_share(value, SORTIE_RESERVE_IS_SHARE, draft);
    return clock_duration(value, name, draft->rules.battery, &draft->rules.reserve, draft) && accept(value, draft);
}

bool rule_end_charge(const node *value, const char *name, mission_draft *draft) {
    double charge;
    note_share(value, SORTIE_END_CHARGE_IS_SHARE, draft);
    return clock_duration(value, name, draft->rules.battery, &charge, draft) &&
           add_rule(SORTIE_END_CHARGE, charge, value, draft);
}

bool rule_charge_time(const node *value, const char *name, mission_draft *draft) {
    return clock_duration(value, name, NAN, &draft->rules.charge_time, draft);
}

bool rule_dock_time(const node *value, const char *name, mission_draft *draft) {
    double time;
    return clock_duration(value, name, NAN, &time, draft) && add_rule(SORTIE_DOCK_TIME, time, value, draft);
}

bool rule_idle_drain(const node *value, const char *name, mission_draft *draft) {
    double rate;
    if (!node_number(value, name, "%", &rate, draft->error)) return false;
    return add_rule(SORTIE_IDLE_DRAIN, strchr(value->text, '%') ? rate / 100 : rate, value, draft);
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
    int is_score_only;
    if (!node_choice(value, name, "score-then-time|score", &is_score_only, draft->error)) return false;
    draft->rules.objective = is_score_only ? SORTIE_SCORE_ONLY : SORTIE_SCORE_THEN_TIME;
    return true;
}

bool rule_snap(const node *value, const char *name, mission_draft *draft) {
    return node_number(value, name, "m", &draft->snap, draft->error) &&
           (draft->snap >= 0 || node_refuse(value, name, "a distance from 0 up", draft->error));
}
