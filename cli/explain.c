#include "batch.h"
#include "commands.h"

static int explain(const batch_item *item, sortie_error *error) {
    fprintf(item->out, "Case %lld.\n", item->number);
    return sortie_explain(item->out, item->format, item->mission, error) ? EXIT_ROUTE : EXIT_BAD;
}

static int run(const request *given) {
    request asked = *given;
    if (!asked.only_case) asked.only_case = 1;
    return batch_run_judge(asked, explain, true);
}

const command EXPLAIN = {
    "explain",
    "JUDGE [FILE]",
    "Work one case of a judge through, step by step",
    "JUDGE is hdu1072, hdu1044 or hdu1180. Without FILE it reads standard input. It takes the first case, unless\n"
    "--case names another.",
    1,
    2,
    TAKES(CASE),
    run};
