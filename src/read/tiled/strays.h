/* The objects, and tiles with collision shapes, that no rule matches. */
#pragma once

#include "read/tiled/level.h"

enum { MOST_STRAY_GROUPS = 40 }; /* more than a message has room for */

/* All zeros is an empty list. */
typedef struct {
    struct {
        thing first;
        int count;
    } groups[MOST_STRAY_GROUPS]; /* one rule would match each */
    int group_count, count;
} stray_list;

void strays_note(stray_list *strays, const thing *one);

/* Reports them, if there are any, with a rule for each group. */
bool strays_report(const stray_list *strays, const tiled_level *level, place where, mission_draft *draft);
