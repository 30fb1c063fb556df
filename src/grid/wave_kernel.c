/* A set of cells is a word a row, so a step of breadth-first search is a few shifts. Row y lives in place y / depth of
 * vector y % depth. The rows above and below a vector are then simply the vectors before and after it, and only the
 * first and last need a shuffle. Sets only grow: they hold the cells that can be reached by a given time. */
#include "base/lanes.h"
#include "grid/wave.h"

enum { MAX_DEPTH = WAVE_SIDE / 4, TINY_DEPTH = 2 };

typedef union {
    words vector[MAX_DEPTH];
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

/* Grows `reached` until it meets `wanted`, stops growing, or the time is `limit`. False unless it met. */
ALWAYS_INLINE bool grow_until(board *reached, const layout *plan, const board *wanted, ticks *time, ticks limit) {
    int last = plan->depth - 1;
    while (*time < limit) {
        words above = words_up(reached->vector[last]), here = reached->vector[0], bottom = words_down(here);
        words met = {0}, grown = {0};
        for (int i = 0; i <= last; i++) {
            words below = i < last ? reached->vector[i + 1] : bottom;
            words next = (here | sideways(here) | above | below) & plan->open.vector[i];
            reached->vector[i] = next;
            met |= next & wanted->vector[i];
            grown |= next ^ here;
            above = here;
            here = below;
        }
        ++*time;
        if (words_any(met)) return true;
        if (!words_any(grown)) break;
    }
    return false;
}

void KERNEL(wave_rows)(const sortie_map *map, const table_query *query, int first_row, int end_row) {
    layout plan;
    lay_out(&plan, map, depth_of(map));
    uint16_t first_place[WAVE_SIDE * WAVE_SIDE / 16]; /* of the first cells, so that usual queries divide once */
    int cached = MIN(query->count, COUNT_OF(first_place));
#define PLACE_OF(i) (plan.slot[map_y(map, query->cells[i])] * 64 + map_x(map, query->cells[i]))
#define PLACE(i) ((unsigned)((i) < cached ? first_place[i] : PLACE_OF(i)))
    for (int i = first_row; i < cached; i++) first_place[i] = (uint16_t)PLACE_OF(i);

    for (int row = first_row; row < end_row; row++) {
        board reached, wanted;
        ticks *times = table_row(query, row), time = 0;
        clear(&reached, plan.depth);
        reached.row[PLACE(row) / 64] = 1ULL << PLACE(row) % 64;
        for (int i = row + 1; i < query->count; i++) times[i] = NEVER;
        uint64_t pending;
        do {
            pending = 0;
            clear(&wanted, plan.depth);
            for (int i = row + 1; i < query->count; i++) {
                unsigned place = PLACE(i);
                uint64_t missing = ~reached.row[place / 64] & 1ULL << place % 64;
                times[i] = MIN(times[i], missing ? NEVER : time);
                wanted.row[place / 64] |= missing;
                pending |= missing;
            }
        } while (pending && grow_until(&reached, &plan, &wanted, &time, query->limit));
    }
}

/* A step onto stairs and a step off them count as one. Stepping off backwards is harmless, as that cell is reached. */
ALWAYS_INLINE ticks errand_with_stairs(const sortie_map *map, const errand *job, int depth) {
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
ALWAYS_INLINE ticks errand_with_battery(const sortie_map *map, const errand *job, int depth) {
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

ticks KERNEL(wave_errand)(const sortie_map *map, const errand *job) {
    int depth = depth_of(map);
    if (job->range == NEVER) return errand_with_stairs(map, job, depth);
    /* A constant depth lets the compiler unroll the loops away. */
    return depth <= TINY_DEPTH ? errand_with_battery(map, job, TINY_DEPTH) : errand_with_battery(map, job, depth);
}
