/* One line on what a mission was understood to be, and one for each vehicle of a fleet. */
#pragma once

#include "view/crew.h"
#include "write/pen.h"

void put_mission_summary(pen *writer, const crew *team, sortie_format format);
