/* Judging why a mission is impossible, for a fleet or for one vehicle, against brute force. */
#pragma once

#include <sortie/sortie.h>

/* Lets any number of vehicles share every charger, as all reasons but that of the slots suppose. */
void lift_slots(sortie_mission *mission);

/* Requires the right kind, and a need that is the least that works. Unless brute force `is_exact` for the mission, it
 * may miss a way to be in time, and the solver must then show that way. */
void check_blame(const sortie_mission *mission, sortie_reason reason, bool is_exact, int seed);
