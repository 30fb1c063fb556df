/* A plan's JSON, anyone's, for checking. Keys that checking has no use for are ignored. */
#include "read/plan.h"

#include <errno.h>
#include <jansson.h>
#include <math.h>
#include <string.h>

static bool has_items(const json_t *object, const char *key) {
    return json_array_size(json_object_get(object, key)) > 0;
}

/* NAN if it is absent or null; false if it is anything else but a number. */
static bool read_figure(const json_t *object, const char *key, double *figure, sortie_error *error) {
    const json_t *value = json_object_get(object, key);
    *figure = json_is_number(value) ? json_number_value(value) : NAN;
    return !value || json_is_null(value) || json_is_number(value) || FAIL(error, "%s must be a number", key);
}

static bool read_position(const json_t *pair, sortie_position *at, sortie_error *error) {
    const json_t *x = json_array_get(pair, 0), *y = json_array_get(pair, 1);
    *at = (sortie_position){json_number_value(x), json_number_value(y)};
    return (json_is_number(x) && json_is_number(y)) || FAIL(error, "a position must be two numbers, [x, y]");
}

/* A name may be given as a number. NULL if it is neither. */
static const char *name_in(const json_t *value, short_number *room) {
    if (!json_is_number(value)) return json_string_value(value);
    *room = format_short(json_number_value(value));
    return room->text;
}

/* The `at` and `floor` of an object, as far as it has them. */
static bool read_place(const json_t *object, loaded_plan *loaded, sortie_position *at, sortie_error *error) {
    const json_t *pair = json_object_get(object, "at"), *floor = json_object_get(object, "floor");
    return (!pair || read_position(pair, at, error)) &&
           plan_name_floor(loaded, at, name_in(floor, &(short_number){0}), error);
}

static bool read_stop(const json_t *object, loaded_plan *loaded, sortie_stop *stop, sortie_error *error) {
    arena *pool = &loaded->whole.pool;
    const char *name = json_string_value(json_object_get(object, "name"));
    *stop = unknown_stop(SORTIE_START);
    if (!read_stop_kind(json_string_value(json_object_get(object, "kind")), &stop->kind, error)) return false;
    if (name && !(stop->name = arena_copy(pool, slice_of(name)))) return FAIL_MEMORY(error);
    double step;
    if (!read_figure(object, "step", &step, error)) return false;
    stop->step = step >= 0 && step <= INT32_MAX && step == floor(step) ? (int)step : -1;
    return read_place(object, loaded, &stop->at, error) &&
           read_place(json_object_get(object, "to"), loaded, &stop->to, error) &&
           read_figure(object, "arrive", &stop->arrive, error) && read_figure(object, "depart", &stop->depart, error) &&
           read_figure(object, "battery", &stop->battery, error);
}

/* Says in which item of a list the fault is. */
static bool fail_in(const char *item, size_t index, sortie_error *error) {
    if (error) error_set(error, error->code, "%s %zu: %s", item, index + 1, error->message);
    return false;
}

static bool read_totals(const json_t *root, sortie_plan *plan, sortie_error *error) {
    const char *status = json_string_value(json_object_get(root, "status"));
    plan->status = status && slice_is(slice_of(status), "optimal") ? SORTIE_OPTIMAL : SORTIE_FEASIBLE;
    plan->reason = (sortie_reason){.needs = NAN, .message = ""};
    return read_figure(root, "score", &plan->score, error) &&
           read_figure(root, "score_bound", &plan->score_bound, error) &&
           read_figure(root, "time", &plan->time, error) && read_figure(root, "time_bound", &plan->time_bound, error) &&
           read_figure(root, "total", &plan->total, error) &&
           read_figure(root, "total_bound", &plan->total_bound, error) &&
           read_figure(root, "travel", &plan->travel, error) &&
           read_figure(root, "travel_bound", &plan->travel_bound, error);
}

static bool read_route(const json_t *root, loaded_plan *loaded, sortie_plan *plan, sortie_stop **own_stops,
                       sortie_error *error) {
    arena *pool = &loaded->whole.pool;
    const json_t *stops = json_object_get(root, "stops"), *path = json_object_get(root, "path");
    if (!json_array_size(stops))
        return FAIL(error, "the plan has no stops, so there is no route to check; give the output of solve --json");
    *own_stops = TAKE(pool, sortie_stop, json_array_size(stops));
    sortie_position *cells = TAKE(pool, sortie_position, json_array_size(path));
    if (pool->failed) return FAIL_MEMORY(error);
    *plan = (sortie_plan){.stops = *own_stops, .path = cells};
    for (size_t i = 0; i < json_array_size(stops); i++, plan->stop_count++)
        if (!read_stop(json_array_get(stops, i), loaded, *own_stops + i, error)) return fail_in("stop", i, error);
    for (size_t i = 0; i < json_array_size(path); i++, plan->path_length++)
        if (!read_position(json_array_get(path, i), &cells[i], error)) return false;
    return read_totals(root, plan, error);
}

/* For the next of the routes. */
static bool read_vehicle(const json_t *value, loaded_plan *loaded, sortie_error *error) {
    if (!value || json_is_null(value)) return true;
    short_number number;
    const char *name = name_in(value, &number);
    if (!name) return FAIL(error, "vehicle must be a name");
    for (int i = 0; i < loaded->route_count; i++)
        if (loaded->routes[i].vehicle && !strcmp(loaded->routes[i].vehicle, name))
            return FAIL(error, "vehicle %.100s has a route already; give each one", name);
    loaded->routes[loaded->route_count].vehicle = arena_copy(&loaded->whole.pool, slice_of(name));
    return !loaded->whole.pool.failed || FAIL_MEMORY(error);
}

static bool read_plan(const json_t *root, loaded_plan *loaded, sortie_error *error) {
    const json_t *routes = json_object_get(root, "routes");
    size_t count = json_array_size(routes);
    if (!count || has_items(root, "stops")) return read_route(root, loaded, &loaded->whole.plan, &loaded->stops, error);
    if (count > SORTIE_MAX_VEHICLES)
        return FAIL(error, "there are more routes than the limit of %d", SORTIE_MAX_VEHICLES);
    if (!(loaded->routes = TAKE_ZEROS(&loaded->whole.pool, loaded_route, count))) return FAIL_MEMORY(error);
    for (size_t i = 0; i < count; i++, loaded->route_count++) {
        const json_t *route = json_array_get(routes, i);
        if (!read_vehicle(json_object_get(route, "vehicle"), loaded, error) ||
            !read_route(route, loaded, &loaded->routes[i].plan, &loaded->routes[i].stops, error))
            return fail_in("route", i, error);
    }
    return read_totals(root, &loaded->whole.plan, error) && (plan_order_routes(loaded, NULL) || FAIL_MEMORY(error));
}

static bool read_concessions(const json_t *object, loaded_plan *loaded, sortie_error *error) {
    const json_t *dropped = json_object_get(object, "dropped"), *bent = json_object_get(object, "bent");
    if ((dropped && !json_is_array(dropped)) || (bent && !json_is_array(bent)))
        return FAIL(error, "dropped and bent must be lists");
    const char **names = TAKE(&loaded->whole.pool, const char *, json_array_size(dropped));
    if (loaded->whole.pool.failed) return FAIL_MEMORY(error);
    sortie_plan *plan = &loaded->whole.plan;
    plan->dropped = names;
    plan->dropped_count = (int)json_array_size(dropped);
    for (size_t i = 0; i < json_array_size(dropped); i++) {
        const char *name = json_string_value(json_array_get(dropped, i));
        if (!name) return FAIL(error, "dropped must list the names of prizes, in quotes");
        if (!(names[i] = arena_copy(&loaded->whole.pool, slice_of(name)))) return FAIL_MEMORY(error);
    }
    for (size_t i = 0; i < json_array_size(bent); i++) {
        const char *rule = json_string_value(json_array_get(bent, i));
        if (rule && slice_is(slice_of(rule), "reserve")) plan->bent |= SORTIE_BENT_RESERVE;
        else if (rule && slice_is(slice_of(rule), "deadline")) plan->bent |= SORTIE_BENT_DEADLINE;
        else return FAIL(error, "bent may list only reserve and deadline");
    }
    return true;
}

static bool read_plan_or_fallback(const json_t *root, loaded_plan *loaded, sortie_error *error) {
    const json_t *fallback = json_object_get(root, "fallback");
    if (!json_is_object(fallback) || has_items(root, "stops") || has_items(root, "routes"))
        return read_plan(root, loaded, error);
    return read_plan(fallback, loaded, error) && read_concessions(fallback, loaded, error);
}

static bool has_only_names(const json_t *root) {
    const json_t *stops = json_object_get(root, "stops");
    bool lacks_a_kind = false;
    for (size_t i = 0; i < json_array_size(stops); i++) {
        const json_t *stop = json_array_get(stops, i);
        if (json_object_get(stop, "step") || json_object_get(stop, "arrive")) return false;
        lacks_a_kind |= !json_object_get(stop, "kind");
    }
    return lacks_a_kind && !json_object_get(root, "path");
}

bool plan_json_read(slice text, const char *path, bool takes_lists, loaded_plan *loaded, sortie_error *error) {
    json_error_t fault;
    errno = 0;
    json_t *root = json_loadb(text.at, text.length, JSON_REJECT_DUPLICATES | JSON_DECODE_INT_AS_REAL, &fault);
    if (!root && errno == ENOMEM) return FAIL_MEMORY(error); /* jansson blames the text */
    if (!root)
        return FAIL_AT(error, ((place){path, fault.line, fault.column}), "this is not one plan in JSON: %s",
                       fault.text);
    bool read = takes_lists && has_only_names(root)
                    ? plan_list_read(text, path, loaded, error)
                    : LOCATED(read_plan_or_fallback(root, loaded, error), error, ((place){path, 0, 0}));
    json_decref(root);
    return read;
}
