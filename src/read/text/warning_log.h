/* Warnings go to the caller as they come, and stay with the mission, so that its JSON can list them. */
#pragma once

#include "base/memory.h"
#include <sortie/io.h>

typedef VEC(char) text_list; /* each ends with a NUL */

/* All zeros but for the first two fields is an empty one. */
typedef struct {
    sortie_warning_callback *warn; /* or NULL */
    void *context;
    text_list messages;
    bool has_failed; /* for lack of memory */
} warning_log;

/* A callback whose context is the log. */
sortie_warning_callback warning_log_note;

/* Appends `size` bytes of whole texts. False if memory runs out. */
bool text_list_append(text_list *list, const char *texts, int size);

/* Gives the messages to the mission, and forgets them. */
bool warning_log_hand_over(warning_log *log, sortie_mission *mission, sortie_error *error);
