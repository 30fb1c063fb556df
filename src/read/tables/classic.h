/* The classic benchmarks of routing: a few numbers, and then a line of numbers for each place in the plane. */
#pragma once

#include "read/draft/draft.h"

/* Tsiligirides's and Chao's instances. Gives the draft the table, rules and points of the file that its place names. */
bool op_read(slice text, mission_draft *draft);

/* The same for team orienteering, whose files also give the size of the fleet. */
bool top_read(slice text, mission_draft *draft);

/* The same for the two families of instances with windows. */
bool solomon_read(slice text, mission_draft *draft);
bool cordeau_read(slice text, mission_draft *draft);

/* The same for the electric salesman with windows (Roberti and Wen, 2016), whose files end in a table of times. */
bool etsptw_read(slice text, mission_draft *draft);
