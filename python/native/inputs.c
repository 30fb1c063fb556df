/* Maps from arrays, and missions and plans from files or text. */
#include "native.h"

#include <math.h>

static bool fill_with_decimals(sortie_map *map, int width, int height, const double *costs, sortie_error *error) {
    size_t cells = (size_t)width * height;
    uint8_t *whole = malloc(cells + 1);
    if (!whole) return *error = (sortie_error){SORTIE_NO_MEMORY}, false;
    size_t cell = 0;
    for (; cell < cells; cell++) {
        bool is_wall = costs[cell] == 0 || costs[cell] == INFINITY;
        if (!is_wall && !(costs[cell] >= 1 && costs[cell] <= UINT8_MAX)) break;
        whole[cell] = is_wall ? 0 : (uint8_t)costs[cell];
    }
    bool is_filled = cell == cells
                         ? sortie_map_fill(map, width, height, whole, error)
                         : FAIL(error, "the cell [%zu, %zu] costs %g; it must be 0 or inf for a wall, or from 1 to 255",
                                cell % width, cell / width, costs[cell]);
    for (cell = 0; is_filled && cell < cells; cell++)
        if (whole[cell] && whole[cell] != costs[cell])
            is_filled = sortie_map_slow(map, (int)(cell % width), (int)(cell / width), costs[cell], error);
    free(whole);
    return is_filled;
}

static PyObject *map_or_error(sortie_map *map, bool is_filled, const sortie_error *error) {
    if (is_filled || !map) return handle_new(MAP_HANDLE, map);
    sortie_map_destroy(map);
    return raise_error(error);
}

PyObject *native_grid(PyObject *module, PyObject *arguments) {
    (void)module;
    span costs;
    int height, width;
    if (!PyArg_ParseTuple(arguments, "O&ii", to_span, &costs, &height, &width)) return NULL;
    sortie_error error;
    sortie_map *map = sortie_map_create();
    PyThreadState *thread = PyEval_SaveThread();
    bool is_filled = map && (costs.size == (Py_ssize_t)width * height
                                 ? sortie_map_fill(map, width, height, (const uint8_t *)costs.bytes, &error)
                                 : fill_with_decimals(map, width, height, (const void *)costs.bytes, &error));
    PyEval_RestoreThread(thread);
    return map_or_error(map, is_filled, &error);
}

PyObject *native_costmap(PyObject *module, PyObject *arguments) {
    (void)module;
    span costs, is_unknown;
    int height, width;
    sortie_frame frame;
    if (!PyArg_ParseTuple(arguments, "O&O&iidddd", to_span, &costs, to_span, &is_unknown, &height, &width,
                          &frame.resolution, &frame.origin.x, &frame.origin.y, &frame.yaw))
        return NULL;
    sortie_error error;
    sortie_map *map = sortie_map_create();
    PyThreadState *thread = PyEval_SaveThread();
    bool is_filled = map && sortie_map_fill(map, width, height, (const uint8_t *)costs.bytes, &error) &&
                     sortie_map_set_frame(map, &frame, &error);
    for (int cell = 0; is_filled && cell < is_unknown.size; cell++)
        is_filled =
            !is_unknown.bytes[cell] || sortie_map_block(map, cell % width, cell / width, SORTIE_UNEXPLORED, &error);
    PyEval_RestoreThread(thread);
    return map_or_error(map, is_filled, &error);
}

PyObject *native_join(PyObject *module, PyObject *arguments) {
    (void)module;
    PyObject *floors, *handle;
    if (!PyArg_ParseTuple(arguments, "O!", &PyList_Type, &floors)) return NULL;
    const sortie_map *grids[SORTIE_MAX_FLOORS];
    const char *names[SORTIE_MAX_FLOORS];
    int count = (int)PyList_Size(floors);
    for (int i = 0; i < count && i < SORTIE_MAX_FLOORS; i++)
        if (!PyArg_ParseTuple(PyList_GetItem(floors, i), "sO", &names[i], &handle) ||
            !(grids[i] = sortie_mission_map(handle_get(handle, MISSION_HANDLE))))
            return NULL;
    sortie_error error;
    sortie_map *map = sortie_map_create();
    PyThreadState *thread = PyEval_SaveThread();
    bool is_joined = map && sortie_map_join_floors(map, count, grids, names, &error);
    PyEval_RestoreThread(thread);
    return map_or_error(map, is_joined, &error);
}

PyObject *native_moves(PyObject *module, PyObject *arguments) {
    (void)module;
    PyObject *handle;
    const sortie_mission *mission =
        PyArg_ParseTuple(arguments, "O", &handle) ? handle_get(handle, MISSION_HANDLE) : NULL;
    return mission ? PyLong_FromLong(sortie_mission_rules(mission).moves) : NULL;
}

PyObject *native_table(PyObject *module, PyObject *arguments) {
    (void)module;
    span times;
    int count;
    if (!PyArg_ParseTuple(arguments, "O&i", to_span, &times, &count)) return NULL;
    sortie_error error;
    sortie_map *map = sortie_map_create();
    PyThreadState *thread = PyEval_SaveThread();
    bool is_filled = map && sortie_map_fill_table(map, count, (const void *)times.bytes, &error);
    PyEval_RestoreThread(thread);
    return map_or_error(map, is_filled, &error);
}

typedef struct {
    const char *name, *format;
    span text;
    Py_ssize_t number;
    sortie_map *own_map;
    const sortie_mission *prepared; /* whose map is to be shared, or NULL */
    sortie_read_options options;
} mission_source;

bool find_format(const char *name, sortie_format *format, sortie_error *error) {
    for (*format = 0; sortie_format_name(*format); ++*format)
        if (!strcmp(name, sortie_format_name(*format))) return true;
    return FAIL(error, "there is no format '%.60s'", name);
}

static sortie_reader *open_source(mission_source *source, sortie_error *error) {
    if (source->format && !find_format(source->format, &source->options.format, error)) return NULL;
    return source->text.bytes
               ? sortie_reader_open_text(source->text.bytes, source->text.size, source->name, &source->options, error)
               : sortie_reader_open(source->name, &source->options, error);
}

static bool give_map(const mission_source *source, sortie_reader *reader, sortie_error *error) {
    if (source->own_map) return sortie_reader_shape_map(reader, source->own_map, sortie_default_rules().moves, error);
    return !source->prepared || sortie_reader_share_map(reader, sortie_mission_map(source->prepared),
                                                        sortie_mission_rules(source->prepared).moves, error);
}

/* Of a file, the mission of that number from 1; or, for 0, its only one. */
static bool pick_mission(const mission_source *source, sortie_reader *reader, sortie_mission *mission,
                         sortie_error *error) {
    sortie_read_status status = SORTIE_READ_MISSION, before;
    Py_ssize_t count = 0;
    do {
        before = status;
        status = sortie_reader_next(reader, mission, error);
    } while (status != SORTIE_READ_END && ++count < source->number);
    if (status == SORTIE_READ_END && before == SORTIE_READ_BAD) return false; /* that fault may have ended the file */
    if (status == SORTIE_READ_END)
        return FAIL(error, "%s has %zd missions, so there is no case %zd", source->name, count,
                    source->number ? source->number : 1);
    if (status == SORTIE_READ_BAD || source->number || source->text.bytes) return status == SORTIE_READ_MISSION;
    sortie_mission *second = sortie_mission_create();
    status = sortie_reader_next(reader, second, error);
    sortie_mission_destroy(second);
    return status == SORTIE_READ_END || FAIL(error, "%s has several missions; pick one with case=", source->name);
}

static PyObject *read_mission(mission_source *source) {
    sortie_error error = {SORTIE_NO_MEMORY};
    PyThreadState *thread = PyEval_SaveThread();
    sortie_mission *mission = sortie_mission_create();
    sortie_reader *reader = mission ? open_source(source, &error) : NULL;
    bool is_read = reader && give_map(source, reader, &error) && pick_mission(source, reader, mission, &error);
    sortie_reader_destroy(reader);
    PyEval_RestoreThread(thread);
    if (is_read) return handle_new(MISSION_HANDLE, mission);
    sortie_mission_destroy(mission);
    return raise_error(&error);
}

PyObject *native_read(PyObject *module, PyObject *arguments) {
    (void)module;
    mission_source source = {.options = {.warn = note_warning}};
    PyObject *pairs, *map;
    int is_only_map;
    if (!PyArg_ParseTuple(arguments, "yO&O!OznpO", &source.name, to_span, &source.text, &PyList_Type, &pairs, &map,
                          &source.format, &source.number, &is_only_map, &source.options.context))
        return NULL;
    source.own_map = handle_is(map, MAP_HANDLE) ? handle_get(map, MAP_HANDLE) : NULL;
    source.prepared = handle_is(map, MISSION_HANDLE) ? handle_get(map, MISSION_HANDLE) : NULL;
    int count = (int)PyList_Size(pairs), parsed = 0;
    sortie_setting *settings = PyMem_Calloc(count + 1, sizeof *settings);
    if (!settings) return PyErr_NoMemory();
    while (parsed < count &&
           PyArg_ParseTuple(PyList_GetItem(pairs, parsed), "sy", &settings[parsed].key, &settings[parsed].value))
        parsed++;
    source.options.settings = settings;
    source.options.setting_count = count;
    source.options.for_inspection = is_only_map;
    PyObject *mission = parsed == count ? read_mission(&source) : NULL;
    PyMem_Free(settings);
    return mission;
}

sortie_plan *load_plan(const char *name, span text, sortie_error *error) {
    return text.bytes ? sortie_round_load_text(text.bytes, text.size, name, error) : sortie_round_load(name, error);
}

PyObject *native_follow(PyObject *module, PyObject *arguments) {
    (void)module;
    PyObject *handle, *warnings;
    const char *name;
    span text;
    if (!PyArg_ParseTuple(arguments, "OyO&O", &handle, &name, to_span, &text, &warnings)) return NULL;
    sortie_mission *mission = handle_get(handle, MISSION_HANDLE);
    if (!mission) return NULL;
    sortie_error error;
    sortie_plan *plan = load_plan(name, text, &error);
    bool follows = plan && sortie_plan_follow(plan, mission, note_warning, warnings, &error);
    sortie_plan_destroy(plan);
    return follows ? Py_NewRef(Py_None) : raise_error(&error);
}
