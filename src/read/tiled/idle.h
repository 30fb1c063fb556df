/* Rules that match nothing. */
#pragma once

#include "read/tiled/rules.h"

/* After a walk, reports each that may hide a wrong answer, and warns of the others. */
bool idle_rules_report(const rule_book *book, const key_values *keys);
