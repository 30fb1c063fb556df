#include "commands.h"
#include "report.h"

static int run(const request *asked) {
    sortie_generator generator = asked->generating;
    sortie_error error;
    if (!request_judge(asked->operands[0], &generator.judge)) return EXIT_BAD;
    return sortie_generate(stdout, &generator, &error) ? EXIT_ROUTE : report_error(&error);
}

const command GENERATE = {
    "generate",
    "JUDGE",
    "Write seeded random input for a judge",
    "JUDGE is hdu1072, hdu1044 or hdu1180. The smallest cases come first, so the first on which your program\n"
    "differs from sortie judge is easy to follow by hand.",
    1,
    1,
    TAKES(SEED) | TAKES(CASES) | TAKES(SIZE) | TAKES(MIN_SIZE),
    run};
