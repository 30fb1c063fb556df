/* OPLib's orienteering instances, in the format of TSPLIB. */
#pragma once

#include "read/draft.h"

/* Gives the draft the table, rules and points of the file that its place names. */
bool oplib_read(slice text, draft *plan);
