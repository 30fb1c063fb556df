/* A diagnosis in words. */
#pragma once

#include "solve/compile.h"

enum { REASON_SIZE = 800 };

/* What a search that found no route could not do. */
failing reason_failing(const sortie_mission *mission, const compiled_mission *compiled, const tour_board *board);

/* What is known of the least limit that works. */
typedef struct {
    sortie_blame kind;
    double at_least, enough; /* rounded up to thousandths; the second is INFINITY if none is known to be */
} need;

/* Each of these writes a message of up to REASON_SIZE. */
void reason_tell_need(char *message, mission_fleet team, const failing *what, need limit);
void reason_tell_clash(char *message, const sortie_mission *mission, const int *prizes, int count, bool is_least);
void reason_tell_unreachable(char *message, const sortie_mission *mission, const compiled_mission *compiled,
                             const failing *what, int culprit);
void reason_tell_slots(char *message, const failing *what);
void reason_tell_misplaced(char *message, const sortie_mission *mission);

/* `known` follows "There is no route". */
void reason_tell_open(char *message, const failing *what, const char *known);
