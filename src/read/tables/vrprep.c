#include "read/tables/vrprep.h"

#include "base/numbers.h"
#include "read/draft/charging.h"
#include "read/tables/time_table.h"
#include "read/tiled/element.h"

#include <math.h>

typedef struct {
    const char *type;
    draft_curve curve;
} station_type;

typedef struct {
    mission_draft *draft;
    const element *nodes;
    sortie_position *positions;
    int count;
    double speed, drain; /* an hour's distance, and its energy */
    station_type *types;
    int type_count;
} instance;

bool is_vrprep(slice text) {
    enum { BYTES_TO_SEE = 4096 };
    char start[BYTES_TO_SEE];
    text = slice_trim(text);
    format_text(start, sizeof start, "%.*s", (int)MIN(text.length, sizeof start - 1), text.at);
    return start[0] == '<' && strstr(start, "<instance");
}

static bool find_child(const element *of, const char *tag, const element **child, sortie_error *error) {
    if (element_count(of, tag) > 1)
        return FAIL_AT(error, of->where, "<%s> has more than one <%s>; keep one", of->tag, tag);
    return (*child = element_child(of, tag)) ||
           FAIL_AT(error, of->where, "<%s> has no <%s>, as Montoya's electric instances do; add it", of->tag, tag);
}

/* VRP-REP has many more rules, such as windows and loads. */
static bool check_children(const element *of, const char *tags, sortie_error *error) {
    FOR_EACH_CHILD (child, of)
        if (!strstr(tags, child->tag) || !is_among(slice_of(child->tag), tags)) /* letter case counts in XML */
            return FAIL_AT(error, child->where,
                           "<%.60s> is no rule of Montoya's electric instances, which are all of VRP-REP that is read; "
                           "remove it",
                           child->tag);
    return true;
}

typedef enum { ANY_SIGN, NOT_NEGATIVE, POSITIVE } number_range;

static bool read_number(const element *of, const char *tag, number_range range, double *number, sortie_error *error) {
    static const char *const RANGES[] = {"from -1e9", "from 0", "above 0, and up"};
    const element *child;
    if (!find_child(of, tag, &child, error)) return false;
    slice text = slice_trim(slice_of(child->text));
    return (parse_number(text, number) && fabs(*number) <= SORTIE_MAX_NUMBER &&
            (range == ANY_SIGN || *number > 0 || (range == NOT_NEGATIVE && *number == 0))) ||
           FAIL_AT(error, child->where, "<%s> is '%.*s'; it must be a number %s to 1e9, with a decimal point", tag,
                   QUOTED(text), RANGES[range]);
}

static bool read_attribute(const element *of, const char *name, const char **value, sortie_error *error) {
    return (*value = element_attribute(of, name)) || FAIL_AT(error, of->where, "<%s> has no %s; add it", of->tag, name);
}

static bool read_curve(const instance *file, const element *function, draft_curve *curve) {
    sortie_error *error = file->draft->error;
    int most = element_count(function, "breakpoint"), count = 0;
    sortie_curve_point *points = TAKE_ZEROS(file->draft->pool, sortie_curve_point, most + 1);
    place *places = TAKE(file->draft->pool, place, most + 1);
    if (!points || !places) return FAIL_MEMORY(error);
    if (!check_children(function, "breakpoint", error)) return false;
    FOR_EACH_CHILD (given, function) {
        sortie_curve_point *point = &points[count];
        if (!read_number(given, "battery_level", NOT_NEGATIVE, &point->level, error) ||
            !read_number(given, "charging_time", NOT_NEGATIVE, &point->time, error))
            return false;
        point->level /= file->drain;
        if (count || point->level > 0 || point->time > 0) places[count++] = given->where;
    }
    *curve = (draft_curve){{points, count}, places};
    return count || FAIL_AT(error, function->where, "<function> has no <breakpoint> above the level 0; add one");
}

static const draft_curve *find_curve(const instance *file, slice type) {
    for (int i = 0; i < file->type_count; i++)
        if (slice_is(type, file->types[i].type)) return &file->types[i].curve;
    return NULL;
}

static bool read_types(instance *file, const element *functions) {
    sortie_error *error = file->draft->error;
    int count = element_count(functions, "function");
    if (!count) return FAIL_AT(error, functions->where, "<charging_functions> has no <function>; add one");
    if (!(file->types = TAKE(file->draft->pool, station_type, count))) return FAIL_MEMORY(error);
    if (!check_children(functions, "function", error)) return false;
    FOR_EACH_CHILD (function, functions) {
        station_type *next = &file->types[file->type_count];
        if (!draft_spend(file->draft, (int64_t)NAME_WORK * file->type_count) ||
            !read_attribute(function, "cs_type", &next->type, error) || !read_curve(file, function, &next->curve))
            return false;
        if (find_curve(file, slice_of(next->type)))
            return FAIL_AT(error, function->where, "there is a second function for '%.60s'; keep one", next->type);
        file->type_count++;
    }
    return true;
}

static bool read_profile(instance *file, const element *profile) {
    mission_draft *draft = file->draft;
    sortie_error *error = draft->error;
    const element *custom, *functions;
    double rate, capacity;
    if (element_attribute(profile, "number"))
        return FAIL_AT(error, profile->where, "the number of vehicles is not read; remove it, and give --vehicles");
    if (!check_children(profile, "departure_node arrival_node max_travel_time speed_factor custom", error) ||
        !read_number(profile, "max_travel_time", NOT_NEGATIVE, &draft->rules.deadline, error) ||
        !read_number(profile, "speed_factor", POSITIVE, &file->speed, error) ||
        !find_child(profile, "custom", &custom, error) ||
        !check_children(custom, "consumption_rate battery_capacity charging_functions", error) ||
        !read_number(custom, "consumption_rate", POSITIVE, &rate, error) ||
        !read_number(custom, "battery_capacity", POSITIVE, &capacity, error) ||
        !find_child(custom, "charging_functions", &functions, error))
        return false;
    file->drain = rate * file->speed;
    draft->rules.battery = capacity / file->drain;
    return read_types(file, functions);
}

static bool measure_row(int from, double *times, int count, void *context) {
    const instance *file = context;
    const sortie_position *at = file->positions;
    for (int to = 0; to < count; to++) times[to] = hypot(at[from].x - at[to].x, at[from].y - at[to].y) / file->speed;
    return true;
}

static bool install_table(instance *file) {
    mission_draft *draft = file->draft;
    sortie_error *error = draft->error;
    int count = element_count(file->nodes, "node");
    if (count < 1 || count > SORTIE_MAX_POINTS)
        return FAIL_AT(error, file->nodes->where, "there are %d nodes; there must be 1 to %d", count,
                       SORTIE_MAX_POINTS);
    const node **names = TAKE(draft->pool, const node *, count);
    if (!names || !(file->positions = TAKE(draft->pool, sortie_position, count))) return FAIL_MEMORY(error);
    if (!check_children(file->nodes, "node", error)) return false;
    FOR_EACH_CHILD (given, file->nodes) {
        const char *id;
        sortie_position *at = &file->positions[file->count];
        if (!read_attribute(given, "id", &id, error) || !check_children(given, "cx cy custom", error) ||
            !read_number(given, "cx", ANY_SIGN, &at->x, error) || !read_number(given, "cy", ANY_SIGN, &at->y, error))
            return false;
        if (!(names[file->count++] = node_new_text(draft->pool, slice_of(id), given->where))) return FAIL_MEMORY(error);
    }
    return time_table_install((table_rows){count, NULL, measure_row, file}, names, file->nodes->where, draft);
}

/* Adds a point at the node of that id. */
static bool add_at(const instance *file, sortie_kind kind, slice id, place where) {
    mission_draft *draft = file->draft;
    if (!draft_spend(draft, (int64_t)NAME_WORK * file->count)) return false;
    for (int i = 0; i < file->count; i++)
        if (slice_is(id, draft->place_names[i]))
            return draft_add(draft, kind, (sortie_point){draft->place_names[i], {i, 0}, .value = kind == SORTIE_PRIZE},
                             where);
    return FAIL_AT(draft->error, where, "there is no node '%.*s'; add it, or name another", QUOTED(id));
}

static bool add_ends(const instance *file, const element *profile) {
    mission_draft *draft = file->draft;
    const element *from, *to;
    if (!find_child(profile, "departure_node", &from, draft->error) ||
        !find_child(profile, "arrival_node", &to, draft->error) ||
        !add_at(file, SORTIE_START, slice_trim(slice_of(from->text)), from->where))
        return false;
    slice goal = slice_trim(slice_of(to->text));
    return slice_is(goal, draft->points[SORTIE_START].at->point.name) || add_at(file, SORTIE_GOAL, goal, to->where);
}

static double time_to_end(const draft_curve *given) {
    return given->curve.points[given->curve.count - 1].time;
}

static const draft_curve *fastest_curve(const instance *file) {
    const draft_curve *fastest = &file->types->curve;
    for (int i = 1; i < file->type_count; i++)
        if (time_to_end(&file->types[i].curve) < time_to_end(fastest)) fastest = &file->types[i].curve;
    return fastest;
}

/* Nodes of type 0 are depots, those of 1 customers, and those of 2 stations. */
static bool add_chargers(const instance *file) {
    mission_draft *draft = file->draft;
    const draft_curve *fastest = fastest_curve(file);
    int index = -1;
    FOR_EACH_CHILD (given, file->nodes) {
        const element *custom, *named = element_child(element_child(given, "custom"), "cs_type");
        const char *type;
        index++;
        if (!read_attribute(given, "type", &type, draft->error)) return false;
        if (!strcmp(type, "1")) continue;
        if (strcmp(type, "0") != 0 && !(find_child(given, "custom", &custom, draft->error) &&
                                        find_child(custom, "cs_type", &named, draft->error)))
            return false;
        if (!draft_spend(draft, (int64_t)NAME_WORK * file->type_count)) return false;
        const draft_curve *curve = named ? find_curve(file, slice_trim(slice_of(named->text))) : fastest;
        if (named && !curve)
            return FAIL_AT(draft->error, named->where, "there is no function for the cs_type '%.60s'; add one",
                           named->text);
        if (!charging_add_place(draft, index, *curve, given->where)) return false;
    }
    return true;
}

static bool add_requests(const instance *file, const element *requests) {
    mission_draft *draft = file->draft;
    draft_points *prizes = &draft->points[SORTIE_PRIZE];
    bool *is_asked = TAKE_ZEROS(draft->pool, bool, file->count);
    if (!is_asked) return FAIL_MEMORY(draft->error);
    if (!check_children(requests, "request", draft->error)) return false;
    FOR_EACH_CHILD (request, requests) {
        const char *id;
        if (!read_attribute(request, "node", &id, draft->error) ||
            !check_children(request, "service_time", draft->error) ||
            !add_at(file, SORTIE_PRIZE, slice_of(id), request->where))
            return false;
        draft_point *prize = &VEC_LAST(*prizes);
        if (is_asked[(int)prize->point.at.x])
            return FAIL_AT(draft->error, request->where, "there is a second request at node '%.60s'; keep one", id);
        is_asked[(int)prize->point.at.x] = true;
        prize->has_service = request->first != NULL;
        if (request->first && !read_number(request, "service_time", NOT_NEGATIVE, &prize->point.service, draft->error))
            return false;
    }
    return true;
}

bool vrprep_read(slice text, mission_draft *draft) {
    sortie_error *error = draft->error;
    const element *root = tree_read_xml(&(tree_builder){draft->pool, draft->timer, error}, text, draft->where.file),
                  *network, *fleet, *profile, *requests;
    if (!root) return false;
    if (!element_is(root, "instance"))
        return FAIL_AT(error, root->where, "this is a <%.60s>, not an <instance> of VRP-REP", root->tag);
    instance file = {draft};
    draft->rules.objective = SORTIE_SCORE_THEN_TOTAL;
    draft->fleet_size = ANY_FLEET;
    draft->prize_defaults.required = true;
    draft->unit_of_times = "hours";
    return check_children(root, "info network fleet requests", error) && find_child(root, "network", &network, error) &&
           check_children(network, "nodes euclidean decimals", error) &&
           find_child(network, "nodes", &file.nodes, error) && find_child(root, "fleet", &fleet, error) &&
           find_child(fleet, "vehicle_profile", &profile, error) && find_child(root, "requests", &requests, error) &&
           read_profile(&file, profile) && install_table(&file) && add_ends(&file, profile) && add_chargers(&file) &&
           add_requests(&file, requests) && draft_add_rule(draft, SORTIE_IDLE_DRAIN, 0, draft->where) &&
           draft_add_rule(draft, SORTIE_SLOTS, INFINITY, draft->where);
}
