/* Plans and reports as JSON, text and pictures. */
#include "native.h"

#include "cli/painter.h"

bool capture_open(capture *stream) {
    *stream = (capture){0};
    stream->out = open_memstream(&stream->bytes, &stream->size);
    return stream->out || PyErr_NoMemory();
}

PyObject *capture_finish(capture *stream, bool is_written, const sortie_error *error) {
    bool is_closed = fclose(stream->out) == 0;
    PyObject *bytes = is_written && is_closed ? PyBytes_FromStringAndSize(stream->bytes, (Py_ssize_t)stream->size)
                      : !is_written && error  ? raise_error(error)
                                              : PyErr_NoMemory();
    free(stream->bytes);
    return bytes;
}

/* A mission, and one of the other two. */
typedef struct {
    const sortie_mission *mission;
    const sortie_plan *plan;
    const sortie_report *report;
} subject;

static bool find_subject(PyObject *mission, PyObject *answer, subject *shown) {
    *shown = (subject){handle_get(mission, MISSION_HANDLE)};
    if (!shown->mission) return false;
    if (handle_is(answer, REPORT_HANDLE)) shown->report = handle_get(answer, REPORT_HANDLE);
    else shown->plan = handle_get(answer, PLAN_HANDLE);
    return shown->report || shown->plan;
}

static bool write_subject(FILE *out, subject shown, bool as_json) {
    if (shown.report)
        return as_json ? sortie_write_report_json(out, shown.mission, shown.report, NULL)
                       : sortie_write_report_text(out, shown.mission, shown.report, NULL, NULL);
    return as_json ? sortie_write_plan_json(out, shown.mission, shown.plan)
                   : sortie_write_plan_text(out, shown.mission, shown.plan, NULL);
}

PyObject *native_write(PyObject *module, PyObject *arguments) {
    (void)module;
    PyObject *mission, *answer;
    int as_json;
    subject shown;
    capture stream;
    if (!PyArg_ParseTuple(arguments, "OOp", &mission, &answer, &as_json) || !find_subject(mission, answer, &shown) ||
        !capture_open(&stream))
        return NULL;
    return capture_finish(&stream, write_subject(stream.out, shown, as_json), NULL);
}

PyObject *native_explain(PyObject *module, PyObject *arguments) {
    (void)module;
    PyObject *handle;
    const char *name;
    if (!PyArg_ParseTuple(arguments, "Os", &handle, &name)) return NULL;
    const sortie_mission *mission = handle_get(handle, MISSION_HANDLE);
    sortie_format judge;
    capture stream;
    sortie_error error;
    if (!mission || !capture_open(&stream)) return NULL;
    PyThreadState *thread = PyEval_SaveThread();
    bool is_written = find_format(name, &judge, &error) && sortie_explain(stream.out, judge, mission, &error);
    PyEval_RestoreThread(thread);
    return capture_finish(&stream, is_written, &error);
}

/* The steps of the via points on the way to a stop. */
static PyObject *vias_to(const sortie_mission *mission, const sortie_plan *route, int stop) {
    PyObject *steps = PyList_New(0);
    int step = stop ? route->stops[stop - 1].step : -1;
    while (steps && (step = sortie_next_via(mission, route, stop, step)) >= 0) {
        PyObject *number = PyLong_FromLong(step);
        if (!number || PyList_Append(steps, number) < 0) Py_CLEAR(steps);
        Py_XDECREF(number);
    }
    return steps;
}

PyObject *native_vias(PyObject *module, PyObject *arguments) {
    (void)module;
    PyObject *mission_handle, *plan_handle;
    int vehicle, stop;
    if (!PyArg_ParseTuple(arguments, "OOii", &mission_handle, &plan_handle, &vehicle, &stop)) return NULL;
    const sortie_mission *mission = handle_get(mission_handle, MISSION_HANDLE);
    const sortie_plan *plan = mission ? handle_get(plan_handle, PLAN_HANDLE) : NULL;
    if (!plan) return NULL;
    if (plan->fallback) plan = plan->fallback;
    return vias_to(mission, plan->route_count ? &plan->routes[vehicle] : plan, stop);
}

PyObject *native_draw(PyObject *module, PyObject *arguments) {
    (void)module;
    PyObject *mission, *answer;
    const char *ending, *path;
    subject shown;
    painter pictures;
    if (!PyArg_ParseTuple(arguments, "OOsy", &mission, &answer, &ending, &path) ||
        !find_subject(mission, answer, &shown))
        return NULL;
    if (!painter_load(&pictures, path)) return PyErr_Format(PyExc_ImportError, "cannot draw: %s", dlerror());
    sortie_picture_format format = SORTIE_PICTURE_PNG;
    while (pictures.format_name(format) && strcmp(pictures.format_name(format), ending) != 0) format++;
    if (!pictures.format_name(format)) return Py_NewRef(Py_None);
    capture stream;
    sortie_error error;
    if (!capture_open(&stream)) return NULL;
    PyThreadState *thread = PyEval_SaveThread();
    bool is_drawn = shown.report ? pictures.report(stream.out, format, shown.mission, shown.report, &error)
                                 : pictures.plan(stream.out, format, shown.mission, shown.plan, &error);
    PyEval_RestoreThread(thread);
    return capture_finish(&stream, is_drawn, &error);
}
