#include "batch.h"
#include "commands.h"
#include "interrupt.h"
#include "outputs.h"
#include "progress.h"
#include "report.h"
#include "terminal.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

static bool write_report(const batch_item *item, const sortie_report *report) {
    const request *asked = item->asked;
    if (asked->json) return sortie_write_report_json(item->out, item->mission, report, asked->map);
    sortie_text_style style = terminal_style(item->format);
    style.is_brief = !item->is_alone || asked->has_more_maps;
    if (!item->is_alone) fprintf(item->out, "Case %lld: ", item->number);
    return sortie_write_report_text(item->out, item->mission, report, asked->map, &style);
}

static int audit(const batch_item *item, sortie_error *error) {
    static const int STATUSES[] = {
        [SORTIE_SOUND] = EXIT_ROUTE, [SORTIE_FLAWED] = EXIT_IMPOSSIBLE, [SORTIE_UNSETTLED] = EXIT_GAVE_UP};
    sortie_options options = item->options;
    options.detail = SORTIE_DETAIL_PATH;
    options.callback = progress_show;
    options.context = &(progress_line){.is_wanted = false};
    catch_interrupts();
    sortie_report *report = sortie_audit(item->solver, item->mission, &options, error);
    if (!report && item->asked->map) snprintf(error->file, sizeof error->file, "%s", item->asked->map);
    bool is_told =
        report && write_report(item, report) && outputs_save_report(item->asked, item->mission, report, error);
    int status = is_told ? STATUSES[sortie_report_status(report)] : EXIT_BAD;
    sortie_report_destroy(report);
    return status;
}

static bool write_unread(const batch_item *item) {
    return sortie_write_unread_report_json(item->out, item->asked->map);
}

static int audit_file(const request *asked) {
    return batch_run_with(asked, asked->operands[0], audit, write_unread, asked->picture != NULL);
}

/* Each is given as --map would give it. */
static int audit_maps(request asked) {
    int count = asked.reading.setting_count++, status = EXIT_ROUTE;
    sortie_setting *settings = calloc(count + 1, sizeof *settings);
    int maps = 0;
    while (asked.operands[maps + 1]) maps++;
    if (!settings || (maps > 1 && !(asked.maps = sortie_map_set_create(asked.operands + 1, maps))))
        return free(settings), complain("out of memory"), EXIT_BAD;
    asked.reading.settings = memcpy(settings, asked.reading.settings, count * sizeof *settings);
    const char *const *map = asked.operands + 1;
    for (; *map && !was_interrupted() && fflush(stdout) == 0; map++) {
        settings[count] = (sortie_setting){"map", asked.map = *map};
        status = worse_status(status, audit_file(&asked));
    }
    free(settings);
    sortie_map_set_destroy(asked.maps);
    return *map ? worse_status(status, EXIT_GAVE_UP) : status;
}

static bool suits_many_maps(const request *asked) {
    if (asked->picture) return complain("--picture draws one level; give one MAP");
    return strcmp(asked->operands[0], "-") != 0 ||
           complain("standard input can be read for only one MAP; put the rules in a file");
}

static int run(const request *given) {
    request asked = *given;
    asked.catches_interrupts = true;
    if (!asked.operands[1]) return audit_file(&asked);
    asked.has_more_maps = asked.operands[2] != NULL;
    return !asked.has_more_maps || suits_many_maps(&asked) ? audit_maps(asked) : EXIT_BAD;
}

const command AUDIT = {
    "audit",
    "FILE [MAP...]",
    "Find a level's par, what can never be taken, and how to get stuck",
    "It checks each level in FILE, or each MAP under the rules in FILE, and says why one is flawed.\n"
    "A long proof of the par is cut short, which leaves its bounds, unless a limit is given.\n"
    "Exit status: 0 all are sound, 1 one is flawed, 2 bad input, 3 a limit ended a search.",
    1,
    INT_MAX,
    TAKES(JSON) | TAKES(PICTURE) | TAKES(FORMAT) | TAKES(CASE) | TAKES(TIME_LIMIT) | TAKES(WORK_LIMIT) | TAKES(SEED) |
        TAKES(THREADS) | TAKES(KEYS),
    run};
