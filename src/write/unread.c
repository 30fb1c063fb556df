/* The answers for a mission whose reading was stopped by the time limit. */
#include "write/json.h"

bool sortie_write_unread_plan_json(FILE *out) {
    return out && fputs("{\"status\": \"unknown\"}\n", out) >= 0;
}

bool sortie_write_unread_report_json(FILE *out, const char *level) {
    if (!out) return false;
    pen nib = {.out = out};
    put(&nib, "{\"status\": \"unknown\", \"par\": null, \"unreachable\": [], \"trap\": null, "
              "\"unsettled\": [\"par\", \"unreachable\", \"trap\"], \"route\": null");
    if (level) put(&nib, ", \"level\": "), put_json_string(&nib, level);
    put(&nib, "}\n");
    return pen_lift(&nib);
}
