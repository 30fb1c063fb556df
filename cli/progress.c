#include "progress.h"

#include "interrupt.h"

#include <stdio.h>

static const double QUIET_SECONDS = 0.3, REFRESH_SECONDS = 0.1;

static const char *name_of_time(sortie_objective objective) {
    return objective == SORTIE_SCORE_THEN_TOTAL    ? "total time"
           : objective == SORTIE_SCORE_THEN_TRAVEL ? "travel time"
                                                   : "time";
}

bool progress_show(const sortie_progress *progress, void *context) {
    progress_line *line = context;
    if (line->is_wanted && progress->seconds >= QUIET_SECONDS && progress->seconds >= line->next_seconds) {
        double gap = progress->score_bound > 0 ? 100 * (1 - progress->score / progress->score_bound) : 0;
        if (progress->has_route)
            fprintf(stderr, "\r%.1f s  score %.12g  bound %.12g  gap %.2f%%  %s %.3f\33[K", progress->seconds,
                    progress->score, progress->score_bound, gap, name_of_time(line->objective), progress->time);
        else fprintf(stderr, "\r%.1f s  no route yet\33[K", progress->seconds);
        line->is_shown = true;
        line->next_seconds = progress->seconds + REFRESH_SECONDS;
    }
    return !was_interrupted();
}

void progress_erase(const progress_line *line) {
    if (line->is_shown) fputs("\r\33[K", stderr);
}
