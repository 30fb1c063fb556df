#include "read/points/point_list.h"

#include "read/points/point.h"
#include "read/points/points_csv.h"
#include "read/points/points_ros.h"
#include "read/text/document.h"

static bool read_entries(const node *list, sortie_kind kind, draft_points *points, mission_draft *draft) {
    for (int i = 0; i < list->count; i++)
        if (!point_list_add_entry(list->items[i], kind, points, draft)) return false;
    return true;
}

bool point_list_read(const node *value, sortie_kind kind, mission_draft *draft, draft_points *points) {
    const char *what = kind == SORTIE_PRIZE ? "prizes" : "chargers", *path;
    if (value->kind == NODE_LIST) return read_entries(value, kind, points, draft);
    if (value->kind == NODE_MAPPING)
        return node_refuse(value, what, "a list such as [{name: A, at: [3, 4]}], or a file", draft->error);
    slice text;
    if (!node_path(value, what, draft->pool, &path, draft->error) ||
        !draft_load(draft, path, true, value->where, &text))
        return false;
    if (!has_ending(path, DOCUMENT_ENDINGS)) return points_csv_read(text, path, kind, draft, points);
    const node *root;
    if (!document_parse(text, (place){path, 1, 1}, draft->timer, draft->pool, &root, draft->error)) return false;
    return points_ros_read(root, kind, draft, points);
}
