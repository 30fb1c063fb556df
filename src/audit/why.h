/* Why a trap is one. */
#pragma once

#include "audit/walks.h"

/* For the walk and the `may_take` of trap_find. If the meter stops it says less, but it has a cause. */
sortie_why why_find(audited_level *level, const timed_walk *walk, const bool *may_take, meter *account);
