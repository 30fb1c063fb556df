#include "solve/reasons.h"

#include "base/calendar.h"
#include "base/format.h"
#include "base/position_text.h"
#include "problem/order.h"
#include "solve/gates.h"
#include <string.h>

#define APPEND(text, size, ...) format_text((text) + strlen(text), (size)-strlen(text), __VA_ARGS__)
#define SAY(what, ...) APPEND((what)->text, sizeof(what)->text, __VA_ARGS__)

enum { MOST_NAMED = 6 }; /* in a list */

static void name_point(failing *what, const compiled_mission *compiled, const char *kind, const mission_point *point) {
    const char *name = mission_name(compiled->team.vehicles, point);
    sortie_position at = map_position(compiled->team.vehicles->map, point->cell);
    SAY(what, "reach %s%s%.200s", kind, name ? " " : "", name ? name : "");
    if (compiled->has_paths) SAY(what, " at %s", POSITION(compiled->team.vehicles->map, at));
}

static bool is_dead_end(const tour_problem *problem, int node) {
    return tour_has(problem, TRAIT_DIRECTED) && !tour_has(problem, TRAIT_BATTERY | TRAIT_FLEET) &&
           problem->vehicle.budget == NEVER && tour_least_leg(problem, tour_start(problem), node) < NEVER &&
           tour_least_leg(problem, node, tour_end(problem)) == NEVER;
}

failing reason_failing(const sortie_mission *mission, const compiled_mission *compiled, const tour_board *board) {
    const sortie_mission *first = compiled->team.vehicles;
    const point_list *goals = &first->points[SORTIE_GOAL];
    const char *stranded = sortie_mission_vehicle_name(mission, board->stranded);
    int prize = compiled_prize(compiled, board->culprit), required = mission_count_required(mission);
    failing what = {.is_only_part = board->culprit >= 0 &&
                                    required > (prize >= 0 && first->points[SORTIE_PRIZE].at[prize].required)};
    const mission_point *lost = prize >= 0 ? &first->points[SORTIE_PRIZE].at[prize] : NULL;
    if (lost) name_point(&what, compiled, lost->required ? "required prize" : "prize", lost);
    else if (board->culprit < 0 && required) SAY(&what, "take all the required prizes");
    else if (stranded) SAY(&what, "bring vehicle %.200s to its goal", stranded);
    else if (compiled->team.count > 1) SAY(&what, "bring every vehicle to its goal");
    else if (mission_end(first) != SORTIE_END_AT_GOAL) SAY(&what, "set out");
    else if (goals->count == 1) name_point(&what, compiled, "the goal", goals->at);
    else SAY(&what, goals->count ? "reach any goal" : "reach a goal, as there is none");
    if (lost && !lost->required) SAY(&what, " (which a required prize must come after)");
    if (lost && is_dead_end(board->problem, board->culprit)) SAY(&what, " and get on from there to the end");
    return what;
}

typedef struct {
    char text[2 * sizeof(short_number) + 3];
} limit_text;

/* The number to paste back and, for a deadline on the clock of the day, that time, in whole seconds by `rounded`. */
static limit_text show_limit(const sortie_mission *mission, sortie_blame kind, double limit,
                             double (*rounded)(double)) {
    bool is_time_of_day = kind == SORTIE_BLAME_DEADLINE && mission->extra[SORTIE_TIME_STYLE] == SORTIE_TIME_OF_DAY;
    limit_text shown;
    format_text(shown.text, sizeof shown.text, is_time_of_day ? "%s (%s)" : "%s", SHORT(limit),
                (is_dated(limit) ? format_date(rounded(limit)) : format_hours(rounded(limit), 2)).text);
    return shown;
}

static const char *what_to_keep(const sortie_mission *mission, sortie_blame kind) {
    if (kind == SORTIE_BLAME_DEADLINE) return "";
    if (mission_end_charge(mission) > mission->rules.reserve) return " and keep the end_charge";
    return mission->rules.reserve > 0 ? " and keep the reserve" : "";
}

static void tell_margin(char *message, const sortie_mission *mission) {
    double margin = mission->extra[SORTIE_TIME_MARGIN];
    if (margin > 0) APPEND(message, REASON_SIZE, " That allows for the margin of %s.", SHORT(margin));
}

void reason_tell_need(char *message, mission_fleet team, const failing *what, need limit) {
    static const char *const LIMITS[][2] = {[SORTIE_BLAME_BATTERY] = {"battery", "batteries"},
                                            [SORTIE_BLAME_CHARGE] = {"starting charge", "starting charges"},
                                            [SORTIE_BLAME_DEADLINE] = {"deadline", "deadlines"}};
    const sortie_mission *first = team.vehicles;
    bool is_deadline = limit.kind == SORTIE_BLAME_DEADLINE;
    double given = is_deadline                          ? first->rules.deadline
                   : limit.kind == SORTIE_BLAME_BATTERY ? first->rules.battery
                                                        : mission_charge(first);
    if (team.count > 1)
        format_text(message, REASON_SIZE, "The %s are too %s to %s; with one for all the vehicles, ",
                    LIMITS[limit.kind][1], is_deadline ? "short" : "low", what->text);
    else
        format_text(message, REASON_SIZE, "A %s of %s is too %s to %s%s; ", LIMITS[limit.kind][0],
                    show_limit(first, limit.kind, given, floor).text, is_deadline ? "short" : "low", what->text,
                    what_to_keep(first, limit.kind));
    if (isinf(limit.enough)) APPEND(message, REASON_SIZE, "no larger one was found to work.");
    else if (limit.at_least >= limit.enough)
        APPEND(message, REASON_SIZE, "%s takes %sat least %s.",
               what->is_only_part ? "with all the required prizes, the route" : "it",
               is_deadline && team.now > 0 ? "until " : "", show_limit(first, limit.kind, limit.enough, ceil).text);
    else
        APPEND(message, REASON_SIZE, "%s is enough, and the least that works is no lower than %s.",
               show_limit(first, limit.kind, limit.enough, ceil).text,
               show_limit(first, limit.kind, limit.at_least, floor).text);
    if (is_deadline) tell_margin(message, first);
}

/* Appends the name at that index of a list in prose, which is cut short if it is long. */
static void list_name(char *message, const char *name, int index, int count) {
    if (index < MOST_NAMED)
        APPEND(message, REASON_SIZE, "%s %.60s", index == 0 ? "" : index + 1 == count ? " and" : ",", name);
    if (index == MOST_NAMED) APPEND(message, REASON_SIZE, " and %d more", count - MOST_NAMED);
}

/* Appends what a prize must come after, if anything is left of that. */
static void tell_order(char *message, const sortie_mission *mission, const mission_point *prize) {
    const mission_point *prizes = mission->points[SORTIE_PRIZE].at;
    const char *names[SORTIE_MAX_AFTER];
    int count = 0;
    for (int i = 0; i < prize->after.count; i++) {
        int earlier = mission_earlier(mission, prize, i);
        if (earlier == SORTIE_MISPLACED) names[count++] = "a prize that is not on walkable floor";
        else if (!prizes[earlier].is_done) names[count++] = mission_name(mission, &prizes[earlier]);
    }
    if (count) APPEND(message, REASON_SIZE, " Prize %.60s must come after", mission_name(mission, prize));
    for (int i = 0; i < count; i++) list_name(message, names[i], i, count);
    if (count) APPEND(message, REASON_SIZE, "%s.", mission->fleet.count > 1 ? ", on the same route" : "");
}

void reason_tell_clash(char *message, const sortie_mission *mission, const int *prizes, int count, bool is_least) {
    format_text(message, REASON_SIZE, "No route keeps the window%s of", count == 1 ? "" : "s");
    for (int i = 0; i < count; i++)
        list_name(message, mission_name(mission, &mission->points[SORTIE_PRIZE].at[prizes[i]]), i, count);
    APPEND(message, REASON_SIZE, "%s, even with no deadline. %s", count ? "" : " the prizes on the way",
           !is_least   ? "Fewer of them may clash; give it more time to tell."
           : count > 1 ? "Were those the only windows, lifting any one would do."
                       : "Widen it, or start earlier.");
    for (int i = 0; is_least && i < MIN(count, MOST_NAMED); i++)
        tell_order(message, mission, &mission->points[SORTIE_PRIZE].at[prizes[i]]);
    tell_margin(message, mission);
}

/* Returns whether no vehicle has them all. */
static bool tell_skills(char *message, mission_fleet team, sortie_skills needed, const char *who_needs) {
    for (int i = 0; i < team.count; i++)
        if (!(needed & ~team.vehicles[i].skills)) return false;
    int count = __builtin_popcountll(needed);
    APPEND(message, REASON_SIZE, " %s the skill%s", who_needs, count > 1 ? "s" : "");
    for (int i = 0; needed; needed &= needed - 1)
        list_name(message, sortie_mission_skill(team.vehicles, __builtin_ctzll(needed)), i++, count);
    APPEND(message, REASON_SIZE, ", which no %svehicle has.", count > 1 && team.count > 1 ? "one " : "");
    return true;
}

/* Those of a prize, and of all the required ones that `after` puts on its route. */
static sortie_skills skills_with_kin(const tour_problem *problem, int node) {
    int group[SORTIE_MAX_POINTS] = {node};
    served_set is_listed;
    sortie_skills needed = 0;
    order_begin(problem, &is_listed);
    order_serve(problem, &is_listed, node);
    for (int i = 0, count = 1; i < count; needed |= problem->needs[group[i++]])
        for (direction way = OUTWARD; way <= INWARD; way++)
            FOR_EACH_KIN (other, problem, group[i], way)
                if (problem->required[*other] && !order_has_served(&is_listed, *other))
                    order_serve(problem, &is_listed, group[count++] = *other);
    return needed;
}

static void blame_job(char *message, const sortie_mission *mission, const compiled_mission *compiled, int node) {
    const mission_point *prize = &mission->points[SORTIE_PRIZE].at[compiled->prize_of[node]];
    if (tell_skills(message, compiled->team, prize->skills, "It needs") || !tour_has(&compiled->problem, TRAIT_ORDER))
        return;
    tell_order(message, mission, prize);
    tell_skills(message, compiled->team, skills_with_kin(&compiled->problem, node),
                "The prizes that `after` puts on its route need");
}

void reason_tell_unreachable(char *message, const sortie_mission *mission, const compiled_mission *compiled,
                             const failing *what, int culprit) {
    format_text(message, REASON_SIZE, "There is no way to %s, even with endless battery and time.", what->text);
    size_t told = strlen(message);
    if (compiled_prize(compiled, culprit) >= 0) blame_job(message, mission, compiled, culprit);
    if (compiled->has_shortcuts && !message[told])
        APPEND(message, REASON_SIZE,
               " A route on a table goes directly from stop to stop, and takes a prize once; `pass_through: true` lets "
               "it cross places.");
    gates_blame(compiled, culprit, message, REASON_SIZE);
}

void reason_tell_slots(char *message, const failing *what) {
    format_text(
        message, REASON_SIZE,
        "The chargers have too few slots to %s. There is a route with `slots: any`, on which no vehicle queues.",
        what->text);
}

void reason_tell_misplaced(char *message, const sortie_mission *mission) {
    int count = mission->misplaced.count;
    format_text(message, REASON_SIZE, "There is no way to reach required prize%s", count > 1 ? "s" : "");
    for (int i = 0; i < count; i++) list_name(message, mission->names.at + mission->misplaced.at[i], i, count);
    APPEND(message, REASON_SIZE, ", which %s not on walkable floor.", count > 1 ? "are" : "is");
}

void reason_tell_open(char *message, const failing *what, const char *known) {
    format_text(message, REASON_SIZE,
                "There is no route%s. Within the limits, there is no way to %s. The search stopped before it could "
                "tell more; give it more time.",
                known, what->text);
}
