/* Where a route can get to, and from where it can finish: one search from the start, and one back from the ends. */
#include "base/error.h"
#include "model/mission.h"

#include <string.h>

void reach_begin(reach_search *search, uint8_t mark) {
    const point_list *points =
        mark == SORTIE_GETS_BACK ? mission_ends(search->mission) : &search->mission->points[SORTIE_START];
    search->mark = mark;
    for (int i = 0; i < points->count; i++) reach_visit(search, points->at[i].cell);
}

static void report(const reach_search *self, uint8_t *reach) {
    static const int RANKS[] = {
        [SORTIE_GETS_BACK] = 1, [SORTIE_GETS_THERE] = 2, [SORTIE_GETS_THERE | SORTIE_GETS_BACK] = 3};
    const sortie_map *map = self->mission->map;
    uint8_t everywhere = mission_end(self->mission) == SORTIE_END_ANYWHERE ? SORTIE_GETS_BACK : 0;
    for (int y = 0; y < map->height; y++)
        for (int x = 0; x < map->width; x++) {
            uint8_t marks = self->marks[map_place(map, x, y)] | everywhere;
            if (marks & STOOD_ON) marks |= SORTIE_GETS_THERE;
            marks = map_is_floor(map, x, y) ? marks & (SORTIE_GETS_THERE | SORTIE_GETS_BACK) : 0;
            if (RANKS[marks] > RANKS[*reach]) *reach = marks;
            reach++;
        }
}

bool sortie_mission_reach(const sortie_mission *mission, uint8_t *reach, sortie_error *error) {
    if (!GIVEN(reach, error)) return false;
    if (!mission_validate_places(mission, error)) return false;
    const sortie_map *map = mission->map;
    int places = map->costs.count;
    reach_search self = {NULL, NEW(uint8_t, places), NEW(int, places)};
    bool has_room = self.marks && self.pending;
    memset(reach, 0, (size_t)map->width * map->height);
    for (int vehicle = 0; has_room && vehicle < mission_vehicles(mission); vehicle++) {
        sortie_mission seen = mission_of_vehicle(mission, vehicle);
        self.mission = &seen;
        if (vehicle) memset(self.marks, 0, places);
        has_room = map->kind->mark_reach(&self);
        if (has_room) report(&self, reach);
    }
    memory_free(self.marks);
    memory_free(self.pending);
    return has_room || FAIL_MEMORY(error);
}
