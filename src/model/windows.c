/* When a prize may be served. */
#include "base/error.h"
#include "model/mission.h"

#include <stdlib.h>
#include <string.h>

static bool check_window(const char *prize, sortie_window window, sortie_error *error) {
    if (!((window.open >= 0 && window.open <= SORTIE_MAX_READING) || window.open == -INFINITY) ||
        !((window.close >= 0 && window.close <= SORTIE_MAX_READING) || window.close == INFINITY))
        return FAIL(error, "the window of prize %.200s must lie from 0 to 6e9", prize);
    return window.close >= window.open ||
           FAIL(error,
                "the window of prize %.200s closes at %s, before it opens at %s; swap them or, for one that runs past "
                "midnight, write times of day, as in 23:30-00:30",
                prize, SHORT(window.close), SHORT(window.open));
}

static int by_opening(const void *left, const void *right) {
    const sortie_window *a = left, *b = right;
    return a->open != b->open ? COMPARE(a->open, b->open) : COMPARE(a->close, b->close);
}

bool sortie_mission_set_windows(sortie_mission *mission, int prize, const sortie_window *windows, int count,
                                sortie_error *error) {
    if (!mission_check_prize(mission, prize, error) || (count && !GIVEN(windows, error))) return false;
    mission_point *point = &mission->points[SORTIE_PRIZE].at[prize];
    if (count < 0 || count > SORTIE_MAX_WINDOWS)
        return FAIL(error, "prize %.200s may have at most %d windows", mission_name(mission, point),
                    SORTIE_MAX_WINDOWS);
    sortie_window sorted[SORTIE_MAX_WINDOWS];
    bool is_always_open = false;
    for (int i = 0; i < count; i++) {
        if (!check_window(mission_name(mission, point), sorted[i] = windows[i], error)) return false;
        is_always_open |= windows[i].open <= 0 && windows[i].close == INFINITY;
    }
    if (is_always_open) count = 0;
    qsort(sorted, count, sizeof *sorted, by_opening);
    if (count > point->windows.count) {
        int first = mission->windows.count;
        if (!VEC_RESIZE(mission->windows, first + count)) return FAIL_MEMORY(error);
        point->windows.first = first;
    }
    if (count) memcpy(mission->windows.at + point->windows.first, sorted, count * sizeof *sorted);
    point->windows.count = count;
    return true;
}

bool sortie_mission_set_window(sortie_mission *mission, int prize, sortie_window window, sortie_error *error) {
    return sortie_mission_set_windows(mission, prize, &window, 1, error);
}

const sortie_window *sortie_mission_windows(const sortie_mission *mission, int prize, int *count) {
    list_part own = {0};
    if (mission_check_prize(mission, prize, NULL)) own = mission->points[SORTIE_PRIZE].at[prize].windows;
    if (count) *count = own.count;
    return own.count ? mission->windows.at + own.first : NULL;
}

sortie_window sortie_mission_window(const sortie_mission *mission, int prize) {
    int count;
    const sortie_window *windows = sortie_mission_windows(mission, prize, &count);
    sortie_window span = {count ? fmax(windows->open, 0) : 0, count ? 0 : INFINITY};
    for (int i = 0; i < count; i++) span.close = fmax(span.close, windows[i].close);
    return span;
}

sortie_window mission_window(const sortie_mission *mission, const mission_point *prize, int index) {
    sortie_window given = mission->windows.at[prize->windows.first + index];
    return (sortie_window){given.open, fmax(mission_less_margin(mission, given.close), given.open)};
}

bool mission_has_windows(const sortie_mission *mission) {
    for (int i = 0; mission->windows.count && i < mission->points[SORTIE_PRIZE].count; i++)
        if (mission_has_window(&mission->points[SORTIE_PRIZE].at[i])) return true;
    return false;
}
