#include "exam/mistakes.h"

#include "base/numbers.h"

#include <assert.h>

enum { TIMER = NIGHTMARE_BATTERY + 1, FAR = 1 << 24, MOST_STATES = 20 * 20 * (TIMER + 1) };

#define YOURS "Your answers are those of a "

static const struct {
    sortie_format judge; /* SORTIE_FORMAT_AUTO for all */
    const char *words;
} MISTAKES[MISTAKE_COUNT] = {
    [SWAPPED_SIDES] = {SORTIE_FORMAT_AUTO, YOURS "program that swaps the width and the height."},
    [VISIT_ONCE] = {SORTIE_FORMAT_HDU1072, YOURS "search that never enters a cell twice."},
    [VISIT_TWICE] = {SORTIE_FORMAT_HDU1072, YOURS "search that enters a cell at most twice."},
    [LATE_AT_EXIT] = {SORTIE_FORMAT_HDU1072, YOURS "search that may reach the exit with the timer at 0."},
    [LATE_AT_RESET] = {SORTIE_FORMAT_HDU1072, YOURS "search that may use a reset with the timer at 0."},
    [LATE_AT_BOTH] = {SORTIE_FORMAT_HDU1072, YOURS "search that allows six steps on one timer, not five."},
    [SHORT_TIMER] = {SORTIE_FORMAT_HDU1072, YOURS "search that allows four steps on one timer, not five."},
    [NO_RESETS] = {SORTIE_FORMAT_HDU1072, YOURS "search in which a reset does nothing."},
    [LAST_ARRIVAL] = {SORTIE_FORMAT_HDU1072, YOURS "search that keeps its last arrival at the exit, not its first."},
    [EXIT_ENDS_ROUTE] = {SORTIE_FORMAT_HDU1044, YOURS "search that never crosses the exit to come back later."},
    [STRICT_LIMIT] = {SORTIE_FORMAT_HDU1044, YOURS "search that refuses a route of exactly the time limit."},
    [ZERO_IS_IMPOSSIBLE] = {SORTIE_FORMAT_HDU1044, YOURS "program that prints Impossible for a score of 0."},
    [FREE_JEWEL] = {SORTIE_FORMAT_HDU1044, YOURS "search in which a jewel that is walled off is at distance 0."},
    [NO_WALLS] = {SORTIE_FORMAT_HDU1044, YOURS "search that walks through walls."},
    [NO_WAITING] = {SORTIE_FORMAT_HDU1180, YOURS "search that never waits for stairs to turn."},
    [WRONG_PARITY] = {SORTIE_FORMAT_HDU1180, YOURS "search that takes the stairs' direction on arriving, not leaving."},
    [FIXED_STAIRS] = {SORTIE_FORMAT_HDU1180, YOURS "search in which stairs never turn."},
    [SLOW_STAIRS] = {SORTIE_FORMAT_HDU1180, YOURS "search in which crossing stairs takes two steps."},
    [WAIT_AND_CROSS] = {SORTIE_FORMAT_HDU1180, YOURS "search that queues a wait and a crossing as one step of 2."},
    [LANDS_ON_WALL] = {SORTIE_FORMAT_HDU1180, YOURS "search that does not look for a wall beyond the stairs."},
    [STAIRS_ONCE] = {SORTIE_FORMAT_HDU1180, YOURS "search that marks stairs as visited."},
};

bool mistake_applies(mistake fault, sortie_format judge) {
    return fault == SWAPPED_SIDES || MISTAKES[fault].judge == judge;
}

const char *mistake_words(mistake fault) {
    return MISTAKES[fault].words;
}

typedef struct {
    int cell, phase, time; /* the phase is the timer, or the parity, or 2 more than that while on stairs */
} state;

/* A breadth-first search, for 1072 and 1180. */
typedef struct {
    const puzzle *map;
    mistake fault;
    int directions[4], tail;
    state *queue;
    unsigned char phases_seen[PUZZLE_CELLS];
} search;

static void order_directions(int order, int *directions) {
    for (int i = 0; i < 4; i++) directions[i] = i;
    for (int i = 0; i < 3; order /= 4 - i, i++) SWAP(int, directions[i], directions[i + order % (4 - i)]);
}

static void enter(search *walk, state next) {
    unsigned char *seen = &walk->phases_seen[next.cell];
    int most_visits = walk->fault == VISIT_ONCE || walk->fault == WAIT_AND_CROSS ? 1
                      : walk->fault == VISIT_TWICE                               ? 2
                                                                                 : TIMER + 1;
    if (*seen >> next.phase & 1 || __builtin_popcount(*seen) >= most_visits) return;
    *seen |= 1 << next.phase;
    walk->queue[walk->tail++] = next;
}

static int full_timer(mistake fault) {
    return TIMER - (fault == SHORT_TIMER);
}

static void step_on_timer(search *walk, state from, int direction) {
    state next = {puzzle_step(walk->map, from.cell, direction), from.phase - 1, from.time + 1};
    if (next.cell < 0 || walk->map->cells[next.cell] == WALL) return;
    char cell = walk->map->cells[next.cell];
    bool may_be_late = (cell == EXIT && (walk->fault == LATE_AT_EXIT || walk->fault == LATE_AT_BOTH)) ||
                       (cell == RESET && (walk->fault == LATE_AT_RESET || walk->fault == LATE_AT_BOTH));
    if (!next.phase && !may_be_late) return;
    if (cell == RESET && walk->fault != NO_RESETS) next.phase = full_timer(walk->fault);
    enter(walk, next);
}

static void step_by_stairs(search *walk, state from, int direction) {
    const char *cells = walk->map->cells;
    int cell = puzzle_step(walk->map, from.cell, direction), time = from.time + 1;
    if (cell < 0 || cells[cell] == WALL) return;
    bool is_crossing = is_staircase(cells[cell]);
    if (is_crossing) {
        int stairs = cell, turns = walk->fault == FIXED_STAIRS ? 0 : from.time + (walk->fault == WRONG_PARITY);
        bool lies_along = ((cells[stairs] == '|') + turns) % 2 == direction % 2;
        if (!lies_along && walk->fault != WAIT_AND_CROSS) return;
        time += !lies_along;
        cell = puzzle_step(walk->map, stairs, direction);
        if (cell < 0 || (cells[cell] == WALL && walk->fault != LANDS_ON_WALL)) return;
        if (walk->fault == STAIRS_ONCE && walk->phases_seen[stairs]) return;
        walk->phases_seen[stairs] = 1;
    }
    enter(walk, (state){cell, time % 2 + (is_crossing && walk->fault == SLOW_STAIRS ? 2 : 0), time});
}

static int least_time(const puzzle *map, mistake fault, int order) {
    state queue[MOST_STATES];
    search walk = {map, fault, .queue = queue};
    bool has_timer = map->judge == SORTIE_FORMAT_HDU1072;
    int answer = -1;
    order_directions(order, walk.directions);
    enter(&walk, (state){puzzle_find(map, START), has_timer ? full_timer(fault) : 0, 0});
    for (int head = 0; head < walk.tail && (answer < 0 || fault == LAST_ARRIVAL); head++) {
        state at = queue[head];
        bool is_on_stairs = !has_timer && at.phase >= 2;
        if (!is_on_stairs && map->cells[at.cell] == EXIT) {
            answer = at.time;
            continue;
        }
        for (int i = 0; i < 4 && !is_on_stairs; i++)
            (has_timer ? step_on_timer : step_by_stairs)(&walk, at, walk.directions[i]);
        if (!has_timer && fault != NO_WAITING) enter(&walk, (state){at.cell, (at.time + 1) % 2, at.time + 1});
    }
    return answer;
}

/* Among the jewels, then the exit, then the start. */
typedef int distances[PROMISED_JEWELS + 2][PROMISED_JEWELS + 2];

static void measure(const puzzle *map, mistake fault, distances between) {
    int points[PROMISED_JEWELS + 2], steps[PUZZLE_CELLS], jewels = map->jewels;
    for (int i = 0; i < jewels + 2; i++) points[i] = puzzle_find(map, i < jewels ? 'A' + i : i > jewels ? START : EXIT);
    for (int i = 0; i < jewels + 2; i++) {
        puzzle_flood(map, points[i], fault == EXIT_ENDS_ROUTE ? EXIT : WALL, steps);
        for (int j = 0; j < jewels + 2; j++)
            between[i][j] = steps[points[j]] >= 0                       ? steps[points[j]]
                            : fault == FREE_JEWEL && MIN(i, j) < jewels ? 0
                                                                        : FAR;
    }
}

static int best_score(const puzzle *map, mistake fault) {
    distances between = {{0}};
    int soonest[1 << PROMISED_JEWELS][PROMISED_JEWELS], jewels = map->jewels,
                                                        limit = map->limit - (fault == STRICT_LIMIT);
    measure(map, fault, between);
    assert(jewels >= 0);
    int best = between[jewels + 1][jewels] <= limit && fault != ZERO_IS_IMPOSSIBLE ? 0 : -1;
    for (int set = 1; set < 1 << jewels; set++) {
        int score = 0, finish = FAR;
        for (int last = 0; last < jewels; last++) {
            if (!(set >> last & 1)) continue;
            int rest = set ^ 1 << last, time = rest ? FAR : between[jewels + 1][last];
            for (int i = 0; i < jewels; i++)
                if (rest >> i & 1) time = MIN(time, soonest[rest][i] + between[i][last]);
            soonest[set][last] = time;
            score += map->values[last];
            finish = MIN(finish, time + between[last][jewels]);
        }
        if (finish <= limit) best = MAX(best, score);
    }
    return best;
}

static int answer_of(const puzzle *map, mistake fault, int order) {
    return map->judge == SORTIE_FORMAT_HDU1044 ? best_score(map, fault) : least_time(map, fault, order);
}

int mistaken_answer(const puzzle *map, mistake fault, int order) {
    if (fault != SWAPPED_SIDES && fault != NO_WALLS) return answer_of(map, fault, order);
    puzzle misread = *map;
    if (fault == SWAPPED_SIDES) SWAP(int, misread.width, misread.height);
    for (int cell = 0; fault == NO_WALLS && cell < area_of(map); cell++)
        if (map->cells[cell] == WALL) misread.cells[cell] = FLOOR;
    return answer_of(&misread, NO_MISTAKE, order);
}

bool is_fair(const puzzle *map) {
    if (map->judge == SORTIE_FORMAT_HDU1044) return map->jewels >= 1 && map->limit >= 1;
    if (map->judge == SORTIE_FORMAT_HDU1072) return true;
    for (int cell = 0; cell < area_of(map); cell++)
        if (is_staircase(map->cells[cell]) && puzzle_touches_stairs(map, cell)) return false;
    return least_time(map, NO_MISTAKE, 0) >= 0;
}
