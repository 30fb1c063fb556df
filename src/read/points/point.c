#include "read/points/point.h"

#include "read/draft/clock.h"
#include "read/draft/floor.h"
#include "read/mission/keys.h"
#include "read/points/docking_server.h"
#include "read/points/fields.h"
#include "read/points/stops.h"
#include "read/points/windows.h"
#include "view/kinds.h"

#include <math.h>
#include <string.h>

bool point_text(const node *given, const char *what, const char **text, sortie_error *error) {
    if (!given) return true;
    if (!given->text[0]) return node_refuse(given, what, "some text", error);
    *text = given->text;
    return is_utf8(slice_of(given->text)) || node_refuse(given, what, "UTF-8 text", error);
}

static bool read_position(const node *value, draft_point *entry, sortie_error *error) {
    double numbers[3];
    int count = node_numbers(value, numbers, 3);
    entry->has_position = true;
    if (count < 2) {
        entry->refers_to = value->text;
        return value->text[0] || node_refuse(value, "the position", "two numbers, [x, y]", error);
    }
    entry->point.at = (sortie_position){numbers[0], numbers[1]};
    entry->point.has_yaw = count == 3;
    entry->point.yaw = count == 3 ? numbers[2] : 0;
    return true;
}

static bool read_value(const node *value, double *number, sortie_error *error) {
    if (!node_number(value, "value", NULL, number, error)) return false;
    return (*number >= 0 && *number <= SORTIE_MAX_NUMBER) || node_refuse(value, "value", "from 0 to 1e9", error);
}

static bool read_angle(const node *value, double *yaw, sortie_error *error) {
    slice rest = slice_of(value->text);
    if (!take_number(&rest, yaw) || !(title_has_word(rest.at, "deg degree degrees °")))
        return node_number(value, "yaw", "rad", yaw, error);
    *yaw = fmod(*yaw, 360) / 180 * M_PI;
    return true;
}

/* A yaw and a quaternion may both be given, if they agree. */
static bool read_yaw(const point_entry *entry, sortie_point *point, sortie_error *error) {
    static const double SLACK = 0.02; /* radians, as people round them */
    enum { X, Y, Z, W };
    const node *given = entry->of[FIELD_YAW];
    if (given && !read_angle(given, &point->yaw, error)) return false;
    point->has_yaw |= given != NULL;
    if (fabs(point->yaw) > MOST_RADIANS)
        return FAIL_AT(error, entry->where,
                       "yaw is %s, more than a full turn in radians; if yaws are in degrees, give them as yaw_deg",
                       SHORT(point->yaw));
    double q[4] = {0};
    bool has_quaternion = false;
    for (int axis = X; axis <= W; axis++) {
        const node *part = entry->of[FIELD_QX + axis];
        if (part && !node_number(part, "the orientation", NULL, &q[axis], error)) return false;
        has_quaternion |= part != NULL;
    }
    if (!has_quaternion) return true;
    double yaw = atan2(2 * (q[W] * q[Z] + q[X] * q[Y]), q[W] * q[W] + q[X] * q[X] - q[Y] * q[Y] - q[Z] * q[Z]);
    if (!point->has_yaw) point->yaw = yaw, point->has_yaw = true;
    return fabs(remainder(yaw - point->yaw, 2 * M_PI)) <= SLACK ||
           FAIL_AT(error, entry->where, "yaw is %s, but the orientation gives %s; keep one", SHORT(point->yaw),
                   SHORT(yaw));
}

static bool read_place(const point_list *list, const point_entry *entry, draft_point *point) {
    sortie_error *error = list->draft->error;
    const node *at = entry->of[FIELD_AT], *x = entry->of[FIELD_X], *y = entry->of[FIELD_Y];
    if (at && (x || y)) return FAIL_AT(error, entry->where, "the point has two positions; keep one");
    if (at) return read_position(at, point, error);
    if (!x != !y) return FAIL_AT(error, entry->where, "the point has no %s; give both x and y", x ? "y" : "x");
    point->has_position = x != NULL;
    if (x)
        return node_number(x, "x", NULL, &point->point.at.x, error) &&
               node_number(y, "y", NULL, &point->point.at.y, error);
    if (entry->of[FIELD_GLOBE] && !list->is_for_table)
        return FAIL_AT(error, entry->where,
                       "the point is given by latitude and longitude ('%.60s'); convert them to x and y on the map",
                       entry->title[FIELD_GLOBE]->text);
    return point->point.name || FAIL_AT(error, entry->where, "the point has no position; give at: [x, y]");
}

/* Without `floors`, a list may say what floor its one map is. */
static bool read_floor(point_list *list, const node *name, draft_point *point) {
    mission_draft *draft = list->draft;
    if (!name || !name->text[0] || list->is_for_table) return true;
    if (draft->floors.count && (!point->has_position || point->refers_to))
        return FAIL_AT(draft->error, name->where, "the point has a floor but no position; give both, or neither");
    if (draft->floors.count) return floor_read(name, draft, &point->point.at.floor);
    if (!list->floor) list->floor = name;
    return !strcmp(name->text, list->floor->text) ||
           FAIL_AT(draft->error, name->where,
                   "the point is on floor '%.60s' and another on '%.60s', but the mission has one map; give it "
                   "`floors`, or list floor under ignore_columns",
                   name->text, list->floor->text);
}

/* Many points may be at one site, so such a name may repeat. */
static bool read_name(const point_entry *entry, draft_point *point, sortie_error *error) {
    const node *name = entry->of[FIELD_NAME];
    for (int field = FIELD_LABEL; field <= FIELD_PLACE && !name; field++)
        if (entry->of[field] && entry->of[field]->text[0]) name = entry->of[field];
    point->may_repeat = name && name == entry->of[FIELD_PLACE] && entry->of[FIELD_X];
    return point_text(name, "name", &point->point.name, error);
}

static bool read_keys(const node *given, draft_point *point, sortie_error *error) {
    if (!given || given->kind != NODE_LIST || !given->count) return point_text(given, "key", &point->key, error);
    point->keys = given;
    for (int i = given->count - 1; i >= 0; i--)
        if (!point_text(given->items[i], "key", &point->key, error)) return false;
    return true;
}

static bool read_terms(const node *const *fields, draft_point *charger, mission_draft *draft) {
    key_values own = {{[KEY_CHARGE_TIME] = fields[FIELD_CHARGE_TIME],
                       [KEY_CHARGE_POWER] = fields[FIELD_CHARGE_POWER],
                       [KEY_DOCK_TIME] = fields[FIELD_DOCK_TIME],
                       [KEY_SLOTS] = fields[FIELD_SLOTS]}};
    for (point_field field = FIELD_CHARGE_TIME; field <= FIELD_SLOTS; field++)
        if (fields[field]) return keys_read_terms(&own, &charger->terms, draft);
    return true;
}

static bool read_fields(point_list *list, const point_entry *given, draft_point *entry) {
    mission_draft *draft = list->draft;
    sortie_error *error = draft->error;
    const node *const *fields = given->of;
    sortie_point *point = &entry->point;
    *entry = (draft_point){{.value = list->kind == SORTIE_PRIZE},
                           given->where,
                           .skills = fields[FIELD_SKILLS],
                           .after = fields[FIELD_AFTER],
                           .has_value = fields[FIELD_VALUE],
                           .has_service = fields[FIELD_SERVICE],
                           .has_required = fields[FIELD_REQUIRED],
                           .is_flag = !given->where.line,
                           .source = list->source};
    return read_name(given, entry, error) && read_keys(fields[FIELD_KEY], entry, error) &&
           read_place(list, given, entry) && read_floor(list, fields[FIELD_FLOOR], entry) &&
           read_yaw(given, point, error) &&
           (!entry->has_value || read_value(fields[FIELD_VALUE], &point->value, error)) &&
           (!entry->has_service || clock_duration(fields[FIELD_SERVICE], "service", NAN, &point->service, draft)) &&
           (!entry->has_required || node_boolean(fields[FIELD_REQUIRED], "required", &point->required, error)) &&
           windows_read(given, entry, draft) && read_terms(fields, entry, draft);
}

/* `pair` is a key that a point of this list cannot have, and its value. */
static bool refuse_key(const point_list *list, const node **pair) {
    const char *names[COUNT_OF(POINT_FIELDS)];
    const node *unused[COUNT_OF(POINT_FIELDS)];
    for (int i = 0; i < COUNT_OF(names); i++) {
        sortie_kind owner = is_prize_field(i) ? SORTIE_PRIZE : is_charger_field(i) ? SORTIE_CHARGER : list->kind;
        names[i] = owner == list->kind && !is_foreign_field(i, list->kind) ? POINT_FIELDS[i] : NULL;
    }
    return node_match(&(node){.kind = NODE_MAPPING, .count = 2, .items = pair}, names, COUNT_OF(names), unused,
                      list->draft->error);
}

static bool split_floor(const point_list *list, point_entry *entry) {
    const node **at = &entry->of[FIELD_AT], **floor = &entry->of[FIELD_FLOOR];
    if (*at && !*floor && !list->is_for_table && !floor_split(at, floor, list->draft->pool))
        return FAIL_MEMORY(list->draft->error);
    return floor_read(*floor, list->draft, &(int){0});
}

/* In a mission, a key that is not known is an error whatever it holds. */
static bool gather(point_list *list, const node *given, point_entry *entry) {
    double numbers[3];
    *entry = (point_entry){given->where};
    if (given->kind != NODE_MAPPING) {
        entry->of[FIELD_AT] = given;
        if (!split_floor(list, entry)) return false;
        if (given->kind == NODE_TEXT && given->text[0] && node_numbers(entry->of[FIELD_AT], numbers, 3) < 2)
            *entry = (point_entry){given->where, {[FIELD_NAME] = given}};
        return true;
    }
    for (int i = 0; i < given->count; i += 2) {
        const node *key = given->items[i], *value = given->items[i + 1];
        point_title title = title_read_for(list->kind, key, value);
        if (field_is_ignored(list, key)) continue;
        if (title.field >= FIELD_PLACE && title.field != FIELD_GLOBE) return refuse_key(list, given->items + i);
        if (!node_is_null(value) && !field_put(list, &title, value, entry)) return false;
    }
    return split_floor(list, entry);
}

bool point_read(const node *given, sortie_kind kind, draft_point *point, mission_draft *draft) {
    point_list list = {draft, kind};
    point_entry entry;
    return gather(&list, given, &entry) && read_fields(&list, &entry, point);
}

bool point_list_add(point_list *list, const point_entry *entry) {
    if (entry->is_stop && node_is(entry->of[FIELD_KIND], VIA_KIND)) return true;
    mission_draft *draft = list->draft;
    const node *type = entry->of[FIELD_PLUGIN] ? entry->of[FIELD_PLUGIN] : entry->of[FIELD_TYPE];
    bool is_landmark = list->kind == SORTIE_CHARGER && type && dock_says_non_charging(type->text);
    draft_points *points = is_landmark ? &draft->landmarks : list->points;
    if (points->count >= SORTIE_MAX_POINTS)
        return FAIL_AT(draft->error, entry->where, "the list is past the limit of %d points", SORTIE_MAX_POINTS);
    draft_point point;
    if (!read_fields(list, entry, &point)) return false;
    if (is_landmark)
        warn_at(draft->options, entry->where, "the dock '%.60s' is of type %.60s, so it is no charger",
                point.point.name ? point.point.name : "", type->text);
    if (entry->is_stop) stop_mark(&point, entry->of[FIELD_KIND], entry->stop_name);
    return VEC_PUSH(*points, point) || FAIL_MEMORY(draft->error);
}

bool point_list_add_entry(point_list *list, const node *given) {
    point_entry entry;
    return gather(list, given, &entry) && point_list_add(list, &entry);
}
