#include "batch.h"
#include "commands.h"
#include "interrupt.h"
#include "outputs.h"
#include "progress.h"
#include "report.h"
#include "terminal.h"

#include <unistd.h>

static bool write_text(const batch_item *item, const sortie_plan *plan) {
    sortie_text_style style = terminal_style(item->format);
    if (!item->is_alone) fprintf(item->out, "%sCase %lld\n", item->number > 1 ? "\n" : "", item->number);
    return sortie_write_plan_text(item->out, item->mission, plan, &style);
}

/* One block, so that those of missions on other threads do not mix with it. */
static void report_efforts(const batch_item *item) {
    flockfile(stderr);
    if (!item->is_alone) fprintf(stderr, "Case %lld\n", item->number);
    if (sortie_solver_effort(item->solver, 0)) fputs("method      seconds  slices  routes  bounds  outcome\n", stderr);
    else fputs("No search method ran.\n", stderr);
    const sortie_effort *effort;
    for (int i = 0; (effort = sortie_solver_effort(item->solver, i)); i++)
        fprintf(stderr, "%-10s %8.3f %7d %7d %7d  %s\n", effort->method, effort->seconds, effort->slices,
                effort->routes, effort->bounds, effort->outcome);
    funlockfile(stderr);
}

static bool write_answer(const batch_item *item, const sortie_plan *plan) {
    return item->asked->json ? sortie_write_plan_json(item->out, item->mission, plan) : write_text(item, plan);
}

static bool needs_path(const request *asked) {
    return !asked->no_path || asked->picture || asked->waypoints;
}

/* The answer comes first, unless it is to lose the path that the files need. */
static bool write_all(const batch_item *item, const sortie_plan *plan, sortie_error *error) {
    const request *asked = item->asked;
    if (!asked->no_path || !needs_path(asked))
        return write_answer(item, plan) && outputs_save(asked, item->mission, plan, error);
    bool is_saved = outputs_save(asked, item->mission, plan, error);
    sortie_plan *without_path = sortie_plan_copy(plan, SORTIE_DETAIL_STOPS, error);
    bool is_written = without_path && write_answer(item, without_path);
    sortie_plan_destroy(without_path);
    return is_written && is_saved;
}

static bool follow_earlier_plan(const char *path, sortie_mission *mission, sortie_error *error) {
    sortie_plan *plan = sortie_round_load(path, error);
    bool follows = plan && sortie_plan_follow(plan, mission, report_warning, NULL, error);
    sortie_plan_destroy(plan);
    return follows;
}

static int solve(const batch_item *item, sortie_error *error) {
    static const int STATUSES[] = {[SORTIE_OPTIMAL] = EXIT_ROUTE,
                                   [SORTIE_FEASIBLE] = EXIT_ROUTE,
                                   [SORTIE_INFEASIBLE] = EXIT_IMPOSSIBLE,
                                   [SORTIE_UNKNOWN] = EXIT_GAVE_UP};
    const request *asked = item->asked;
    if (!outputs_suit(asked, item->mission, error)) return EXIT_BAD;
    if (asked->from && !follow_earlier_plan(asked->from, item->mission, error)) return EXIT_BAD;
    progress_line line = {.is_wanted = item->is_alone && is_terminal(STDERR_FILENO),
                          .objective = sortie_mission_rules(item->mission).objective};
    sortie_options options = item->options;
    options.callback = progress_show;
    options.context = &line;
    if (!needs_path(asked)) options.detail = SORTIE_DETAIL_STOPS;
    catch_interrupts();
    const sortie_plan *plan = sortie_solve(item->solver, item->mission, &options, error);
    progress_erase(&line);
    if (!plan) return EXIT_BAD;
    if (asked->verbose) report_efforts(item);
    return write_all(item, plan, error) ? STATUSES[plan->status] : EXIT_BAD;
}

static int run(const request *given) {
    request asked = *given;
    asked.catches_interrupts = true;
    return batch_run(&asked, asked.operands[0], solve, asked.picture || asked.waypoints || asked.from);
}

const command SOLVE = {
    "solve",
    "FILE",
    "Plan each mission in a file",
    "FILE is a mission (YAML, JSON or .jsonl), a bare map with flags, or a benchmark's file; - is standard input.\n"
    "Ctrl-C prints the best plan so far. Exit status: 0 a route, 1 proved impossible, 2 bad input, 3 gave up.",
    1,
    1,
    TAKES(JSON) | TAKES(NO_PATH) | TAKES(VERBOSE) | TAKES(PICTURE) | TAKES(WAYPOINTS) | TAKES(VIA) | TAKES(FROM) |
        TAKES(FORMAT) | TAKES(CASE) | TAKES(TIME_LIMIT) | TAKES(WORK_LIMIT) | TAKES(SEED) | TAKES(THREADS) |
        TAKES(KEYS),
    run};
