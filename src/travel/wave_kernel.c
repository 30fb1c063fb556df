/* A set of cells is a word a row, so a step of breadth-first search is a few shifts. Row y lives in place y / depth of
 * vector y % depth. The rows above and below a vector are then simply the vectors before and after it, and only the
 * first and last need a shuffle. Sets only grow: they hold the cells that can be reached by a given time. */
#include "base/lanes.h"
#include "travel/wave.h"

enum { MAX_DEPTH = WAVE_SIDE / 4, TINY_DEPTH = 2 };

typedef union {
    words vector[MAX_DEPTH + 1]; /* the last is room for the row below */
    uint64_t row[WAVE_SIDE];
} board;

typedef struct {
    int depth;
    uint8_t slot[WAVE_SIDE]; /* of each row */
    board open;
} layout;

ALWAYS_INLINE int depth_of(const sortie_map *map) {
    return CLAMP((map->height + 3) / 4, 1, MAX_DEPTH);
}

ALWAYS_INLINE void clear(board *set, int depth) {
    for (int i = 0; i < depth; i++) set->vector[i] = (words){0};
}

ALWAYS_INLINE void lay_out(layout *plan, const sortie_map *map, int depth) {
    plan->depth = depth;
    for (int place = 0, y = 0; place < 4; place++)
        for (int i = 0; i < depth; i++, y++) {
            plan->slot[y] = (uint8_t)(4 * i + place);
            plan->open.row[4 * i + place] = y < map->height ? map->open.at[y] : 0;
        }
}

ALWAYS_INLINE void mark(board *set, const layout *plan, const mission_point *points, int count, int depth) {
    clear(set, depth);
    for (int i = 0; i < count; i++) set->row[plan->slot[points[i].y]] |= 1ULL << points[i].x;
}

ALWAYS_INLINE words sideways(words cells) {
    return cells << 1 | cells >> 1;
}

/* The cells above or below those of vector `i`. */
ALWAYS_INLINE words vertically(const board *set, int i, int depth) {
    return (i > 0 ? set->vector[i - 1] : words_up(set->vector[depth - 1])) |
           (i + 1 < depth ? set->vector[i + 1] : words_down(set->vector[0]));
}

/* One step, in place. Returns the cells that are new in any vector. */
ALWAYS_INLINE words grow(board *reached, const layout *plan) {
    int last = plan->depth - 1;
    words above = words_up(reached->vector[last]), here = reached->vector[0], grown = {0};
    reached->vector[last + 1] = words_down(here);
#pragma GCC unroll 4
    for (int i = 0; i <= last; i++) {
        words below = reached->vector[i + 1], next = (here | sideways(here) | above | below) & plan->open.vector[i];
        reached->vector[i] = next;
        grown |= next ^ here;
        above = here;
        here = below;
    }
    return grown;
}

enum { TARGETS_AT_ONCE = 256 };

/* On a chessboard a step changes colour, so it is enough to look for the targets after every second step.
 * `times` comes with 1 for each target of the other colour than `from`, else 0. */
static void time_targets(const layout *plan, unsigned from, const uint16_t *targets, int count, ticks limit,
                         ticks *times) {
    board reached;
    int rounds[TARGETS_AT_ONCE], round = 0;
    clear(&reached, plan->depth);
    reached.row[from / 64] = 1ULL << from % 64;
    for (int i = 0; i < count; i++) rounds[i] = 0;
    for (bool is_growing = true;; round++) {
        unsigned pending = 0;
        for (int i = 0; i < count; i++) {
            unsigned missing = ~reached.row[targets[i] / 64] >> targets[i] % 64 & 1;
            rounds[i] += (int)missing;
            pending |= missing;
        }
        if (!pending || !is_growing || 2 * (ticks)round >= limit) break;
        grow(&reached, plan);
        if (round % 8 == 7) is_growing = words_any(grow(&reached, plan));
        else grow(&reached, plan);
    }
    for (int i = 0; i < count; i++) {
        ticks time = 2 * (ticks)rounds[i] - times[i];
        times[i] = rounds[i] <= round && time <= limit ? time : NEVER;
    }
}

void KERNEL(wave_rows)(const sortie_map *map, const table_query *query, int first_row, int end_row) {
    layout plan;
    lay_out(&plan, map, depth_of(map));
    for (int first = first_row + 1; first < query->count; first += TARGETS_AT_ONCE) {
        uint16_t targets[TARGETS_AT_ONCE] = {0};
        uint8_t colours[TARGETS_AT_ONCE];
        int end = MIN(first + TARGETS_AT_ONCE, query->count);
        for (int i = first; i < end; i++) {
            int x = map_x(map, query->cells[i]), y = map_y(map, query->cells[i]);
            targets[i - first] = (uint16_t)(plan.slot[y] * 64 + x);
            colours[i - first] = (x + y) & 1;
        }
        for (int row = first_row; row < end_row && row + 1 < end; row++) {
            int x = map_x(map, query->cells[row]), y = map_y(map, query->cells[row]), next = MAX(row + 1, first);
            ticks *times = table_row(query, row);
            for (int i = next; i < end; i++) times[i] = (colours[i - first] + x + y) & 1;
            time_targets(&plan, plan.slot[y] * 64 + x, &targets[next - first], end - next, query->limit, times + next);
        }
    }
}

/* A step onto stairs and a step off them count as one. Stepping off backwards is harmless, as that cell is reached. */
ALWAYS_INLINE ticks dash_with_stairs(const sortie_map *map, const dash_query *job, int depth) {
    layout plan;
    board reached, goals, stairs[2], climbing;
    lay_out(&plan, map, depth);
    mark(&reached, &plan, job->start, 1, depth);
    mark(&goals, &plan, job->goals, job->goal_count, depth);
    clear(&stairs[0], depth);
    clear(&stairs[1], depth);
    for (const map_stairs *s = map->stairs.at; s && s < map->stairs.at + map->stairs.count; s++)
        stairs[s->upright].row[plan.slot[s->y]] |= 1ULL << s->x;

    words grown_before = ~(words){0};
    for (ticks time = 0; time <= job->budget; time++) {
        const board *level = &stairs[time & 1], *upright = &stairs[~time & 1];
        words met = {0}, grown = {0};
        for (int i = 0; i < depth; i++) {
            met |= reached.vector[i] & goals.vector[i];
            climbing.vector[i] = reached.vector[i] | (vertically(&reached, i, depth) & upright->vector[i]);
        }
        if (words_any(met)) return time;
        for (int i = 0; i < depth; i++) {
            words here = reached.vector[i], crossing = here | (sideways(here) & level->vector[i]);
            reached.vector[i] = (here | sideways(crossing) | vertically(&climbing, i, depth)) & plan.open.vector[i];
            grown |= reached.vector[i] ^ here;
        }
        if (!words_any(grown | grown_before)) break;
        grown_before = grown;
    }
    return NEVER;
}

/* left[k] holds the cells that can be reached with k steps or more left in the battery. */
ALWAYS_INLINE ticks dash_with_battery(const sortie_map *map, const dash_query *job, int depth) {
    layout plan;
    board goals, chargers, left[WAVE_RANGE + 1];
    int range = (int)job->range;
    lay_out(&plan, map, depth);
    mark(&goals, &plan, job->goals, job->goal_count, depth);
    mark(&chargers, &plan, job->chargers, job->charger_count, depth);
    mark(&left[0], &plan, job->start, 1, depth);
    for (int k = 1; k <= range; k++)
        for (int i = 0; i < depth; i++) left[k].vector[i] = k <= job->first_range ? left[0].vector[i] : (words){0};

    for (ticks time = 0, idle = 0; time <= job->budget && idle <= range; time++) {
        board lit;
        words met = {0}, newly_lit = {0};
        for (int i = 0; i < depth; i++) {
            met |= left[0].vector[i] & goals.vector[i];
            lit.vector[i] = left[0].vector[i] & chargers.vector[i];
            newly_lit |= lit.vector[i] & ~left[range].vector[i];
        }
        if (words_any(met)) return time;
        idle = words_any(newly_lit) ? 1 : idle + 1;
        for (int k = 1; k <= range; k++) {
            for (int i = 0; i < depth; i++) left[k].vector[i] |= lit.vector[i];
            for (int i = 0; i < depth; i++)
                left[k - 1].vector[i] |=
                    (sideways(left[k].vector[i]) | vertically(&left[k], i, depth)) & plan.open.vector[i];
        }
    }
    return NEVER;
}

ticks KERNEL(wave_dash)(const sortie_map *map, const dash_query *job) {
    int depth = depth_of(map);
    if (job->range == NEVER) return dash_with_stairs(map, job, depth);
    /* A constant depth lets the compiler unroll the loops away. */
    return depth <= TINY_DEPTH ? dash_with_battery(map, job, TINY_DEPTH) : dash_with_battery(map, job, depth);
}
