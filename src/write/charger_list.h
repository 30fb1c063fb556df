/* Each charger's terms as the vehicles find them, for an inspection. */
#pragma once

#include "view/crew.h"
#include "write/pen.h"

/* Whether some charger has a curve, a ceiling or keys of its own: what a summary has no room for. */
bool chargers_need_list(const crew *team);

/* What follows a charger's name and place, to the end of its line; or a line a vehicle, if they differ there. */
void put_charger_text(pen *writer, const crew *team, int charger);

/* The same as keys, each after a comma. */
void put_charger_json(pen *writer, const crew *team, int charger);

/* The key charge_time, after a comma: a time if charging is straight up to a full battery, or else the curve. A
 * `charger` of -1 has nothing of its own. */
void put_charge_time_json(pen *writer, const sortie_mission *alone, int charger);

void put_slots_json(pen *writer, double slots);
