/* Why a mission is impossible. */
#pragma once

#include "solve/question.h"

/* For a mission in which `what` is proved impossible. It says what is known when the meter stops, and lives among the
 * solver's answers. */
sortie_reason diagnose(sortie_solver *solver, const sortie_mission *mission, const failing *what, meter *account);
