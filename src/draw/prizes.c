/* What became of each prize. */
#include "base/error.h"
#include "base/memory.h"
#include "draw/scene.h"
#include "view/stops.h"
#include "view/times.h"

static prize_look look_of(const scene *view, int prize) {
    if (sortie_mission_is_done(view->mission, prize)) return (prize_look){.kind = MARK_DONE};
    mark untaken = view->team->stop_count && !view->team->report ? MARK_SKIPPED : MARK_PRIZE;
    return (prize_look){.kind = view->prizes.numbers[prize] ? MARK_STOP : untaken,
                        .is_ringed = sortie_mission_point(view->mission, SORTIE_PRIZE, prize).required,
                        .has_window = has_window(view->mission, prize)};
}

static void tint_stops(prize_marks *prizes, const painted_route *route) {
    for (int i = 0; i < route->plan->stop_count; i++) {
        const sortie_stop *stop = &route->plan->stops[i];
        if (stop_number(stop, prizes->numbers)) prizes->looks[stop->point].tint = route->tint;
    }
}

bool prizes_mark(scene *view, sortie_error *error) {
    prize_marks *prizes = &view->prizes;
    prizes->count = sortie_mission_count(view->mission, SORTIE_PRIZE);
    prizes->looks = NEW(prize_look, prizes->count + 1);
    prizes->numbers = NEW(int, prizes->count + 1);
    if (!prizes->looks || !prizes->numbers) return FAIL_MEMORY(error);
    number_prizes(view->team, prizes->numbers);
    for (int i = 0; i < prizes->count; i++) {
        prize_look look = prizes->looks[i] = look_of(view, i);
        prizes->marked[look.kind]++;
        prizes->ringed += look.is_ringed;
        prizes->windows += look.has_window;
    }
    FOR_EACH_ROUTE (route, view) tint_stops(prizes, route);
    prizes->are_all_required = prizes->ringed == prizes->count - prizes->marked[MARK_DONE];
    for (prize_look *look = prizes->looks; prizes->are_all_required && look < prizes->looks + prizes->count; look++)
        if (look->is_ringed && look->kind != MARK_SKIPPED) look->is_ringed = false, prizes->ringed--;
    prizes->clashing = view->answer ? view->answer->reason.prize_count : 0;
    for (int i = 0; i < prizes->clashing; i++) prizes->looks[view->answer->reason.prizes[i]].clashes = true;
    return true;
}
