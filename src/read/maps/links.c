#include "read/maps/links.h"

#include "read/draft/floor.h"
#include "read/draft/snap.h"
#include "read/points/point.h"

#include <math.h>

bool link_add(sortie_link link, place where, mission_draft *draft, sortie_map *map) {
    sortie_error fault;
    if (!draft_spend_on_map(draft, map)) return false;
    snap_position(draft, map, "the link's end", where, &link.from);
    snap_position(draft, map, "the link's end", where, &link.to);
    if (!LOCATED(check_cell(map, link.from, draft->error) && check_cell(map, link.to, draft->error), draft->error,
                 where))
        return false;
    if (is_walkable(map, link.from) && is_walkable(map, link.to))
        return LOCATED(sortie_map_add_link(map, &link, draft->error), draft->error, where);
    if (sortie_map_add_link(map, &link, &fault)) return true;
    suggest_snap(&fault);
    return draft_report(draft, &fault, where);
}

bool link_read(const node *entry, mission_draft *draft, sortie_map *map) {
    enum { FROM, TO, TIME, ONE_WAY, FORCED, NAME, LINK_FIELDS };
    static const char *const FIELDS[LINK_FIELDS] = {"from", "to", "time", "one_way", "forced", "name"};
    const node *given[LINK_FIELDS];
    sortie_error *error = draft->error;
    if (entry->kind != NODE_MAPPING)
        return node_refuse(entry, "a link", "a mapping such as {from: [0, 0], to: [5, 2]}", error);
    if (!node_match(entry, FIELDS, LINK_FIELDS, given, error)) return false;
    if (!given[FROM] || !given[TO])
        return FAIL_AT(error, entry->where, "the link lacks an end; give %s: [x, y]", given[FROM] ? "to" : "from");
    sortie_link link = {.time = LINK_DEFAULT_TIME};
    return floor_position(given[FROM], "from", draft, &link.from) && floor_position(given[TO], "to", draft, &link.to) &&
           point_text(given[NAME], "name", &link.name, error) &&
           (!given[TIME] || node_time(given[TIME], "time", NAN, &link.time, error)) &&
           (!given[ONE_WAY] || node_boolean(given[ONE_WAY], "one_way", &link.one_way, error)) &&
           (!given[FORCED] || node_boolean(given[FORCED], "forced", &link.forced, error)) &&
           link_add(link, entry->where, draft, map);
}
