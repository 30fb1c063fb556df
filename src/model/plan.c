/* Plans that belong to the caller, or to a mission. */
#include "base/error.h"
#include "base/plans.h"
#include "model/mission.h"

#include <string.h>

/* NULL for no items, and if memory runs out, which the pool then says. */
static void *copy_items(arena *pool, const void *items, int count, size_t size) {
    return items && count > 0 ? arena_duplicate(pool, items, count, size) : NULL;
}

static const char *copy_text(arena *pool, const char *text) {
    return text ? copy_items(pool, text, (int)strlen(text) + 1, 1) : NULL;
}

static void own_route(sortie_plan *plan, sortie_detail detail, arena *pool) {
    sortie_stop *stops = copy_items(pool, plan->stops, plan->stop_count, sizeof *stops);
    if (!(plan->stops = stops)) plan->stop_count = 0;
    if (detail != SORTIE_DETAIL_PATH) plan->path_length = 0;
    if (!(plan->path = copy_items(pool, plan->path, plan->path_length, sizeof *plan->path))) plan->path_length = 0;
    for (int i = 0; stops && i < plan->stop_count; i++) {
        stops[i].name = copy_text(pool, stops[i].name);
        if (detail != SORTIE_DETAIL_PATH) stops[i].step = -1;
    }
}

static void own_reason(sortie_reason *reason, arena *pool) {
    reason->message = copy_text(pool, reason->message);
    if (!(reason->prizes = copy_items(pool, reason->prizes, reason->prize_count, sizeof *reason->prizes)))
        reason->prize_count = 0;
}

static void own_dropped(sortie_plan *plan, arena *pool) {
    const char **names =
        (const char **)copy_items(pool, (const void *)plan->dropped, plan->dropped_count, sizeof *names);
    if (!(plan->dropped = names)) plan->dropped_count = 0;
    for (int i = 0; names && i < plan->dropped_count; i++) names[i] = copy_text(pool, names[i]);
}

/* Points a plan at copies of all that it points at. */
static void own_parts(sortie_plan *plan, sortie_detail detail, arena *pool) {
    if (detail == SORTIE_DETAIL_TOTALS) {
        plan->stop_count = plan->route_count = 0;
        plan->reason = (sortie_reason){.needs = NAN, .message = ""};
    }
    own_route(plan, detail, pool);
    own_reason(&plan->reason, pool);
    own_dropped(plan, pool);
    sortie_plan *routes = copy_items(pool, plan->routes, plan->route_count, sizeof *routes);
    if (!(plan->routes = routes)) plan->route_count = 0;
    for (int i = 0; routes && i < plan->route_count; i++) own_parts(&routes[i], detail, pool);
    sortie_plan *fallback = copy_items(pool, plan->fallback, 1, sizeof *fallback);
    if ((plan->fallback = fallback)) own_parts(fallback, detail, pool);
}

sortie_plan *sortie_plan_copy(const sortie_plan *plan, sortie_detail detail, sortie_error *error) {
    if (!GIVEN(plan, error)) return NULL;
    if ((unsigned)detail > SORTIE_DETAIL_TOTALS && !FAIL(error, "there is no detail number %d", (int)detail))
        return NULL;
    owned_plan *copy = NEW(owned_plan, 1);
    if (copy) {
        copy->plan = *plan;
        own_parts(&copy->plan, detail, &copy->pool);
        if (!copy->pool.failed) return &copy->plan;
    }
    sortie_plan_destroy((sortie_plan *)copy);
    (void)FAIL_MEMORY(error);
    return NULL;
}

void sortie_plan_destroy(sortie_plan *plan) {
    if (plan) arena_free(&((owned_plan *)plan)->pool);
    memory_free(plan);
}

bool sortie_mission_keep_plan(sortie_mission *mission, const sortie_plan *plan, sortie_error *error) {
    if (!GIVEN(mission, error)) return false;
    sortie_plan *copy = sortie_plan_copy(plan_or_fallback(plan), SORTIE_DETAIL_PATH, error);
    if (!copy) return false;
    sortie_plan_destroy(mission->kept_plan);
    mission->kept_plan = copy;
    return true;
}
