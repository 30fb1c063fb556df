#include "view/findings.h"

#include "view/times.h"

const char *soundness_word(const sortie_report *report) {
    static const char *const WORDS[] = {"Sound", "Flawed", "Gave up"};
    return WORDS[sortie_report_status(report)];
}

static int format_par(const sortie_mission *mission, const sortie_plan *par, char *line, size_t size) {
    if (par->status == SORTIE_OPTIMAL) return format_text(line, size, "par %s", DURATION(mission, par->time));
    if (par->status == SORTIE_FEASIBLE)
        return format_text(line, size, "par from %s to %s",
                           DURATION(mission, shown_time_bound(mission, par->time_bound)), DURATION(mission, par->time));
    return format_text(line, size, par->status == SORTIE_INFEASIBLE ? "cannot be finished" : "no route found");
}

findings_text format_findings(const sortie_mission *mission, const sortie_report *report) {
    findings_text findings;
    char *line = findings.text, *end = line + sizeof findings.text;
    const sortie_plan *trap = sortie_report_trap(report);
    unsigned unsettled = sortie_report_unsettled(report);
    int never;
    sortie_report_unreachable(report, &never);
    line += format_par(mission, sortie_report_par(report), line, end - line);
    if (never) line += format_text(line, end - line, "; %d prize%s can never be taken", never, never > 1 ? "s" : "");
    if (unsettled & SORTIE_FINDING_UNREACHABLE)
        line += format_text(line, end - line, never ? ", and perhaps more" : "; some prizes may be out of reach");
    if (unsettled & SORTIE_FINDING_TRAP) format_text(line, end - line, "; there may be a trap");
    else if (trap && trap->path_length == 1) format_text(line, end - line, "; the start is hopeless");
    else if (trap) format_text(line, end - line, "; a trap at time %s", DURATION(mission, trap->time));
    return findings;
}

bool is_never_taken(const sortie_report *report, int prize) {
    int count;
    const int *prizes = sortie_report_unreachable(report, &count);
    for (int i = 0; i < count; i++)
        if (prizes[i] == prize) return true;
    return false;
}
