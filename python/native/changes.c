/* Changes to a mission. Each gives a new one, as searches and earlier answers may still be reading the old. */
#include "native.h"

/* NULL, with an exception, if it fails. */
static sortie_mission *copy_of(PyObject *handle) {
    const sortie_mission *mission = handle_get(handle, MISSION_HANDLE);
    sortie_mission *copy = sortie_mission_copy(mission, NULL);
    if (mission && !copy) PyErr_NoMemory();
    return copy;
}

static PyObject *mission_or_error(sortie_mission *mission, bool is_changed, const sortie_error *error) {
    if (is_changed) return handle_new(MISSION_HANDLE, mission);
    sortie_mission_destroy(mission);
    return raise_error(error);
}

PyObject *native_copy(PyObject *module, PyObject *arguments) {
    (void)module;
    PyObject *handle;
    sortie_mission *mission = PyArg_ParseTuple(arguments, "O", &handle) ? copy_of(handle) : NULL;
    return mission ? handle_new(MISSION_HANDLE, mission) : NULL;
}

/* The first, if `name` is NULL. */
static bool find_floor(const sortie_mission *mission, const char *name, int *floor, sortie_error *error) {
    *floor = name ? sortie_map_find_floor(sortie_mission_map(mission), name) : 0;
    return *floor >= 0 || FAIL(error, "there is no floor called %.200s", name);
}

static bool set_blocked(sortie_mission *mission, const double *pairs, int count, int floor, bool is_blocked,
                        sortie_error *error) {
    sortie_position *cells = calloc(count + 1, sizeof *cells);
    if (!cells) return *error = (sortie_error){SORTIE_NO_MEMORY}, false;
    for (int i = 0; i < count; i++, pairs += 2) cells[i] = (sortie_position){pairs[0], pairs[1], floor};
    sortie_map *map = sortie_mission_own_map(mission, error);
    bool is_changed = map && sortie_map_set_blocked(map, cells, count, is_blocked, error);
    free(cells);
    return is_changed;
}

PyObject *native_block(PyObject *module, PyObject *arguments) {
    (void)module;
    PyObject *handle;
    span pairs;
    const char *floor_name;
    int floor, is_blocked;
    sortie_mission *mission = PyArg_ParseTuple(arguments, "OO&zp", &handle, to_span, &pairs, &floor_name, &is_blocked)
                                  ? copy_of(handle)
                                  : NULL;
    if (!mission) return NULL;
    sortie_error error;
    PyThreadState *thread = PyEval_SaveThread();
    bool is_changed = find_floor(mission, floor_name, &floor, &error) &&
                      set_blocked(mission, (const void *)pairs.bytes, (int)(pairs.size / sizeof(double[2])), floor,
                                  is_blocked, &error);
    PyEval_RestoreThread(thread);
    return mission_or_error(mission, is_changed, &error);
}

static bool find_vehicle(const sortie_mission *mission, const char *name, int *vehicle, sortie_error *error) {
    int count = sortie_mission_vehicle_count(mission);
    *vehicle = 0;
    if (!name) return count <= 1 || FAIL(error, "the mission has %d vehicles; name one with vehicle=", count);
    while (*vehicle < count && strcmp(sortie_mission_vehicle_name(mission, *vehicle), name) != 0) ++*vehicle;
    return *vehicle < count || FAIL(error, "there is no vehicle called %.200s", name);
}

PyObject *native_move(PyObject *module, PyObject *arguments) {
    (void)module;
    PyObject *handle;
    const char *name, *floor;
    int vehicle, is_docked;
    sortie_state state = sortie_default_state();
    if (!PyArg_ParseTuple(arguments, "Oz(dd)zddp", &handle, &name, &state.at.x, &state.at.y, &floor, &state.charge,
                          &state.ready, &is_docked))
        return NULL;
    state.docked = is_docked;
    sortie_mission *mission = copy_of(handle);
    if (!mission) return NULL;
    sortie_error error;
    bool is_moved = find_vehicle(mission, name, &vehicle, &error) &&
                    find_floor(mission, floor, &state.at.floor, &error) &&
                    sortie_mission_move_start(mission, vehicle, &state, &error);
    return mission_or_error(mission, is_moved, &error);
}

static bool mark_done(sortie_mission *mission, const char *name, sortie_error *error) {
    for (int i = 0; i < sortie_mission_count(mission, SORTIE_PRIZE); i++)
        if (!strcmp(sortie_mission_point(mission, SORTIE_PRIZE, i).name, name))
            return sortie_mission_set_done(mission, i, true, error);
    return FAIL(error, "done: there is no prize called %.200s", name);
}

PyObject *native_advance(PyObject *module, PyObject *arguments) {
    (void)module;
    PyObject *handle;
    double now;
    span names;
    sortie_mission *mission =
        PyArg_ParseTuple(arguments, "OdO&", &handle, &now, to_span, &names) ? copy_of(handle) : NULL;
    if (!mission) return NULL;
    sortie_error error;
    bool is_changed = sortie_mission_set(mission, SORTIE_NOW, now, &error);
    for (const char *name = names.bytes; is_changed && name < names.bytes + names.size; name += strlen(name) + 1)
        is_changed = mark_done(mission, name, &error);
    return mission_or_error(mission, is_changed, &error);
}
