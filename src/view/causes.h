/* An audit's causes in words. The mission is that of the one vehicle. */
#pragma once

#include <sortie/sortie.h>

/* As in JSON, such as "one-way"; NULL for none. */
const char *cause_word(sortie_cause cause);

/* Of its door or goal; or NULL. */
const char *cause_name(const sortie_mission *mission, sortie_cause cause);

typedef struct {
    char text[800];
} cause_text;

/* Such as "the door Gate at [3, 1], which needs red"; empty for none. */
cause_text format_obstacle(const sortie_mission *mission, sortie_cause obstacle);

/* One sentence, for a report that has a trap. */
cause_text format_why(const sortie_mission *mission, const sortie_report *report);
