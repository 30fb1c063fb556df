#include "write/queue_text.h"

#include "base/position_text.h"
#include "view/docks.h"
#include "view/times.h"

/* The vehicle that is the last to leave the charger during the wait, or NULL. */
static const crew_member *one_ahead(const crew *team, const sortie_stop *wait) {
    static const double ROUNDING = 1e-6; /* of the wait's length */
    const crew_member *ahead = NULL;
    double left = wait->arrive, latest = wait->depart + ROUNDING * (wait->depart - wait->arrive);
    FOR_EACH_MEMBER (one, team)
        for (int i = 0; i < one->plan->stop_count; i++) {
            const sortie_stop *stop = &one->plan->stops[i];
            if (holds_a_slot(stop) && is_same_position(stop->at, wait->at) && stop->depart > left &&
                stop->depart <= latest)
                ahead = one, left = stop->depart;
        }
    return ahead;
}

static void put_queue(pen *writer, const crew *team, const crew_member *one, const sortie_stop *wait) {
    const crew_member *ahead = one_ahead(team, wait);
    put(writer, "  Vehicle ");
    put_printable(writer, one->name);
    put_format(writer, " waits %s for ", DURATION(one->mission, wait->depart - wait->arrive));
    if (wait[1].name) put_printable(writer, wait[1].name);
    else if (team->ground->has_cells)
        put_format(writer, "the charger at %s", POSITION(sortie_mission_map(team->mission), wait->at));
    else put(writer, "the charger");
    put_format(writer, " from %s", READING(one->mission, wait->arrive));
    if (ahead) put(writer, ", behind vehicle "), put_printable(writer, ahead->name);
    put(writer, ".\n");
}

void put_queues(pen *writer, const crew *team) {
    int count = 0;
    FOR_EACH_MEMBER (one, team)
        for (int i = 0; team->is_fleet && i < one->plan->stop_count; i++) {
            if (!is_queueing(one->mission, one->plan, &one->plan->stops[i])) continue;
            if (!count++) put(writer, "\nQueues:\n");
            put_queue(writer, team, one, &one->plan->stops[i]);
        }
}
