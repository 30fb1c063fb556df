/* What a plan does that is not modelled: two vehicles on one charger. */
#include "base/calendar.h"
#include "base/error.h"
#include "base/memory.h"
#include "base/numbers.h"
#include "view/crew.h"
#include "view/times.h"
#include "write/pen.h"

#include <stdlib.h>

typedef struct {
    int charger, vehicle;
    double arrive, depart;
} docking;

typedef VEC(docking) docking_list;

static int compare_dockings(const void *first, const void *second) {
    const docking *a = first, *b = second;
    if (a->charger != b->charger) return COMPARE(a->charger, b->charger);
    return a->arrive != b->arrive ? COMPARE(a->arrive, b->arrive) : COMPARE(a->vehicle, b->vehicle);
}

/* By charger, and then by arrival. */
static bool list_dockings(const sortie_plan *plan, docking_list *all) {
    for (int vehicle = 0; vehicle < plan->route_count; vehicle++) {
        const sortie_plan *route = &plan->routes[vehicle];
        for (int i = 0; i < route->stop_count; i++) {
            const sortie_stop *stop = &route->stops[i];
            if (stop->kind == SORTIE_CHARGER &&
                !VEC_PUSH(*all, (docking){stop->point, vehicle, stop->arrive, stop->depart}))
                return false;
        }
    }
    if (all->count) qsort(all->at, all->count, sizeof *all->at, compare_dockings);
    return true;
}

/* One may arrive just as the other leaves, but not just as it arrives, even if charging takes no time. */
static bool is_in_the_way(const docking *earlier, const docking *later) {
    double slack = 1e-9 * (1 + fmin(later->arrive, DAY));
    return earlier->vehicle != later->vehicle &&
           (later->arrive < earlier->depart - slack || later->arrive <= earlier->arrive + slack);
}

typedef struct {
    const docking *earlier, *later; /* the first time */
    int count;
} clashes;

/* Of the charger of the docking at `*next`, which moves on to the next charger's. */
static clashes find_clashes(const docking_list *all, int *next) {
    clashes found = {0};
    const docking *holder = &all->at[*next];
    while (++*next < all->count && all->at[*next].charger == holder->charger) {
        const docking *comer = &all->at[*next];
        if (is_in_the_way(holder, comer) && !found.count++) found.earlier = holder, found.later = comer;
        if (comer->depart >= holder->depart) holder = comer;
    }
    return found;
}

static sortie_error describe(const sortie_mission *mission, clashes found) {
    sortie_error warning;
    char again[64] = "";
    int charger = found.later->charger;
    bool is_named = sortie_mission_point(mission, SORTIE_CHARGER, charger).name != NULL;
    if (found.count > 1) format_text(again, sizeof again, ", the first of %d such meetings there", found.count);
    error_set(&warning, SORTIE_OK,
              "vehicles %.100s and %.100s are both on %s%.200s at %s%s; queues at a charger are not modelled",
              sortie_mission_vehicle_name(mission, found.earlier->vehicle),
              sortie_mission_vehicle_name(mission, found.later->vehicle),
              is_named                                             ? "charger "
              : sortie_mission_count(mission, SORTIE_CHARGER) == 1 ? "the "
                                                                   : "",
              point_label(mission, SORTIE_CHARGER, charger, &(label_room){0}), READING(mission, found.later->arrive),
              again);
    return warning;
}

bool sortie_plan_warn(const sortie_mission *mission, const sortie_plan *plan, sortie_warning_callback *warn,
                      void *context, sortie_error *error) {
    if (!GIVEN(mission, error) || !GIVEN(plan, error) || !GIVEN(warn, error)) return false;
    if (!is_plan_of(mission, plan)) return FAIL(error, "the plan is not this mission's");
    docking_list all = {0};
    bool is_listed = list_dockings(plan_or_fallback(plan), &all);
    for (int next = 0; is_listed && next < all.count;) {
        clashes found = find_clashes(&all, &next);
        if (!found.count) continue;
        sortie_error warning = describe(mission, found);
        warn(&warning, context);
    }
    VEC_FREE(all);
    return is_listed || FAIL_MEMORY(error);
}
