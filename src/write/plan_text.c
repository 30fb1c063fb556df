/* A plan for people. */
#include "base/memory.h"
#include "base/position_text.h"
#include "view/kinds.h"
#include "view/objective.h"
#include "view/stops.h"
#include "view/times.h"
#include "view/totals.h"
#include "write/jobs.h"
#include "write/map_text.h"
#include "write/queue_text.h"
#include "write/route_text.h"
#include "write/summary.h"

#include <math.h>
#include <string.h>

enum { MOST_LEFT_OUT = 30 };

/* To two digits, but never 0 for a gap, nor 100 for a route that scores. */
static double gap_percent(const sortie_plan *plan) {
    double gap = fmax(100 * (1 - plan->score / plan->score_bound), 0.001), unit = pow(10, floor(log10(gap)) - 1);
    return fmin(round(gap / unit) * unit, plan->score > 0 ? 99 : 100);
}

static void put_figures(pen *writer, const sortie_mission *mission, const sortie_plan *plan, sought_time sought) {
    double now = sortie_mission_get(mission, SORTIE_NOW);
    if (sortie_mission_count(mission, SORTIE_PRIZE)) put_format(writer, "score %s in ", SHORT(plan->score));
    put_format(writer, "%s %s", sought.name, DURATION(mission, sought.value));
    if (now > 0) put_format(writer, ", ending at %s", READING(mission, now + plan->time));
    else if (strcmp(DURATION(mission, sought.value), DURATION(mission, plan->time)) != 0)
        put_format(writer, ", ending after %s", DURATION(mission, plan->time));
    put(writer, ".");
}

static void put_outcome(pen *writer, const sortie_mission *mission, const sortie_plan *plan) {
    put_figures(writer, mission, plan, sought_time_of(mission, plan));
}

static void put_gap(pen *writer, const sortie_mission *mission, const sortie_plan *plan) {
    sought_time sought = sought_time_of(mission, plan);
    short_number bound = format_duration(mission, shown_time_bound(mission, sought.bound));
    if (plan->score_bound > plan->score)
        put_format(writer, " No route scores over %s (gap %s%%).", SHORT(plan->score_bound), SHORT(gap_percent(plan)));
    else if (!strcmp(sought.name, "time"))
        put_format(writer, " No route scores more, and none that scores as much takes under %s.", bound.text);
    else
        put_format(writer, " No plan scores more, and none that scores as much has a %s under %s.", sought.name,
                   bound.text);
}

static void put_verdict(pen *writer, const sortie_mission *mission, const sortie_plan *plan,
                        const sortie_text_style *style) {
    static const char *const COLOURS[] = {"\33[1;32m", "\33[1;33m", "\33[1;31m", "\33[1;35m"};
    static const char *const WORDS[] = {"Optimal", "Best found", "Impossible (proved)", "Gave up"};
    bool is_given = plan->status == SORTIE_FEASIBLE && isnan(plan->score_bound); /* a round that was only timed */
    put_format(writer, "%s%s:%s ", style->colour ? COLOURS[plan->status] : "",
               is_given ? "As given" : WORDS[plan->status], style->colour ? "\33[0m" : "");
    if (plan->status == SORTIE_UNKNOWN) {
        put(writer, "stopped with neither a route nor a proof that there is none; allow more time.");
    } else if (plan->status == SORTIE_INFEASIBLE && style->format == SORTIE_FORMAT_HDU1072 &&
               plan->reason.kind == SORTIE_BLAME_BATTERY) {
        put_format(writer, "The timer runs out on every way to an exit; it would have to start from %s.",
                   SHORT(plan->reason.needs + 1));
    } else if (plan->status == SORTIE_INFEASIBLE) {
        put_printable(writer, plan->reason.message);
    } else {
        put_outcome(writer, mission, plan);
    }
    if (plan->status == SORTIE_FEASIBLE && !is_given) put_gap(writer, mission, plan);
    put(writer, "\n");
}

static void put_clash(pen *writer, const sortie_mission *mission, const sortie_reason *reason) {
    int count = reason->prize_count;
    if (count) put(writer, count == 1 ? "\nThis window cannot be kept:\n" : "\nThese windows clash:\n");
    for (int i = 0; i < count; i++) put_window_line(writer, mission, reason->prizes[i]);
}

static void put_concessions(pen *writer, const sortie_plan *fallback) {
    int count = fallback->dropped_count;
    if (count) put_format(writer, "It drops %d of the required prizes: ", count);
    for (int i = 0; i < count; i++) {
        put_printable(writer, fallback->dropped[i]);
        put(writer, i + 1 < count ? ", " : ".\n");
    }
    if (fallback->bent & SORTIE_BENT_RESERVE)
        put(writer, "It bends the reserve: neither a charger nor a goal can be reached without it.\n");
    if (fallback->bent & SORTIE_BENT_DEADLINE)
        put(writer, "It bends the deadline: no goal can be reached in time, so it goes straight there.\n");
}

static void end_list(pen *writer, int count) {
    if (count > MOST_LEFT_OUT) put_format(writer, " and %d more", count - MOST_LEFT_OUT);
    if (count) put(writer, ".\n");
}

static void put_left_out(pen *writer, const crew *team, const int *numbers) {
    const sortie_mission *mission = team->mission;
    int left_out = 0;
    for (int i = 0; i < sortie_mission_count(mission, SORTIE_PRIZE); i++) {
        if (numbers[i] || sortie_mission_is_done(mission, i) || ++left_out > MOST_LEFT_OUT) continue;
        put(writer, left_out == 1 ? "\nLeft out: " : ", ");
        put_printable(writer, sortie_mission_point(mission, SORTIE_PRIZE, i).name);
        put_format(writer, " (%s", SHORT(sortie_mission_point(mission, SORTIE_PRIZE, i).value));
        if (!is_anyone_skilled(team, SORTIE_PRIZE, i))
            put_skills(writer, "; no vehicle has ", mission, sortie_mission_needed_skills(mission, SORTIE_PRIZE, i));
        put_earlier(writer, "; after ", mission, i);
        put(writer, ")");
    }
    end_list(writer, left_out);
}

/* The doors or the refills that the route has no stop at. */
static void put_untouched(pen *writer, const crew_member *one, sortie_kind kind, const char *title) {
    int count = 0;
    for (int i = 0; i < sortie_mission_count(one->mission, kind); i++) {
        if (stops_at(one->plan, kind, i) || ++count > MOST_LEFT_OUT) continue;
        sortie_point point = sortie_mission_point(one->mission, kind, i);
        put(writer, count == 1 ? title : ", ");
        if (point.name) put_printable(writer, point.name), put(writer, " at ");
        put(writer, POSITION(sortie_mission_map(one->mission), point.at));
    }
    end_list(writer, count);
}

static void put_member(pen *writer, const crew_member *one, const int *numbers, sortie_format format) {
    put(writer, "\n");
    if (one->name) {
        put(writer, "Vehicle ");
        put_printable(writer, one->name);
        put(writer, is_idle(one->plan) ? " is idle.\n" : ": ");
        if (is_idle(one->plan)) return;
        put_figures(writer, one->mission, one->plan, (sought_time){"time", one->plan->time});
        put(writer, "\n");
    }
    put_route(writer, one->mission, one->plan, numbers, format);
}

static void put_fleet_energy(pen *writer, const crew *team) {
    double energy = 0;
    FOR_EACH_MEMBER (one, team) energy += watt_hours_of(one->mission, total_times(one->mission, one->plan).drain);
    if (team->count > 1 && energy > 0)
        put_format(writer, "\nTogether they use %s.\n", format_energy(energy, energy).text);
}

/* The map, the routes and what they leave out. `plan` has their totals. */
static void put_details(pen *writer, const crew *team, const sortie_plan *plan, const sortie_text_style *style) {
    if (team->ground->has_cells && (team->members->plan->path_length || !has_route(plan))) {
        put(writer, "\n");
        put_map_drawing(writer, team, style);
    }
    if (!team->stop_count) return;
    int *numbers = NEW(int, sortie_mission_count(team->mission, SORTIE_PRIZE));
    writer->failed |= !numbers;
    if (!numbers) return;
    number_prizes(team, numbers);
    FOR_EACH_MEMBER (one, team) put_member(writer, one, numbers, style->format);
    put_queues(writer, team);
    put_fleet_energy(writer, team);
    put_left_out(writer, team, numbers);
    put_untouched(writer, team->members, SORTIE_DOOR, "\nDoors left shut: ");
    if (has_refills(team->members->mission))
        put_untouched(writer, team->members, SORTIE_REFILL, "\nRefills not used: ");
    memory_free(numbers);
}

static void put_fallback(pen *writer, const sortie_mission *mission, const sortie_plan *fallback) {
    put(writer, fallback->status == SORTIE_OPTIMAL ? "\nFallback: " : "\nBest fallback found: ");
    put_outcome(writer, mission, fallback);
    put(writer, "\n");
}

bool sortie_write_plan_text(FILE *out, const sortie_mission *mission, const sortie_plan *plan,
                            const sortie_text_style *style) {
    if (!out || !has_map(mission) || !is_plan_of(mission, plan)) return false;
    sortie_text_style look = style ? *style : (sortie_text_style){0};
    const sortie_plan *shown = plan_or_fallback(plan);
    crew team;
    pen writer = {.out = out, .failed = !crew_gather(&team, mission, shown)};
    if (!writer.failed) {
        put_verdict(&writer, mission, plan, &look);
        put_mission_summary(&writer, &team, look.format);
        put_clash(&writer, mission, &plan->reason);
        if (plan->fallback) put_fallback(&writer, mission, plan->fallback);
        put_concessions(&writer, shown);
        put_details(&writer, &team, shown, &look);
    }
    crew_free(&team);
    return pen_lift(&writer);
}
