/* The files that --picture and --waypoints name. */
#pragma once

#include "request.h"

/* Complains of a wrong ending, or a folder that cannot be written to. */
bool outputs_check(const request *asked);

/* Complains if an output would replace another, the standard output, a file that the reader has read, or the earlier
 * plan. If none would, it warns of the waypoints of vehicles that have gone. `mission` is NULL if it is bad. */
bool outputs_lose_nothing(const request *asked, const sortie_mission *mission, const sortie_reader *reader);

/* Whether the mission has what the outputs need. */
bool outputs_suit(const request *asked, const sortie_mission *mission, sortie_error *error);

/* For a mission that gave nothing to write: says which of the files are there from before. It may be NULL. */
void outputs_warn_if_old(const request *asked, const sortie_mission *mission);

bool outputs_save_report(const request *asked, const sortie_mission *mission, const sortie_report *report,
                         sortie_error *error);

/* `plan` is NULL for a mission that was not solved. A fallback's route stands in for the one that it lacks. */
bool outputs_save(const request *asked, const sortie_mission *mission, const sortie_plan *plan, sortie_error *error);
