/* What a mission was understood to be, for people. */
#include "base/position_text.h"
#include "view/times.h"
#include "view/ways.h"
#include "write/census.h"
#include "write/charger_list.h"
#include "write/jobs.h"
#include "write/summary.h"

static void put_extent(pen *writer, sortie_floor floor) {
    sortie_frame frame = floor.frame;
    put_format(writer, "%s m x %s m, from [%s, %s], yaw %s", SHORT(floor.width * frame.resolution),
               SHORT(floor.height * frame.resolution), SHORT(frame.origin.x), SHORT(frame.origin.y), SHORT(frame.yaw));
}

static void put_floor(pen *writer, const census *count, int index) {
    sortie_floor floor = sortie_map_floor(count->map, index);
    put(writer, "  floor     ");
    put_printable(writer, floor.name);
    put_format(writer, ": %d x %d cells, %d walkable", floor.width, floor.height, count->walkable[index]);
    if (count->size.has_frame) put(writer, "; "), put_extent(writer, floor);
    put(writer, "\n");
}

static void put_cells(pen *writer, const census *count) {
    const cell_counts *cells = &count->cells;
    for (int i = 0; i < count->size.floors; i++) put_floor(writer, count, i);
    if (count->size.has_frame && !count->size.floors)
        put(writer, "  size      "), put_extent(writer, sortie_map_floor(count->map, 0)), put(writer, "\n");
    put_format(writer, "  free      %d\n  occupied  %d\n  unknown   %d\n", free_cells(count), cells->occupied,
               cells->unknown);
    if (cells->stairs) put_format(writer, "  stairs    %d\n", cells->stairs);
    if (cells->keepout) put_format(writer, "  keep-out  %d\n", cells->keepout);
    if (cells->margin) put_format(writer, "  margin    %d, kept clear for the radius\n", cells->margin);
    put_format(writer, "  walkable  %d\n", cells->walkable);
    if (cells->one_way) put_format(writer, "  one-way   %d\n", cells->one_way);
    if (cells->slow) put_format(writer, "  slow      %d\n", cells->slow);
    if (count->size.costs_on_entry) put(writer, "  costs     on entry\n");
    if (sortie_map_zone_count(count->map)) put_format(writer, "  zones     %d\n", sortie_map_zone_count(count->map));
    if (wrap_of(count->map)) put_format(writer, "  wrap      %s\n", wrap_of(count->map));
    if (sortie_map_link_count(count->map)) put_format(writer, "  links     %d\n", sortie_map_link_count(count->map));
}

static void put_label(pen *writer, const crew_point *point, const char *owner) {
    put(writer, "  ");
    put_printable(writer, point_label(point->mission, point->kind, point->index, &(label_room){0}));
    if (owner) put(writer, " of vehicle "), put_printable(writer, owner);
    if (ground_of(point->mission)->has_cells)
        put_format(writer, " at %s", POSITION(sortie_mission_map(point->mission), point_of(point).at));
}

/* Lists the points whose reach, of the bits in `mask`, is `wanted`. Returns how many there are. */
static int put_points_if(pen *writer, const census *count, int mask, int wanted, const char *title) {
    int listed = 0;
    FOR_EACH_POINT (point, &count->team) {
        if ((reach_of(count, point) & mask) != wanted) continue;
        if (!listed++) put_format(writer, "\n%s:\n", title);
        put_label(writer, point, owner_of(count, point));
        put(writer, "\n");
    }
    return listed;
}

static void put_reach(pen *writer, const census *count) {
    const crew *team = &count->team;
    if (!put_points_if(writer, count, SORTIE_GETS_THERE, 0,
                       team->is_fleet ? "Out of reach of every vehicle" : "Out of reach of the start"))
        put_format(writer, "\nEvery point has a way to it from %s start%s.\n",
                   team->is_fleet ? "some vehicle's" : "the", team->keys.count ? ", with every door open" : "");
    int stranded = 0;
    FOR_EACH_MEMBER (one, team) {
        if (one->can_finish) continue;
        put(writer, stranded++ ? "No way leads from the start" : "\nNo way leads from the start");
        if (one->name) put(writer, " of vehicle "), put_printable(writer, one->name);
        put(writer, " to where the route may end.\n");
    }
    if (stranded < team->count)
        put_points_if(writer, count, SORTIE_GETS_THERE | SORTIE_GETS_BACK, SORTIE_GETS_THERE,
                      "In reach, but with no way back to where the route may end");
}

static void put_terms(pen *writer, const census *count, const crew_point *point) {
    put_charger_text(writer, &count->team, point->index);
}

static void put_door(pen *writer, const census *count, const crew_point *point) {
    sortie_door door = sortie_mission_door(count->mission, point->index);
    int keys = key_of(&count->team, point)->prizes;
    if (door.cell_count > 1) put_format(writer, ", of %d cells", door.cell_count);
    put_format(writer, ": %s; the level has %d%s\n", terms_of(door).text, keys,
               keys < door.count ? ", so it stays shut" : "");
}

static void put_refill(pen *writer, const census *count, const crew_point *point) {
    double adds = sortie_mission_refill_adds(count->mission, point->index);
    if (isinf(adds)) put(writer, ": fills the battery\n");
    else put_format(writer, ": adds %s\n", DURATION(count->mission, adds));
}

static void put_each(pen *writer, const census *count, sortie_kind kind, const char *title,
                     void (*put_rest)(pen *, const census *, const crew_point *)) {
    FOR_EACH_POINT (point, &count->team) {
        if (point->kind != kind) continue;
        if (!point->index) put_format(writer, "\n%s:\n", title);
        put_label(writer, point, NULL);
        put_rest(writer, count, point);
    }
}

static void put_census(pen *writer, const census *count) {
    put_mission_summary(writer, &count->team, SORTIE_FORMAT_AUTO);
    put(writer, "\n");
    if (count->team.ground->has_cells) put_cells(writer, count);
    put_format(writer, "  regions   %d", count->regions);
    if (count->reach && count->regions > 1)
        put_format(writer, "; the %sstart's has %d cells", count->team.count > 1 ? "first " : "",
                   count->start_region_cells);
    put(writer, "\n");
    sortie_objective objective = sortie_mission_rules(count->mission).objective;
    if (objective != SORTIE_SCORE_THEN_TIME) put_format(writer, "  objective %s\n", sortie_objective_name(objective));
    put_jobs_text(writer, &count->team);
    if (chargers_need_list(&count->team)) put_each(writer, count, SORTIE_CHARGER, "Chargers", put_terms);
    put_each(writer, count, SORTIE_DOOR, "Doors", put_door);
    put_each(writer, count, SORTIE_REFILL, "Refills", put_refill);
    if (sortie_mission_count(count->mission, SORTIE_REFILL) && !has_refills(count->team.members->mission))
        put(writer, "\nThe refills are ignored, as the battery is endless.\n");
    if (count->reach) put_reach(writer, count);
}

bool sortie_write_inspection_text(FILE *out, const sortie_mission *mission) {
    return census_write(out, mission, NULL, put_census);
}
