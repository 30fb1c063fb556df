#include "read/points/point_list.h"

#include "read/points/points_csv.h"
#include "read/points/points_ros.h"
#include "read/text/document.h"

static bool read_entries(const node *entries, point_list *list) {
    for (int i = 0; i < entries->count; i++)
        if (!point_list_add_entry(list, entries->items[i])) return false;
    return true;
}

bool point_list_read(const node *value, point_list list) {
    mission_draft *draft = list.draft;
    const char *what = list.kind == SORTIE_PRIZE ? "prizes" : "chargers", *path;
    if (value->kind == NODE_LIST) return read_entries(value, &list);
    if (value->kind == NODE_MAPPING)
        return node_refuse(value, what, "a list such as [{name: A, at: [3, 4]}], or a file", draft->error);
    slice text;
    if (!node_path(value, what, draft->pool, &path, draft->error) ||
        !draft_load(draft, path, true, value->where, &text))
        return false;
    if (!has_ending(path, DOCUMENT_ENDINGS)) return points_csv_read(text, path, &list);
    const node *root;
    if (!document_parse(text, (place){path, 1, 1}, draft->timer, draft->pool, &root, draft->error)) return false;
    return points_ros_read(root, &list);
}
