#include "read/points/points_ros.h"

#include "read/points/docking_server.h"
#include "read/points/fields.h"
#include "read/points/stops.h"

#include <math.h>
#include <string.h>

/* The keys under which a file lists its points. */
static const char *const GROUPS[] = {"poses",  "waypoints", "points", "goals", "locations",
                                     "prizes", "stops",     "jobs",   "docks", "chargers"};

typedef enum { W_UNKNOWN, W_FIRST, W_LAST } quaternion_order;

typedef struct {
    point_list *list;
    const char *group;      /* one of GROUPS, or empty */
    const node *parameters; /* the whole of a parameter file, or NULL */
    quaternion_order order; /* as the first list that shows it has it */
} ros_file;

static bool pass_over(const ros_file *file, const node *key, const node *value) {
    return !looks_like_a_rule(file->list->kind, key, value) || field_refuse_rule(file->list, "key", key, value);
}

/* A key of a point that means no field. */
static bool check_unknown(const ros_file *file, const node *key, const node *value) {
    if (!field_check_spelling(file->list, "key", key)) return false;
    return is_unexplained_number(key, value) ? field_refuse_rule(file->list, "key", key, value)
                                             : pass_over(file, key, value);
}

static point_title title_of_key(sortie_kind kind, const node *key, const node *value, bool in_orientation) {
    static const char AXES[] = "xyzw";
    point_title title = title_read_for(kind, key, value);
    const char *axis = in_orientation && strlen(key->text) == 1 ? strchr(AXES, key->text[0] | 0x20) : NULL;
    if (axis) title.field = FIELD_QX + (int)(axis - AXES);
    if (title.field == FIELD_PLACE && value->kind != NODE_TEXT) title.field = FIELD_POSITION;
    return title;
}

/* Collects the fields of an entry, at whatever depth of pose, position and orientation they stand. */
static bool gather(const ros_file *file, const node *mapping, bool in_orientation, point_entry *entry) {
    point_list *list = file->list;
    bool is_stop = node_get(mapping, "kind") && node_get(mapping, "orientation");
    for (int i = 0; i < mapping->count; i += 2) {
        const node *key = mapping->items[i], *value = mapping->items[i + 1];
        point_title title = title_of_key(list->kind, key, value, in_orientation);
        bool is_record = is_stop_record(slice_of(key->text)) || is_foreign_field(title.field, list->kind);
        if (node_is_null(value) || field_is_ignored(list, key) || (is_stop && is_record)) continue;
        bool is_nested = value->kind == NODE_MAPPING && title.field >= FIELD_POSE && title.field <= FIELD_ORIENTATION;
        if (!(title.field == FIELD_COUNT ? check_unknown(file, key, value)
              : is_nested                ? gather(file, value, title.field == FIELD_ORIENTATION, entry)
                                         : field_put(list, &title, value, entry)))
            return false;
    }
    return true;
}

/* A robot stands upright, so its quaternion has next to no x and y. */
static bool is_upright(const double *x_and_y) {
    static const double MOST_TILT = 0.2; /* about 23 degrees */
    return hypot(x_and_y[0], x_and_y[1]) <= MOST_TILT;
}

/* [0, 0, 0, 1] is upright in both orders. */
static quaternion_order order_of(const double *q) {
    static const double NOISE = 1e-4;
    if (is_upright(q) != is_upright(q + 1)) return is_upright(q) ? W_LAST : W_FIRST;
    if (q[1] == 0 && q[2] == 0 && fabs(q[0]) > NOISE) return W_FIRST;
    return q[0] == 0 && q[1] == 0 && fabs(q[2]) > NOISE ? W_LAST : W_UNKNOWN;
}

static quaternion_order find_order(const node *tree) {
    double numbers[7];
    quaternion_order order = W_UNKNOWN;
    for (int i = 0; i < tree->count && !order; i++) {
        const node *item = tree->items[i];
        int count = item->kind == NODE_LIST ? node_numbers(item, numbers, 7) : 0;
        bool is_orientation = count == 4 && tree->kind == NODE_MAPPING && i % 2 &&
                              title_read(tree->items[i - 1], item).field == FIELD_ORIENTATION;
        order = is_orientation || count == 7 ? order_of(numbers + count - 4) : find_order(item);
    }
    return order;
}

/* Spreads the last four numbers of a list. ROS puts w last, but RViz's file and many libraries put it first. */
static bool spread_quaternion(const ros_file *file, const node *key, const node *list, point_entry *entry) {
    double numbers[7];
    const double *q = numbers + node_numbers(list, numbers, 7) - 4;
    bool is_like_rviz = !strcmp(file->group, "waypoints") && key && entry->of[FIELD_POSE] && list->count == 4;
    bool is_rviz = is_like_rviz && file->order != W_LAST && !strncmp(key->text, "waypoint", strlen("waypoint"));
    bool is_w_first = is_rviz || file->order == W_FIRST;
    if (!is_rviz && (!is_upright(q + is_w_first) || (is_like_rviz && !file->order)))
        return FAIL_AT(file->list->draft->error, list->where,
                       "the orientation may have w first or last; write it as {x: 0, y: 0, z: 0, w: 1}, or give yaw");
    for (int axis = 0; axis < 4; axis++)
        entry->of[FIELD_QX + axis] = list->items[list->count - 4 + (axis + is_w_first) % 4];
    return true;
}

/* The third number of a pose is its yaw, unless something else gives that. Seven numbers end in a quaternion. */
static bool spread_lists(const ros_file *file, const node *key, point_entry *entry) {
    sortie_error *error = file->list->draft->error;
    const node **of = entry->of, *turn = of[FIELD_ORIENTATION],
               *list = of[FIELD_POSE] ? of[FIELD_POSE] : of[FIELD_POSITION];
    double numbers[7];
    if (turn && node_numbers(turn, numbers, 4) != 4)
        return node_refuse(turn, "orientation", "four numbers, {x, y, z, w}, or else be given as yaw", error);
    if (turn && !spread_quaternion(file, key, turn, entry)) return false;
    if (!list) return true;
    if ((of[FIELD_POSE] && of[FIELD_POSITION]) || of[FIELD_X] || of[FIELD_Y])
        return FAIL_AT(error, entry->where, "the point has two positions; keep one");
    int count = list->kind == NODE_LIST ? node_numbers(list, numbers, 7) : 0;
    if (count != 2 && count != 3 && count != 7)
        return node_refuse(list, "the position", "[x, y], [x, y, yaw] or {x, y}", error);
    of[FIELD_X] = list->items[0];
    of[FIELD_Y] = list->items[1];
    if (count == 3 && of[FIELD_POSE] && !of[FIELD_YAW] && !of[FIELD_QZ] && !of[FIELD_QW])
        of[FIELD_YAW] = list->items[2];
    return count != 7 || spread_quaternion(file, key, list, entry);
}

/* `key` is that under which the entry stands, or NULL. It names the entry better than an id, which is a marker's. */
static bool read_entry(const ros_file *file, const node *key, const node *given) {
    point_entry entry = {given->where};
    const node **of = entry.of;
    if (given->kind != NODE_MAPPING) of[given->kind == NODE_LIST ? FIELD_POSE : FIELD_AT] = given;
    else if (!gather(file, given, false, &entry)) return false;
    if (!spread_lists(file, key, &entry)) return false;
    if (key && key->text[0]) of[FIELD_ID] = key;
    if (file->parameters && !of[FIELD_PLUGIN])
        of[FIELD_PLUGIN] = docking_server_plugin(file->parameters, of[FIELD_TYPE]);
    entry.is_stop = of[FIELD_KIND] && key && of[FIELD_ORIENTATION];
    entry.stop_name = of[FIELD_LABEL];
    return point_list_add(file->list, &entry);
}

static bool is_pose(const node *entry) {
    return node_get(entry, "pose") || node_get(entry, "position") || node_get(entry, "x");
}

static bool is_frame(const node *key, const node *value) {
    return title_read(key, value).field == FIELD_FRAME && value->kind != NODE_LIST && !is_pose(value);
}

static bool read_group(const ros_file *file, const node *group) {
    bool is_named = group->kind == NODE_MAPPING, read = true;
    for (int i = 0; read && i < group->count; i += 1 + is_named) {
        const node *key = is_named ? group->items[i] : NULL, *entry = group->items[i + is_named];
        if (key && is_frame(key, entry))
            read = field_is_ignored(file->list, key) || field_check_frame(file->list, key, entry);
        else if (!key && entry->kind == NODE_MAPPING && entry->count == 2 && !is_pose(entry) &&
                 is_pose(entry->items[1]) && title_read(entry->items[0], NULL).field != FIELD_PLACE)
            read = read_entry(file, entry->items[0], entry->items[1]);
        else if (key || entry->kind == NODE_MAPPING || entry->count > 3) read = read_entry(file, key, entry);
        else read = point_list_add_entry(file->list, entry);
    }
    return read;
}

static bool is_of_docks(const char *group) {
    return !strcmp(group, "docks") || !strcmp(group, "chargers");
}

/* Of a file with both, chargers are its docks and prizes the rest. */
static const char *find_group(const node *root, const point_list *list) {
    const char *found = "";
    for (int i = 0; i < COUNT_OF(GROUPS); i++) {
        const node *group = node_get(root, GROUPS[i]);
        if (!group || field_is_ignored(list, &(node){.text = GROUPS[i]})) continue;
        if (!found[0] || (list->kind == SORTIE_CHARGER && is_of_docks(GROUPS[i]))) found = GROUPS[i];
    }
    return found;
}

/* With no key to say that they are points, every value must look like one. */
static bool holds_points(const ros_file *file, const node *group) {
    for (int i = 0; !file->group[0] && group->kind == NODE_MAPPING && i < group->count; i += 2)
        if (group->items[i + 1]->kind == NODE_TEXT && !is_frame(group->items[i], group->items[i + 1])) return false;
    return group->kind != NODE_TEXT;
}

/* A key beside the group of points. */
static bool check_beside(const ros_file *file, const node *key, const node *value) {
    if (field_is_ignored(file->list, key)) return true;
    if (is_frame(key, value)) return field_check_frame(file->list, key, value);
    bool is_group = is_pose(value) || (value->count && is_pose(value->items[value->count - 1]));
    for (int i = 0; i < COUNT_OF(GROUPS); i++) is_group |= value->count && node_is(key, GROUPS[i]);
    if (!is_group) return pass_over(file, key, value);
    return is_of_docks(key->text) != is_of_docks(file->group) ||
           FAIL_AT(file->list->draft->error, key->where,
                   "there are points under both %s and '%.60s'; join them, or list one under ignore_columns",
                   file->group, key->text);
}

bool points_ros_read(const node *root, point_list *list) {
    sortie_error *error = list->draft->error;
    const node *group;
    if (!docking_server_find_docks(root, list->draft, &group)) return false;
    if (group) return read_group(&(ros_file){list, "docks", root, find_order(group)}, group);
    ros_file file = {list, find_group(root, list), NULL, find_order(root)};
    if (!file.group[0] && is_pose(root)) return read_entry(&file, NULL, root);
    group = file.group[0] ? node_get(root, file.group) : root;
    if (!holds_points(&file, group))
        return FAIL_AT(error, root->where,
                       "there are no points here; give a list of them, or entries under docks, poses or waypoints");
    for (int i = 0; group != root && i < root->count; i += 2)
        if (root->items[i + 1] != group && !check_beside(&file, root->items[i], root->items[i + 1])) return false;
    return read_group(&file, group);
}
