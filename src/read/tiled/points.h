/* The points and doors that a map's things are. */
#pragma once

#include "read/tiled/rules.h"

/* Gives the draft a point, or a door's cells among `cells`. */
bool points_add_thing(rule_book *book, const tiled_rule *rule, const thing *one, bounds cells);

/* Tells apart those that share a name, once all are added. */
bool points_name_things(mission_draft *draft);
