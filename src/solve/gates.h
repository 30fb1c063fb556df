/* The part of compiling, and of laying the blame, that is about doors and refills. */
#pragma once

#include "problem/level.h"
#include "solve/compile.h"

/* Given the table of legs that cross no gate, with no goals folded yet: makes whoever comes to a gate's cell visit it.
 */
void gates_guard(const compiled_mission *compiled, const table_query *query);

/* Keeps that table for the level, and leaves the query with the one in which every door is open. */
bool gates_compile(compiled_mission *compiled, table_query *query, arena *pool, meter *account);

/* Appends a sentence on the door or the keys for which there is no route, if they are why. `culprit` is the board's. */
void gates_blame(const compiled_mission *compiled, int culprit, char *message, size_t size);
