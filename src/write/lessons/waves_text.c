/* The lesson of HDU 1072 and 1180: the idea, the waves, and the best route or why there is none. */
#include "base/error.h"
#include "base/numbers.h"
#include "write/lessons/lessons.h"
#include "write/lessons/waves.h"

#include <stdlib.h>

enum { FIRST_WAVES = 10, LAST_WAVES = 4, MOST_IN_A_WAVE = 7, MOST_REMARKS = 8, MOST_RUNS = 36, RUNS_A_LINE = 9 };

static const char TIMER_IDEA[] =
    "Each step takes 1 off a timer of 6. Arriving with 0 is too late, and a reset (4) puts it back to 6.\n"
    "So a state is a cell and its timer. Search breadth first from the start (2) to the exit (3), and\n"
    "enter a cell again only with a higher timer than it has had: later and no higher is never better.\n";

static const char STAIRS_IDEA[] =
    "Stairs turn after every step: at even times they lie as drawn, and at odd times the other way.\n"
    "So a state is a cell and the parity of the time. Search breadth first from S to T. Stairs that lie\n"
    "along a step as it begins are crossed in that step. If they lie across it, queue a wait of 1.\n";

typedef struct {
    pen *writer;
    const posed_case *posed;
    wave_search search;
    const visit *visits;
    int last_wave;
    visit *route; /* by time, up to the last wave; NULL if there is none */
} lesson;

static const visit *first_visit(const lesson *self, int x, int y) {
    int index = self->search.latest[y * self->posed->width + x];
    if (index == NO_VISIT) return NULL;
    while (self->visits[index].earlier != NO_VISIT) index = self->visits[index].earlier;
    return &self->visits[index];
}

static void put_arrivals(const lesson *self, int y, int cell_width) {
    for (int x = 0; x < self->posed->width; x++) {
        const visit *first = y < 0 ? NULL : first_visit(self, x, y);
        char symbol = posed_at(self->posed, x, y);
        if (self->search.has_timer) symbol = symbol == self->posed->symbols->wall ? '*' : '.';
        if (y < 0 || first) put_format(self->writer, "%*d", cell_width, first ? first->time : x);
        else put_format(self->writer, "%*c", cell_width, symbol);
    }
}

/* The map, and beside or below it the wave that first reaches each cell. */
static void put_maps(const lesson *self) {
    const posed_case *posed = self->posed;
    int cell_width = self->last_wave < 100 ? 3 : 4;
    if (posed->height > MOST_DRAWN_ROWS || ROW_LABEL + posed->width * cell_width > LESSON_COLUMNS) {
        put_format(self->writer, "\nThe map of %d rows and %d columns is too large to draw.\n", posed->height,
                   posed->width);
        return;
    }
    int map_width = 2 * (ROW_LABEL + posed->width) + posed->width * cell_width > LESSON_COLUMNS - posed->width ? 0 : 2;
    put(self->writer, map_width ? "\nThe map, and the time at which the search first reaches each cell:\n\n"
                                : "\nThe time at which the search first reaches each cell:\n\n");
    for (int y = -1; y < posed->height; y++) {
        if (map_width) put_posed_row(self->writer, posed, y, map_width);
        if (y < 0) put_format(self->writer, "%*s", ROW_LABEL + map_width, "");
        else put_format(self->writer, "%*d ", ROW_LABEL + map_width - 1, y);
        put_arrivals(self, y, cell_width);
        put(self->writer, "\n");
    }
}

static void put_state(const lesson *self, const visit *one) {
    put_format(self->writer, "  [%d,%d]", one->x, one->y);
    if (self->search.has_timer) put_format(self->writer, "=%d", one->timer);
    if (one->earlier != NO_VISIT) put(self->writer, self->search.has_timer ? "!" : "w");
    if (posed_at(self->posed, one->x, one->y) == self->posed->symbols->goal) put(self->writer, " exit");
}

/* A long wave keeps the state that the best route has. */
static void put_wave(const lesson *self, const visit *wave, int count) {
    put_format(self->writer, "  %4d%s", wave->time, self->search.has_timer ? "" : wave->time % 2 ? " odd " : " even");
    const visit *used = self->route ? &self->route[wave->time] : NULL;
    int others = MOST_IN_A_WAVE - (used != NULL);
    for (const visit *one = wave; one < wave + count; one++)
        if ((used && one->x == used->x && one->y == used->y) || others-- > 0) put_state(self, one);
    if (others < 0) put_format(self->writer, "  and %d more", -others);
    put(self->writer, "\n");
}

static void put_waves(const lesson *self) {
    put_format(self->writer, "\nWave by wave, each one step after the last. A cell is [column,row]%s:\n\n",
               self->search.has_timer ? "=timer; ! is entered again" : "; w is a wait there");
    int left_out = self->last_wave + 1 - FIRST_WAVES - LAST_WAVES;
    for (int first = 0, end = 0; first < self->search.visits.count; first = end) {
        int time = self->visits[first].time;
        while (end < self->search.visits.count && self->visits[end].time == time) end++;
        if (left_out < 2 || time < FIRST_WAVES || time >= FIRST_WAVES + left_out)
            put_wave(self, &self->visits[first], end - first);
        else if (time == FIRST_WAVES) put_format(self->writer, "        (%d more waves)\n", left_out);
    }
}

/* Of the step that ends at that time. */
static const char *move_name(const lesson *self, int time) {
    int dx = self->route[time].x - self->route[time - 1].x, dy = self->route[time].y - self->route[time - 1].y;
    return dx ? (dx > 0 ? "right" : "left") : dy ? (dy > 0 ? "down" : "up") : "wait";
}

static void put_moves(const lesson *self) {
    for (int time = 1, runs = 0; time <= self->last_wave; runs++) {
        put(self->writer, !runs ? "  " : runs % RUNS_A_LINE ? ", " : ",\n  ");
        if (runs == MOST_RUNS) {
            put_format(self->writer, "and %d more", self->last_wave + 1 - time);
            break;
        }
        int first = time++;
        while (time <= self->last_wave && move_name(self, time)[0] == move_name(self, first)[0]) time++;
        put_format(self->writer, "%s %d", move_name(self, first), time - first);
    }
    put(self->writer, "\n");
}

typedef enum { PLAIN_STEP, RESET, CROSSING, WAIT, LATE_ENTRY, STEP_KINDS } step_kind;

static step_kind kind_of_step(const lesson *self, int time) {
    const visit *to = &self->route[time], *from = to - 1;
    if (visit_is_wait(to)) return WAIT;
    if (to->earlier != NO_VISIT) return LATE_ENTRY;
    if (abs(to->x - from->x) + abs(to->y - from->y) == 2) return CROSSING;
    return posed_at(self->posed, to->x, to->y) == self->posed->symbols->chargers[0] ? RESET : PLAIN_STEP;
}

/* The earlier timer cannot have lasted for what follows, or the route would not be a shortest one. */
static void put_late_entry(const lesson *self, int time) {
    const visit *now = &self->route[time], *before = &self->visits[now->earlier];
    int next = time + 1;
    while (next < self->last_wave && kind_of_step(self, next) != RESET) next++;
    bool is_again = false;
    for (const visit *past = self->route; past < now; past++) is_again |= past->x == now->x && past->y == now->y;
    put_format(self->writer,
               "enters [%d,%d]%s with the timer at %d. The search was there at time %d, but with %d,\n"
               "        which runs out on the %d step%s to the %s.\n",
               now->x, now->y, is_again ? " again," : "", now->timer, before->time, before->timer, next - time,
               next - time == 1 ? "" : "s", next == self->last_wave ? "exit" : "next reset");
}

static void put_remark(const lesson *self, int time, step_kind kind) {
    const visit *to = &self->route[time], *from = to - 1;
    put_format(self->writer, "  %4d  ", time);
    if (kind == LATE_ENTRY) put_late_entry(self, time);
    if (kind == RESET)
        put_format(self->writer, "reaches the reset at [%d,%d] with the timer at %d, which goes back to %d.\n", to->x,
                   to->y, from->timer - 1, FULL_TIMER);
    if (kind == CROSSING)
        put_format(self->writer, "has crossed the stairs at [%d,%d], which lay along its way at time %d.\n",
                   (from->x + to->x) / 2, (from->y + to->y) / 2, from->time);
    if (kind == WAIT)
        put_format(self->writer, "has waited at [%d,%d], since at time %d the stairs at [%d,%d] lay across its way.\n",
                   to->x, to->y, from->time, (to->x + to[1].x) / 2, (to->y + to[1].y) / 2);
}

/* If not all remarks fit, those on waits and late entries come before the rest. */
static void put_route(const lesson *self) {
    put(self->writer,
        "\nThe first wave to hold the exit gives the least time. Going back from it gives the steps:\n\n");
    put_moves(self);
    int counts[STEP_KINDS] = {0}, shown = 0;
    for (int time = 1; time <= self->last_wave; time++) counts[kind_of_step(self, time)]++;
    int remarks = self->last_wave - counts[PLAIN_STEP], subtle = counts[WAIT] + counts[LATE_ENTRY];
    int room = MOST_REMARKS - subtle;
    if (remarks) put(self->writer, "\n  time  the route\n");
    for (int time = 1; time <= self->last_wave && shown < MOST_REMARKS; time++) {
        step_kind kind = kind_of_step(self, time);
        if (kind == PLAIN_STEP || (kind < WAIT && room-- <= 0)) continue;
        put_remark(self, time, kind);
        shown++;
    }
    if (shown < remarks) put_format(self->writer, "        (and %d more like these)\n", remarks - shown);
    if (subtle && self->search.has_timer)
        put(self->writer, "\nA search that marks a cell as visited, whatever its timer, misses this route.\n");
    else if (subtle) put(self->writer, "\nA search that never waits misses this route.\n");
    else put_format(self->writer, "\nThis route %s.\n", self->search.has_timer ? "needs no cell twice" : "never waits");
}

static void put_failure(const lesson *self, const wave_search *untimed) {
    put_format(self->writer, "\nWave %d is empty, so the search ends. ", self->last_wave + 1);
    if (!sortie_mission_count(self->posed->mission, SORTIE_GOAL)) put(self->writer, "The map has no exit.\n");
    else if (!self->search.has_timer) put(self->writer, "No walk, wait or crossing leads to the exit.\n");
    else if (untimed->exit == NO_VISIT) put(self->writer, "Walls shut the exit off, whatever the timer.\n");
    else
        put_format(self->writer,
                   "The exit is %d steps away, but the timer is too short:\n"
                   "it is more than %d steps from the start, and from every reset that can be reached.\n",
                   untimed->visits.at[untimed->exit].time, FULL_TIMER - 1);
}

static bool trace_route(lesson *self, arena *pool) {
    self->visits = self->search.visits.at;
    self->last_wave = VEC_LAST(self->search.visits).time;
    if (self->search.exit == NO_VISIT) return true;
    if (!(self->route = TAKE(pool, visit, self->last_wave + 1))) return false;
    for (int i = self->search.exit; i != NO_VISIT; i = self->visits[i].parent)
        self->route[self->visits[i].time] = self->visits[i];
    return true;
}

bool teach_waves(pen *writer, posed_case *posed, const sortie_plan *plan, sortie_error *error) {
    bool has_timer = posed->judge == SORTIE_FORMAT_HDU1072;
    lesson self = {writer, posed};
    wave_search untimed = {.exit = NO_VISIT};
    bool is_ready = (waves_run(&self.search, posed, has_timer) && trace_route(&self, &posed->pool) &&
                     (self.route || !has_timer || waves_run(&untimed, posed, false))) ||
                    FAIL_MEMORY(error);
    int answer = self.route ? self.last_wave : -1;
    is_ready = is_ready && (answer == (has_route(plan) ? plan->time : -1) || posed_refuse(posed, error));
    if (is_ready) {
        put(writer, has_timer ? TIMER_IDEA : STAIRS_IDEA);
        put_maps(&self);
        put_waves(&self);
        if (self.route) put_route(&self);
        else put_failure(&self, &untimed);
        put_format(writer, "\nAnswer: %d\n", answer);
    }
    VEC_FREE(self.search.visits);
    VEC_FREE(untimed.visits);
    return is_ready;
}
