/* From the mission's `after` to the problem's order. These are false if memory runs out. */
#pragma once

#include "solve/compile.h"

/* Marks, by the mission's index, every prize that a marked one must come after, however far back. */
bool precedence_mark_earlier(const sortie_mission *mission, bool *marks, arena *pool);

/* Links the problem's prizes. One that must follow a prize which is neither among them nor done follows itself. */
bool precedence_compile(compiled_mission *compiled, arena *pool);
