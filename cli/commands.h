/* The commands, a file each. */
#pragma once

#include "request.h"

extern const command SOLVE, JUDGE, EXPLAIN, EXTRACT, TABLE, GENERATE, TEST, CHECK, AUDIT, INSPECT;
