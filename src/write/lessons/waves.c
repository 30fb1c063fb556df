#include "write/lessons/waves.h"

/* Queues a visit, unless its cell was reached with as high a timer. Within a wave, only the highest is kept. */
static bool enter(wave_search *self, visit next) {
    int *latest = &self->latest[next.y * self->posed->width + next.x];
    if (*latest != NO_VISIT && *latest != next.parent) { /* a wait is always queued */
        visit *known = &self->visits.at[*latest];
        if (known->timer >= next.timer) return true;
        if (known->time == next.time) {
            known->timer = next.timer;
            known->parent = next.parent;
            return true;
        }
    }
    next.earlier = *latest;
    *latest = self->visits.count;
    if (posed_at(self->posed, next.x, next.y) == self->posed->symbols->goal) self->exit = *latest;
    return VEC_PUSH(self->visits, next);
}

static bool expand(wave_search *self, int index) {
    static const int WAYS[][2] = {{0, -1}, {-1, 0}, {1, 0}, {0, 1}};
    const posed_case *posed = self->posed;
    const visit from = self->visits.at[index];
    int timer = from.timer - self->has_timer;
    bool waits = false;
    for (int i = 0; i < COUNT_OF(WAYS) && timer > 0; i++) {
        int dx = WAYS[i][0], dy = WAYS[i][1];
        char beside = posed_at(posed, from.x + dx, from.y + dy);
        int cells = is_staircase(beside) ? 2 : 1, x = from.x + cells * dx, y = from.y + cells * dy;
        char there = posed_at(posed, x, y);
        if (there == posed->symbols->wall || is_staircase(there)) continue;
        bool is_upright = (beside == '|') == (from.time % 2 == 0);
        visit next = {x, y, from.time + 1, there == posed->symbols->chargers[0] ? FULL_TIMER : timer, index};
        if (is_staircase(beside) && is_upright != (dy != 0)) waits |= self->latest[y * posed->width + x] == NO_VISIT;
        else if (!enter(self, next)) return false;
    }
    return !waits || enter(self, (visit){from.x, from.y, from.time + 1, timer, index});
}

bool waves_run(wave_search *self, posed_case *posed, bool has_timer) {
    int cells = posed->width * posed->height;
    *self = (wave_search){posed, has_timer, .latest = TAKE(&posed->pool, int, cells), .exit = NO_VISIT};
    if (!self->latest) return false;
    for (int cell = 0; cell < cells; cell++) self->latest[cell] = NO_VISIT;
    visit start = {posed->start % posed->width, posed->start / posed->width, 0, FULL_TIMER, NO_VISIT};
    if (!enter(self, start)) return false;
    for (int i = 0; i < self->visits.count; i++) {
        if (self->exit != NO_VISIT && self->visits.at[i].time == self->visits.at[self->exit].time) break;
        if (!expand(self, i)) return false;
    }
    return true;
}
