#include "batch.h"
#include "commands.h"

static int extract(const batch_item *item, sortie_error *error) {
    return sortie_write_judge_case(item->out, item->format, item->mission, error) ? EXIT_ROUTE : EXIT_BAD;
}

static int run(const request *asked) {
    return batch_run_judge(*asked, extract, true);
}

const command EXTRACT = {
    "extract",
    "JUDGE [FILE]",
    "Print one case of a judge's input as an input of its own",
    "JUDGE is hdu1072, hdu1044 or hdu1180. Without FILE it reads standard input. Pick the case with --case.",
    1,
    2,
    TAKES(CASE),
    run};
