/* The progress line on a terminal. */
#pragma once

#include <sortie/sortie.h>

typedef struct {
    bool is_wanted, is_shown;
    sortie_objective objective;
    double next_seconds;
} progress_line;

/* A sortie_callback whose context is a progress_line. It also stops the solve on Ctrl-C. */
bool progress_show(const sortie_progress *progress, void *context);

void progress_erase(const progress_line *line);
