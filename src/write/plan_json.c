/* Plans as lines of JSON. They are streamed, as a path may have millions of cells. */
#include "view/crew.h"
#include "view/kinds.h"
#include "write/json.h"

#include <math.h>

static void put_totals(pen *writer, sortie_objective objective, const sortie_plan *plan) {
    put(writer, ", \"score\": ");
    put_score(writer, plan->score);
    put(writer, ", \"score_bound\": ");
    if (isnan(plan->score_bound)) put(writer, "null");
    else put_score(writer, plan->score_bound);
    put_field(writer, ", \"time\": ", plan->time);
    put_field(writer, ", \"time_bound\": ", plan->time_bound);
    put_field(writer, ", \"total\": ", plan->total);
    if (objective == SORTIE_SCORE_THEN_TOTAL) put_field(writer, ", \"total_bound\": ", plan->total_bound);
    put_field(writer, ", \"travel\": ", plan->travel);
    if (objective == SORTIE_SCORE_THEN_TRAVEL) put_field(writer, ", \"travel_bound\": ", plan->travel_bound);
}

static void put_routes(pen *writer, const sortie_mission *mission, const sortie_plan *plan) {
    for (int i = 0; i < plan->route_count; i++) {
        const sortie_plan *route = &plan->routes[i];
        put(writer, i ? ", {\"vehicle\": " : ", \"routes\": [{\"vehicle\": ");
        put_json_string(writer, sortie_mission_vehicle_name(mission, i));
        put(writer, ", \"score\": ");
        put_score(writer, route->score);
        put_field(writer, ", \"time\": ", route->time);
        put_field(writer, ", \"total\": ", route->total);
        put_field(writer, ", \"travel\": ", route->travel);
        put_stops_and_path(writer, mission, route);
        put(writer, "}");
    }
    if (plan->route_count) put(writer, "]");
}

static void put_concessions(pen *writer, const sortie_plan *fallback) {
    bool reserve = fallback->bent & SORTIE_BENT_RESERVE, deadline = fallback->bent & SORTIE_BENT_DEADLINE;
    put(writer, ", \"dropped\": [");
    for (int i = 0; i < fallback->dropped_count; i++) put_text_field(writer, i ? ", " : "", fallback->dropped[i]);
    put_format(writer, "], \"bent\": [%s%s%s]", reserve ? "\"reserve\"" : "", reserve && deadline ? ", " : "",
               deadline ? "\"deadline\"" : "");
}

/* Leaves the object open. */
static void open_plan(pen *writer, const sortie_mission *mission, const sortie_plan *plan, bool is_fallback) {
    static const char *const STATUSES[] = {"optimal", "feasible", "infeasible", "unknown"};
    put_format(writer, "{\"status\": \"%s\"", STATUSES[plan->status]);
    if (has_route(plan)) {
        put_totals(writer, sortie_mission_rules(mission).objective, plan);
        put_stops_and_path(writer, mission, plan);
        put_routes(writer, mission, plan);
    }
    if (plan->status == SORTIE_INFEASIBLE) put_reason(writer, mission, &plan->reason);
    if (is_fallback || plan->dropped_count || plan->bent) put_concessions(writer, plan);
    if (!plan->fallback) return;
    put(writer, ", \"fallback\": ");
    open_plan(writer, mission, plan->fallback, true);
    put(writer, "}");
}

bool sortie_write_plan_json(FILE *out, const sortie_mission *mission, const sortie_plan *plan) {
    if (!out || !has_map(mission) || !is_plan_of(mission, plan)) return false;
    pen writer = {.out = out};
    open_plan(&writer, mission, plan, false);
    put_warnings(&writer, mission);
    put(&writer, "}\n");
    return pen_lift(&writer);
}

bool sortie_write_unread_plan_json(FILE *out) {
    return out && fputs("{\"status\": \"unknown\"}\n", out) >= 0;
}

bool sortie_write_review_json(FILE *out, const sortie_mission *mission, const sortie_review *review) {
    if (!out || !has_map(mission) || !review || (review->timed && !is_plan_of(mission, review->timed))) return false;
    const sortie_verdict *verdict = &review->verdict;
    pen writer = {.out = out};
    if (review->timed) open_plan(&writer, mission, review->timed, false);
    put_format(&writer, "%s\"verdict\": {\"holds\": %s", review->timed ? ", " : "{",
               verdict->holds       ? "true"
               : review->is_settled ? "false"
                                    : "null");
    if (!verdict->holds) {
        put_text_if_any(&writer, ", \"vehicle\": ", sortie_mission_vehicle_name(mission, verdict->vehicle));
        put_field(&writer, ", \"step\": ", verdict->step < 0 ? (double)NAN : verdict->step);
        put(&writer, ", \"message\": ");
        put_json_string(&writer, verdict->message);
    }
    put(&writer, "}");
    put_warnings(&writer, mission);
    put(&writer, "}\n");
    return pen_lift(&writer);
}
