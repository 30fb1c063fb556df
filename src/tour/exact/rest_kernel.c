/* The recurrence of Bellman, Held and Karp (1962), backwards from the end. A set's whole row is one vector minimum for
 * each prize that could come next. Only lanes that could still meet the budget are passed on, so a set that no route
 * can use costs one load and no memory. */
#include "base/lanes.h"
#include "tour/exact/rest.h"

enum { LEAST_PRUNED = 12 }; /* with fewer prizes, the branches cost more than they save */

ALWAYS_INLINE void fill(rest_table *table, uint32_t first, uint32_t end, size_t vectors, bool prunes) {
    uint32_t *pending = table->pending, *slot = table->slot, *rows = table->rows, row_count = table->row_count;
    uint32_t start_lane = 1U << table->prizes;
    lanes too_late = lanes_of(table->budget + 1);
    for (uint32_t set = first; set < end; set++) {
        uint32_t ways = pending[set] | (prunes ? 0 : set), alive = 0;
        slot[set] = pending[set] = 0;
        if (prunes && !ways) continue;
        lanes best[REST_LANES / LANES];
        for (size_t v = 0; v < vectors; v++)
            best[v] = ways & REST_SEED ? ((const lanes *)table->finish)[v] : lanes_of(REST_FAR);
        for (ways &= ~REST_SEED; ways; ways &= ways - 1) {
            int next = __builtin_ctz(ways);
            uint32_t before = set ^ 1U << next;
            lanes after = lanes_of(rows[(prunes ? slot[before] : before + 1) * vectors * LANES + next]);
            for (size_t v = 0; v < vectors; v++)
                best[v] = lanes_min(best[v], after + ((const lanes *)table->step[next])[v]);
        }
        for (size_t v = 0; v < vectors; v++) {
            ((lanes *)rows)[row_count * vectors + v] = best[v];
            alive |= lanes_below(best[v] + ((const lanes *)table->head)[v], too_late) << v * LANES;
        }
        alive &= ~set;
        if (alive || !prunes) slot[set] = row_count++;
        for (alive &= start_lane - 1; prunes && alive; alive &= alive - 1)
            pending[set | (alive & -alive)] |= alive & -alive;
    }
    table->row_count = row_count;
}

void KERNEL(rest_fill)(rest_table *table, uint32_t first, uint32_t end) {
    if (table->width == LANES) fill(table, first, end, 1, false);
    else if (table->prizes < LEAST_PRUNED) fill(table, first, end, 2, false);
    else if (table->width == 2 * LANES) fill(table, first, end, 2, true);
    else fill(table, first, end, 3, true);
}
