#include "audit/report.h"

#include "audit/obstacles.h"
#include "solve/plans.h"

enum { ALL_FINDINGS = SORTIE_FINDING_PAR | SORTIE_FINDING_UNREACHABLE | SORTIE_FINDING_TRAP };

/* At the end of the path so far. */
static bool add_stop(sortie_report *report, sortie_kind kind, int point) {
    double time = report->trap.time;
    return VEC_PUSH(report->trap_stops,
                    (sortie_stop){kind, point, .at = VEC_LAST(report->trap_path), .step = report->trap_path.count - 1,
                                  .arrive = time, .depart = time, .battery = INFINITY});
}

/* For the door and the keys on a place, unless they have been `met`. */
static bool add_stops(sortie_report *report, const audited_level *level, int place, mark_word *met) {
    int door = level->door_on[place];
    if (door >= 0 && !marks_have(met, locks_mark(&level->locks, door))) {
        marks_add(met, locks_mark(&level->locks, door));
        if (!add_stop(report, SORTIE_DOOR, door)) return false;
    }
    FOR_EACH_ITEM (mark, level->marks_on, place) {
        if (!marks_have(level->keys, *mark) || marks_have(met, *mark)) continue;
        marks_add(met, *mark);
        if (!add_stop(report, SORTIE_PRIZE, level->prize_of[*mark])) return false;
    }
    return true;
}

bool report_set_trap(sortie_report *report, audited_level *level, const timed_walk *walk) {
    const sortie_map *map = level->mission->map;
    mark_word *met = regions_new_marks(level);
    if (!met) return false;
    report->trap = NO_PLAN;
    report->trap.status = SORTIE_OPTIMAL;
    for (int i = 0; i < walk->count; i++) {
        int place = walk->at[i].to, cell = floor_cell(&level->floor, place);
        report->trap.time = report->trap.time_bound = (double)walk->at[i].time / level->floor.network.per_time;
        if (!VEC_PUSH(report->trap_path, map_position(map, cell)) || (i == 0 && !add_stop(report, SORTIE_START, 0)) ||
            !add_stops(report, level, place, met))
            return false;
    }
    if (!add_stop(report, SORTIE_WAIT, -1)) return false;
    report->trap.stops = report->trap_stops.at;
    report->trap.stop_count = report->trap_stops.count;
    report->trap.path = report->trap_path.at;
    report->trap.path_length = report->trap_path.count;
    return true;
}

void sortie_report_destroy(sortie_report *report) {
    if (!report) return;
    sortie_plan_destroy(report->par);
    VEC_FREE(report->unreachable);
    VEC_FREE(report->obstacles);
    VEC_FREE(report->trap_stops);
    VEC_FREE(report->trap_path);
    memory_free(report);
}

sortie_soundness sortie_report_status(const sortie_report *report) {
    if (sortie_report_unsettled(report)) return SORTIE_UNSETTLED;
    bool has_flaw = sortie_report_par(report)->status == SORTIE_INFEASIBLE || report->unreachable.count ||
                    sortie_report_trap(report);
    return has_flaw ? SORTIE_FLAWED : SORTIE_SOUND;
}

unsigned sortie_report_unsettled(const sortie_report *report) {
    return report ? report->unsettled : ALL_FINDINGS;
}

const sortie_plan *sortie_report_par(const sortie_report *report) {
    return report && report->par ? report->par : &NO_PLAN;
}

const int *sortie_report_unreachable(const sortie_report *report, int *count) {
    if (count) *count = report ? report->unreachable.count : 0;
    return report ? report->unreachable.at : NULL;
}

const sortie_plan *sortie_report_trap(const sortie_report *report) {
    return report && report->trap.path_length ? &report->trap : NULL;
}

sortie_why sortie_report_why(const sortie_report *report) {
    return sortie_report_trap(report) ? report->why : (sortie_why){NO_CAUSE, .lost = -1, .obstacle = NO_CAUSE};
}

sortie_cause sortie_report_obstacle(const sortie_report *report, int index) {
    return report && index >= 0 && index < report->obstacles.count ? report->obstacles.at[index] : NO_CAUSE;
}
