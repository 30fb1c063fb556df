/* A mission's chargers as one vehicle finds them, for its summary. */
#pragma once

#include "write/pen.h"

/* What follows their number, such as ", full in 5, docking in 1". Slots are told only if they are `shared`. */
void put_charger_terms(pen *writer, const sortie_mission *mission, bool are_shared);
