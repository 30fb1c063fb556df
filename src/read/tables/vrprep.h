/* Electric fleets with charging curves (Montoya, Guéret, Mendoza and Villegas, 2017), in the XML of VRP-REP. */
#pragma once

#include "read/draft/draft.h"

bool is_vrprep(slice text);

/* Gives the draft the table, rules and points of the file that its place names. Times are hours. */
bool vrprep_read(slice text, mission_draft *draft);
