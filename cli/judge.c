#include "batch.h"
#include "commands.h"

static int answer(const batch_item *item, sortie_error *error) {
    const sortie_plan *plan = sortie_solve(item->solver, item->mission, &item->options, error);
    return plan && sortie_write_judge_answer(item->out, item->format, item->number, plan) ? EXIT_ROUTE : EXIT_BAD;
}

static int run(const request *given) {
    request asked = *given;
    asked.solving.detail = SORTIE_DETAIL_TOTALS;
    return batch_run_judge(asked, answer, false);
}

const command JUDGE = {
    "judge",
    "JUDGE [FILE]",
    "Print exactly what a judge expects",
    "JUDGE is hdu1072, hdu1044 or hdu1180. Without FILE it reads standard input. The answers are always exact.\n"
    "To see the route of a case: sortie solve --format JUDGE FILE --case K",
    1,
    2,
    TAKES(THREADS),
    run};
