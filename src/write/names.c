/* The words that files have for the values of public enums. */
#include "base/memory.h"
#include "view/kinds.h"

#include <sortie/io.h>

const char *sortie_kind_name(sortie_kind kind) {
    return (unsigned)kind < COUNT_OF(KINDS_OF_STOP) ? point_kind_name(kind) : NULL;
}

const char *sortie_objective_name(sortie_objective objective) {
    static const char *const NAMES[] = {[SORTIE_SCORE_THEN_TIME] = "score-then-time",
                                        [SORTIE_SCORE_ONLY] = "score",
                                        [SORTIE_SCORE_THEN_TOTAL] = "score-then-total",
                                        [SORTIE_SCORE_THEN_TRAVEL] = "score-then-travel"};
    return (unsigned)objective < COUNT_OF(NAMES) ? NAMES[objective] : NULL;
}
