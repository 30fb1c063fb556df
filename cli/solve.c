#include "batch.h"
#include "commands.h"
#include "interrupt.h"
#include "picture/picture.h"
#include "progress.h"
#include "report.h"
#include "whole_file.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

typedef struct {
    const batch_item *item;
    const sortie_plan *plan;
} solved;

static bool is_terminal(int descriptor) {
    const char *kind = getenv("TERM");
    return isatty(descriptor) && !(kind && !strcmp(kind, "dumb"));
}

static bool write_text(const batch_item *item, const sortie_plan *plan) {
    struct winsize window = {0};
    const char *no_colour = getenv("NO_COLOR");
    ioctl(STDOUT_FILENO, TIOCGWINSZ, &window);
    sortie_text_style style = {is_terminal(STDOUT_FILENO) && !(no_colour && *no_colour), window.ws_col, item->format};
    if (!item->is_alone) fprintf(item->out, "%sCase %lld\n", item->number > 1 ? "\n" : "", item->number);
    return sortie_write_plan_text(item->out, item->mission, plan, &style);
}

static bool write_waypoints(FILE *out, const void *context) {
    const solved *done = context;
    bool is_csv = has_ending(done->item->asked->waypoints, ".csv");
    return (is_csv ? sortie_write_waypoints_csv : sortie_write_waypoints_yaml)(out, done->item->mission, done->plan);
}

static bool save_files(const batch_item *item, const sortie_plan *plan, sortie_error *error) {
    const request *asked = item->asked;
    if (asked->picture && !picture_save(asked->picture, item->mission, plan, error)) return false;
    if (!asked->waypoints) return true;
    if (plan->stop_count) return write_whole_file(asked->waypoints, write_waypoints, &(solved){item, plan}, error);
    complain("warning: there is no route, so %s is not written", asked->waypoints);
    return true;
}

static int solve(const batch_item *item, sortie_error *error) {
    static const int STATUSES[] = {EXIT_ROUTE, EXIT_ROUTE, EXIT_IMPOSSIBLE, EXIT_GAVE_UP};
    const request *asked = item->asked;
    if (asked->waypoints && !has_ending(asked->waypoints, ".csv") &&
        sortie_map_describe(sortie_mission_map(item->mission)).is_table) {
        *error = (sortie_error){.code = SORTIE_BAD_INPUT,
                                .message = "a table of times has no poses; write the waypoints as .csv"};
        return EXIT_BAD;
    }
    progress_line line = {.is_wanted = item->is_alone && is_terminal(STDERR_FILENO)};
    sortie_options options = item->options;
    options.time_limit -= fmin(item->reading_seconds, options.time_limit / 2);
    options.callback = progress_show;
    options.context = &line;
    if (asked->no_path && !asked->picture && !asked->waypoints) options.detail = SORTIE_DETAIL_STOPS;
    catch_interrupts();
    const sortie_plan *plan = sortie_solve(item->solver, item->mission, &options, error);
    progress_erase(&line);
    if (!plan) return EXIT_BAD;

    sortie_plan shown = *plan;
    if (asked->no_path) shown.path_length = 0;
    bool is_written = asked->json ? sortie_write_plan_json(item->out, item->mission, &shown) : write_text(item, &shown);
    return is_written && save_files(item, plan, error) ? STATUSES[plan->status] : EXIT_BAD;
}

static bool check_waypoints_path(const char *path) {
    if (has_ending(path, ".csv") || has_ending(path, ".yaml") || has_ending(path, ".yml")) return check_writable(path);
    return complain("--waypoints is '%s'; its name must end in .csv or .yaml", path);
}

static int run(const request *asked) {
    if ((asked->picture && !picture_check_path(asked->picture)) ||
        (asked->waypoints && !check_waypoints_path(asked->waypoints)))
        return EXIT_BAD;
    return batch_run(asked, asked->operands[0], solve, asked->picture || asked->waypoints);
}

const command SOLVE = {
    "solve",
    "FILE",
    "Plan each mission in a file",
    "FILE is a mission (YAML, JSON or .jsonl), a bare map with flags, a .scen or an .oplib; - is standard input.\n"
    "Ctrl-C prints the best plan so far. Exit status: 0 a route, 1 proved impossible, 2 bad input, 3 gave up.",
    1,
    1,
    TAKES(JSON) | TAKES(NO_PATH) | TAKES(PICTURE) | TAKES(WAYPOINTS) | TAKES(FORMAT) | TAKES(CASE) | TAKES(TIME_LIMIT) |
        TAKES(WORK_LIMIT) | TAKES(SEED) | TAKES(THREADS) | TAKES(KEYS),
    run};
