/* Each place keeps the shortest times along the links to its near neighbours. Any other leg goes by way of a hub near
 * one of its ends, and the times between each hub and every place are kept. So memory is linear in the places. */
#include "travel/estimate/hubs.h"

enum { MOST_HUBS = 256, LAST_PLACES = 64, SLOTS = 128 };

/* A small hash table. */
typedef struct {
    int places[SLOTS]; /* -1 where empty */
    ticks times[SLOTS];
} near_times;

/* All by direction, as seen from the place or the hub. */
typedef struct {
    leg_source source;
    int places, hubs;
    near_times *near[2];
    ticks *hub_times[2]; /* hubs * places */
    int *nearest_hub[2];
} hub_legs;

static int slot_of(const near_times *table, int place) {
    unsigned slot = (unsigned)place * 2654435761U >> 25;
    while (table->places[slot] != place && table->places[slot] >= 0) slot = (slot + 1) % SLOTS;
    return (int)slot;
}

static ticks by_hub(const hub_legs *self, int hub, int from, int to) {
    size_t row = (size_t)hub * self->places;
    return self->hub_times[INWARD][row + from] + self->hub_times[OUTWARD][row + to];
}

static ticks find_time(const leg_source *source, int from, int to) {
    const hub_legs *self = (const hub_legs *)source;
    for (direction way = OUTWARD; way <= INWARD; way++) {
        const near_times *table = &self->near[way][way == OUTWARD ? from : to];
        int slot = slot_of(table, way == OUTWARD ? to : from);
        if (table->places[slot] >= 0) return table->times[slot];
    }
    ticks early = by_hub(self, self->nearest_hub[OUTWARD][from], from, to);
    ticks late = by_hub(self, self->nearest_hub[INWARD][to], from, to);
    return MIN(MIN(early, late), NEVER);
}

static bool find_near(hub_legs *self, link_search *search, direction way, int *near, meter *account) {
    for (int place = 0; place < self->places; place++, near += NEAR_PLACES) {
        near_times *table = &self->near[way][place];
        if (!link_search_run(search, place, 1 + NEAR_PLACES, -1, account)) return false;
        memset(table->places, -1, sizeof table->places);
        for (int i = 0; i < search->settled_count; i++) {
            int other = search->settled[i], slot = slot_of(table, other);
            table->places[slot] = other;
            table->times[slot] = search->time[other];
            self->source.longest = MAX(self->source.longest, search->time[other]);
        }
        for (int i = 0; i < NEAR_PLACES; i++) near[i] = i + 1 < search->settled_count ? search->settled[i + 1] : place;
    }
    return true;
}

/* The last places are a mission's start, goals and chargers, which many legs touch. */
static int hub_place(const hub_legs *self, int hub) {
    return hub < LAST_PLACES ? self->places - 1 - hub
                             : (int)((int64_t)(hub - LAST_PLACES) * self->places / (self->hubs - LAST_PLACES));
}

static bool measure_hubs(hub_legs *self, link_search *search, direction way, meter *account) {
    int *nearest = self->nearest_hub[!way];
    for (int hub = 0; hub < self->hubs; hub++) {
        if (!link_search_run(search, hub_place(self, hub), self->places, -1, account)) return false;
        ticks *times =
            memcpy(self->hub_times[way] + (size_t)hub * self->places, search->time, self->places * sizeof *times);
        for (int place = 0; place < self->places; place++)
            if (!hub || times[place] < self->hub_times[way][(size_t)nearest[place] * self->places + place])
                nearest[place] = hub;
        self->source.longest = MAX(self->source.longest, 2 * times[search->settled[search->settled_count - 1]]);
    }
    return true;
}

const leg_source *hubs_build(const point_links *links, int places, arena *pool, meter *account) {
    bool is_directed = links->is_directed;
    hub_legs *self = TAKE(pool, hub_legs, 1);
    link_search search = {0};
    bool going = !pool->failed || meter_out_of_memory(account);
    if (going) *self = (hub_legs){{find_time}, places, MIN(places, MOST_HUBS)};
    for (direction way = OUTWARD; going && way <= (is_directed ? INWARD : OUTWARD); way++) {
        int *near = TAKE(pool, int, (size_t)places *NEAR_PLACES);
        self->source.near[way] = self->source.near[INWARD] = near;
        self->near[way] = self->near[INWARD] = TAKE(pool, near_times, places);
        self->hub_times[way] = self->hub_times[INWARD] = TAKE(pool, ticks, (size_t)self->hubs * places);
        self->nearest_hub[!way] = self->nearest_hub[OUTWARD] = TAKE(pool, int, places);
        going = !link_search_open(&search, links, places, way, pool)
                    ? meter_out_of_memory(account)
                    : find_near(self, &search, way, near, account) && measure_hubs(self, &search, way, account);
    }
    VEC_FREE(search.queue);
    return going ? &self->source : NULL;
}
