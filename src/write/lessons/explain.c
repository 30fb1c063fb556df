/* Solves a judge's case as any mission, and hands it to its lesson. */
#include "base/error.h"
#include "write/lessons/lessons.h"

#include <math.h>

static bool teach(pen *writer, posed_case *posed, sortie_error *error) {
    sortie_options options = sortie_default_options();
    options.time_limit = INFINITY;
    sortie_solver *planner = sortie_solver_create(), *surveyor = sortie_solver_create(); /* each keeps one answer */
    const sortie_plan *plan = NULL;
    bool is_taught = ((planner && surveyor) || FAIL_MEMORY(error)) &&
                     (plan = sortie_solve(planner, posed->mission, &options, error));
    if (is_taught && posed->judge == SORTIE_FORMAT_HDU1044) {
        const sortie_table *table = sortie_tabulate(surveyor, posed->mission, &options, error);
        is_taught = table && teach_jewels(writer, posed, plan, table, error);
    } else if (is_taught) {
        is_taught = teach_waves(writer, posed, plan, error);
    }
    sortie_solver_destroy(planner);
    sortie_solver_destroy(surveyor);
    return is_taught;
}

bool sortie_explain(FILE *out, sortie_format judge, const sortie_mission *mission, sortie_error *error) {
    if (!GIVEN(out, error)) return false;
    pen writer = {out};
    posed_case posed;
    bool is_written = posed_open(&posed, judge, mission, error) && teach(&writer, &posed, error) &&
                      (pen_lift(&writer) || FAIL(error, "cannot write the explanation"));
    posed_close(&posed);
    return is_written;
}
