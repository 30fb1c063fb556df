#include "read/text/warning_log.h"

#include "base/error.h"

#include <string.h>

void warning_log_note(const sortie_error *warning, void *context) {
    warning_log *log = context;
    if (log->warn) log->warn(warning, log->context);
    if (warning->code == SORTIE_OK)
        log->has_failed |= !byte_vec_append(&log->messages, warning->message, strlen(warning->message) + 1);
}

bool warning_log_hand_over(warning_log *log, sortie_mission *mission, sortie_error *error) {
    bool is_given = !log->has_failed || FAIL_MEMORY(error);
    for (int at = 0; is_given && at < log->messages.count; at += (int)strlen(log->messages.at + at) + 1)
        is_given = sortie_mission_add_warning(mission, log->messages.at + at, error);
    log->messages.count = 0;
    return is_given;
}
