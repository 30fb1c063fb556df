/* The names of the files that --waypoints makes: the one given or, for a fleet, one for each vehicle. */
#pragma once

#include "request.h"

#include <limits.h>

typedef struct {
    char text[PATH_MAX + 1]; /* so that one that is cut short names no file */
} file_path;

/* The most that may be written; 0 if none is asked for. `mission` may be NULL. */
int waypoint_file_count(const request *asked, const sortie_mission *mission);

/* For vehicle red, round.csv becomes round-red.csv. */
file_path waypoint_file(const request *asked, const sortie_mission *mission, int vehicle);

/* Warns of each file that --waypoints could have made for other vehicles, and that this run will not replace. It goes
 * by both the name and the content, and passes over the run's inputs. `mission` may be NULL. */
void warn_of_stray_waypoints(const request *asked, const sortie_mission *mission, const sortie_reader *reader);
