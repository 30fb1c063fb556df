/* Warnings go to the caller as they come, and stay with the mission, so that its JSON can list them. */
#pragma once

#include "read/text/text.h"

#include <sortie/io.h>

/* All zeros but for the first two fields is an empty one. */
typedef struct {
    sortie_warning_callback *warn; /* or NULL */
    void *context;
    byte_vec messages; /* each ends with a NUL */
    bool has_failed;   /* for lack of memory */
} warning_log;

/* A callback whose context is the log. */
sortie_warning_callback warning_log_note;

/* Gives the messages to the mission, and forgets them. */
bool warning_log_hand_over(warning_log *log, sortie_mission *mission, sortie_error *error);
