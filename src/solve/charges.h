/* Which of a route's charging stops it needs. */
#pragma once

#include "solve/milestones.h"

/* Drops each visit to a charger without which the route is legal and no later: by a direct leg if it `takes_shortcuts`,
 * and else along the same way. Returns whether the route must also charge under its start, where it can. */
bool charges_drop_needless(const route_draft *route, bool takes_shortcuts);
