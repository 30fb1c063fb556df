/* The keys that each set one rule of a draft. */
#pragma once

#include "read/draft/draft.h"

/* A vehicle's or a charger's keys are read as if they were the mission's, whose rules are then put back. */
typedef struct {
    sortie_rules rules;
    draft_curve curve;
    int further;
} shared_rules;

/* From here on the draft's curve is one of its own, if any. */
shared_rules rules_set_aside(mission_draft *draft);
void rules_put_back(const shared_rules *shared, mission_draft *draft);

/* What has been read since, or NAN. */
double rules_own_value(const shared_rules *shared, sortie_rule rule, const mission_draft *draft);

/* Makes a curve that is one straight line up to 100% the rules' charge_time. */
void rules_simplify_curve(mission_draft *draft);

typedef bool rule_reader(const node *value, const char *name, mission_draft *draft);

rule_reader rule_moves;
rule_reader rule_speed;
rule_reader rule_exit_on_touch;
rule_reader rule_pass_through;
rule_reader rule_now;
rule_reader rule_deadline;
rule_reader rule_margin;
rule_reader rule_power;
rule_reader rule_battery;
rule_reader rule_charge;
rule_reader rule_reserve;
rule_reader rule_end_charge;
rule_reader rule_charge_time;
rule_reader rule_charge_power;
rule_reader rule_dock_time;
rule_reader rule_slots;
rule_reader rule_docked;
rule_reader rule_idle_drain;
rule_reader rule_idle_power;
rule_reader rule_service;
rule_reader rule_required;
rule_reader rule_fallback;
rule_reader rule_objective;
rule_reader rule_snap;
