/* Which prizes must be served before which. */
#include "base/error.h"
#include "model/mission.h"

#include <string.h>

bool sortie_mission_set_after(sortie_mission *mission, int prize, const int *earlier, int count, sortie_error *error) {
    if (!mission_check_prize(mission, prize, error) || (count && !GIVEN(earlier, error))) return false;
    if (count < 0 || count > SORTIE_MAX_AFTER)
        return FAIL(error, "a prize may come after at most %d others; list only the last of each chain",
                    SORTIE_MAX_AFTER);
    int copy[SORTIE_MAX_AFTER], first = mission->earlier.count; /* they may be ours, and move */
    for (int i = 0; i < count; i++)
        if ((copy[i] = earlier[i]) != SORTIE_MISPLACED && !mission_check_prize(mission, earlier[i], error))
            return false;
    if (!VEC_RESIZE(mission->earlier, first + count)) return FAIL_MEMORY(error);
    if (count) memcpy(mission->earlier.at + first, copy, count * sizeof *copy);
    mission->points[SORTIE_PRIZE].at[prize].after = (list_part){first, count};
    return true;
}

const int *sortie_mission_after(const sortie_mission *mission, int prize, int *count) {
    list_part after = {0};
    if (mission_check_prize(mission, prize, NULL)) after = mission->points[SORTIE_PRIZE].at[prize].after;
    if (count) *count = after.count;
    return after.count ? mission->earlier.at + after.first : NULL;
}

bool mission_has_order(const sortie_mission *mission) {
    for (int i = 0; mission->earlier.count && i < mission->points[SORTIE_PRIZE].count; i++)
        if (mission->points[SORTIE_PRIZE].at[i].after.count) return true;
    return false;
}

/* Of a walk from each prize to those before it. */
typedef struct {
    int from;   /* the prize that led here, plus 1; itself at the first. 0 until it is reached */
    int passed; /* of its earlier ones; one more than all once it is left for good */
} order_mark;

static bool refuse_circle(const sortie_mission *mission, const order_mark *marks, int last, int first,
                          sortie_error *error) {
    enum { MOST_NAMED = 8 };
    const mission_point *prizes = mission->points[SORTIE_PRIZE].at;
    char between[MOST_NAMED * 72] = "";
    for (int at = last, named = 0; at != first && named <= MOST_NAMED; at = marks[at].from - 1, named++)
        format_text(between + strlen(between), sizeof between - strlen(between), "%.60s before ",
                    named < MOST_NAMED ? mission->names.at + prizes[at].name : "others");
    const char *name = mission_name(mission, &prizes[first]);
    return FAIL_RULE(error, "prizes", "`after` runs in a circle: %.60s must come before %s%.60s; remove one of those",
                     name, between, name);
}

static bool walk_back(const sortie_mission *mission, order_mark *marks, int at, sortie_error *error) {
    const mission_point *prizes = mission->points[SORTIE_PRIZE].at;
    for (marks[at].from = 1 + at; marks[at].passed <= prizes[at].after.count;) {
        int index = marks[at].passed++;
        if (index == prizes[at].after.count) {
            at = marks[at].from - 1;
            continue;
        }
        int earlier = mission_earlier(mission, &prizes[at], index);
        if (earlier == SORTIE_MISPLACED || marks[earlier].passed > prizes[earlier].after.count) continue;
        if (marks[earlier].from) return refuse_circle(mission, marks, at, earlier, error);
        marks[earlier].from = 1 + at;
        at = earlier;
    }
    return true;
}

bool order_validate(const sortie_mission *mission, sortie_error *error) {
    if (!mission->earlier.count) return true;
    int count = mission->points[SORTIE_PRIZE].count;
    order_mark *marks = NEW(order_mark, count);
    bool holds = marks || FAIL_MEMORY(error);
    for (int prize = 0; holds && prize < count; prize++)
        holds = marks[prize].from || walk_back(mission, marks, prize, error);
    memory_free(marks);
    return holds;
}
