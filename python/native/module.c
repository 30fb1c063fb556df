/* The module, its handles and its errors. */
#include "native.h"

static const char *const HANDLE_NAMES[] = {"sortie.map", "sortie.mission", "sortie.solver", "sortie.plan",
                                           "sortie.report"};

static void destroy(handle_kind kind, void *pointer) {
    switch (kind) {
    case MAP_HANDLE: sortie_map_destroy(pointer); break;
    case MISSION_HANDLE: sortie_mission_destroy(pointer); break;
    case SOLVER_HANDLE: sortie_solver_destroy(pointer); break;
    case PLAN_HANDLE: sortie_plan_destroy(pointer); break;
    case REPORT_HANDLE: sortie_report_destroy(pointer); break;
    }
}

static void destroy_handle(PyObject *handle) {
    handle_kind kind = MAP_HANDLE;
    while (!handle_is(handle, kind)) kind++;
    destroy(kind, handle_get(handle, kind));
}

PyObject *handle_new(handle_kind kind, void *pointer) {
    if (!pointer) return PyErr_NoMemory();
    PyObject *handle = PyCapsule_New(pointer, HANDLE_NAMES[kind], destroy_handle);
    if (!handle) destroy(kind, pointer);
    return handle;
}

void *handle_get(PyObject *handle, handle_kind kind) {
    return PyCapsule_GetPointer(handle, HANDLE_NAMES[kind]);
}

bool handle_is(PyObject *handle, handle_kind kind) {
    return PyCapsule_IsValid(handle, HANDLE_NAMES[kind]);
}

int to_span(PyObject *argument, void *found) {
    span *text = found;
    *text = (span){0};
    if (argument == Py_None) return true;
    if (PyBytes_Check(argument)) *text = (span){PyBytes_AsString(argument), PyBytes_Size(argument)};
    else text->bytes = PyUnicode_AsUTF8AndSize(argument, &text->size);
    return text->bytes != NULL;
}

static PyObject *error_object(const sortie_error *error) {
    PyObject *errors = PyImport_ImportModule("sortie._errors");
    PyObject *made = errors ? PyObject_CallMethod(errors, "from_native", "yyii", error->message, error->file,
                                                  error->line, error->column)
                            : NULL;
    Py_XDECREF(errors);
    return made;
}

PyObject *raise_error(const sortie_error *error) {
    if (error->code == SORTIE_NO_MEMORY) return PyErr_NoMemory();
    PyObject *made = error_object(error);
    if (made) PyErr_SetObject((PyObject *)Py_TYPE(made), made);
    Py_XDECREF(made);
    return NULL;
}

void note_warning(const sortie_error *warning, void *context) {
    PyGILState_STATE lock = PyGILState_Ensure();
    PyObject *made = error_object(warning);
    if (!made || PyList_Append(context, made) < 0) PyErr_WriteUnraisable(context);
    Py_XDECREF(made);
    PyGILState_Release(lock);
}

static PyObject *native_defaults(PyObject *module, PyObject *arguments) {
    (void)module, (void)arguments;
    sortie_options options = sortie_default_options();
    return Py_BuildValue("sdKi", sortie_version(), options.time_limit, (unsigned long long)options.seed,
                         options.threads);
}

static PyMethodDef functions[] = {
    {"defaults", native_defaults, METH_VARARGS}, {"grid", native_grid, METH_VARARGS},
    {"table", native_table, METH_VARARGS},       {"read", native_read, METH_VARARGS},
    {"follow", native_follow, METH_VARARGS},     {"solver", native_solver, METH_VARARGS},
    {"solve", native_solve, METH_VARARGS},       {"audit", native_audit, METH_VARARGS},
    {"tabulate", native_tabulate, METH_VARARGS}, {"check", native_check, METH_VARARGS},
    {"write", native_write, METH_VARARGS},       {"explain", native_explain, METH_VARARGS},
    {"draw", native_draw, METH_VARARGS},         {"vias", native_vias, METH_VARARGS},
    {"costmap", native_costmap, METH_VARARGS},   {"join", native_join, METH_VARARGS},
    {"moves", native_moves, METH_VARARGS},       {"copy", native_copy, METH_VARARGS},
    {"block", native_block, METH_VARARGS},       {"move", native_move, METH_VARARGS},
    {"advance", native_advance, METH_VARARGS},   {NULL}};

static PyModuleDef definition = {PyModuleDef_HEAD_INIT, "sortie._native", .m_methods = functions};

PyMODINIT_FUNC PyInit__native(void);
PyMODINIT_FUNC PyInit__native(void) {
    return PyModuleDef_Init(&definition);
}
