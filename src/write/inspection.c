/* What a mission was understood to be, without solving it. */
#include "base/memory.h"
#include "write/summary.h"

typedef struct {
    const sortie_mission *mission;
    const sortie_map *map;
    sortie_map_info size;
    int cells[SORTIE_STAIRS_LEVEL + 1]; /* by ground */
    int regions, start_region, start_region_cells;
    int *labels;
} census;

static int region_of(const census *count, sortie_kind kind, int index) {
    int x = 0, y = 0;
    sortie_map_locate(count->map, sortie_mission_point(count->mission, kind, index).at, &x, &y);
    return count->labels[y * count->size.width + x];
}

static bool is_cut_off(const census *count, sortie_kind kind, int index) {
    return count->start_region && region_of(count, kind, index) != count->start_region;
}

static int free_cells(const census *count) {
    return count->cells[SORTIE_FLOOR] + count->cells[SORTIE_KEEPOUT] + count->cells[SORTIE_MARGIN];
}

static int stairs_cells(const census *count) {
    return count->cells[SORTIE_STAIRS_UPRIGHT] + count->cells[SORTIE_STAIRS_LEVEL];
}

static bool write_with(void (*put_census)(pen *, const census *), FILE *out, const sortie_mission *mission) {
    const sortie_map *map = sortie_mission_map(mission);
    census count = {mission, map, sortie_map_describe(map), .regions = -1};
    pen nib = {.out = out};
    count.labels = NEW(int, (size_t)count.size.width *count.size.height);
    if (count.labels) count.regions = sortie_map_regions(map, count.labels);
    if (count.regions >= 0) {
        if (sortie_mission_count(mission, SORTIE_START)) count.start_region = region_of(&count, SORTIE_START, 0);
        for (int y = 0, i = 0; y < count.size.height; y++)
            for (int x = 0; x < count.size.width; x++, i++) {
                count.cells[sortie_map_ground(map, x, y)]++;
                count.start_region_cells += count.start_region && count.labels[i] == count.start_region;
            }
        put_census(&nib, &count);
    }
    memory_free(count.labels);
    return count.regions >= 0 && pen_lift(&nib);
}

static void put_cells_text(pen *nib, const census *count) {
    const int *cells = count->cells;
    sortie_frame frame = count->size.frame;
    if (count->size.has_frame)
        put_format(nib, "  size      %s m x %s m, from [%s, %s], yaw %s\n", SHORT(count->size.width * frame.resolution),
                   SHORT(count->size.height * frame.resolution), SHORT(frame.origin.x), SHORT(frame.origin.y),
                   SHORT(frame.yaw));
    put_format(nib, "  free      %d\n  occupied  %d\n  unknown   %d\n", free_cells(count), cells[SORTIE_WALL],
               cells[SORTIE_UNEXPLORED]);
    if (stairs_cells(count)) put_format(nib, "  stairs    %d\n", stairs_cells(count));
    if (cells[SORTIE_KEEPOUT]) put_format(nib, "  keep-out  %d\n", cells[SORTIE_KEEPOUT]);
    if (cells[SORTIE_MARGIN]) put_format(nib, "  margin    %d, kept clear for the radius\n", cells[SORTIE_MARGIN]);
    put_format(nib, "  walkable  %d\n", cells[SORTIE_FLOOR]);
}

static void put_text(pen *nib, const census *count) {
    label_room room;
    int cut_off = 0;
    put_mission_summary(nib, count->mission, SORTIE_FORMAT_AUTO);
    put(nib, "\n");
    if (!count->size.is_table) put_cells_text(nib, count);
    put_format(nib, "  regions   %d", count->regions);
    if (count->start_region && count->regions > 1)
        put_format(nib, "; the start's has %d cells", count->start_region_cells);
    put(nib, "\n");
    for (sortie_kind kind = SORTIE_PRIZE; kind <= SORTIE_GOAL; kind++)
        for (int i = 0; i < sortie_mission_count(count->mission, kind); i++) {
            if (!is_cut_off(count, kind, i)) continue;
            sortie_position at = sortie_mission_point(count->mission, kind, i).at;
            put(nib, cut_off++ ? "  " : "\nOut of reach of the start:\n  ");
            put_printable(nib, point_label(count->mission, kind, i, &room));
            put_format(nib, count->size.is_table ? "\n" : " at [%s, %s]\n", SHORT(at.x), SHORT(at.y));
        }
    if (count->start_region && !cut_off) put(nib, "\nEvery point has a way to it from the start.\n");
}

static void put_json(pen *nib, const census *count) {
    static const char *const KINDS[] = {"start", "prize", "charger", "goal"};
    const int *cells = count->cells;
    label_room room;
    put_format(nib, "{\"width\": %d, \"height\": %d", count->size.width, count->size.height);
    if (count->size.has_frame) put_format(nib, ", \"resolution\": %.15g", count->size.frame.resolution);
    put_format(nib,
               ", \"free\": %d, \"occupied\": %d, \"unknown\": %d, \"stairs\": %d, \"keepout\": %d, \"margin\": %d, "
               "\"walkable\": %d, \"regions\": %d, \"points\": [",
               free_cells(count), cells[SORTIE_WALL], cells[SORTIE_UNEXPLORED], stairs_cells(count),
               cells[SORTIE_KEEPOUT], cells[SORTIE_MARGIN], cells[SORTIE_FLOOR], count->regions);
    for (int kind = SORTIE_START, written = 0; kind <= SORTIE_GOAL; kind++)
        for (int i = 0; i < sortie_mission_count(count->mission, kind); i++) {
            put_format(nib, "%s{\"kind\": \"%s\", \"name\": ", written++ ? ", " : "", KINDS[kind]);
            put_json_string(nib, point_label(count->mission, kind, i, &room));
            if (!count->size.is_table) {
                put(nib, ", \"at\": ");
                put_position(nib, sortie_mission_point(count->mission, kind, i).at);
            }
            put_format(nib, ", \"reachable\": %s}",
                       !count->start_region         ? "null"
                       : is_cut_off(count, kind, i) ? "false"
                                                    : "true");
        }
    put(nib, "]}\n");
}

bool sortie_write_inspection_text(FILE *out, const sortie_mission *mission) {
    return write_with(put_text, out, mission);
}

bool sortie_write_inspection_json(FILE *out, const sortie_mission *mission) {
    return write_with(put_json, out, mission);
}
