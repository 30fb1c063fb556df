/* The binding's C half. It passes text, bytes and handles; the Python half gives them their types.
 *
 * A handle is a capsule that owns what it points to. Every function that may take long lets other threads run. */
#pragma once

#include <Python.h>
#include <sortie/draw.h>
#include <sortie/io.h>

typedef enum { MAP_HANDLE, MISSION_HANDLE, SOLVER_HANDLE, PLAN_HANDLE, REPORT_HANDLE } handle_kind;

/* Destroys `pointer` if it fails. NULL is taken for a lack of memory. */
PyObject *handle_new(handle_kind kind, void *pointer);

/* NULL, with an exception, if it is of another kind. */
void *handle_get(PyObject *handle, handle_kind kind);
bool handle_is(PyObject *handle, handle_kind kind);

#define FAIL(error, ...)                                                                                               \
    (*(error) = (sortie_error){SORTIE_BAD_INPUT}, snprintf((error)->message, sizeof(error)->message, __VA_ARGS__),     \
     false)

/* Raises what the package makes of the error, and returns NULL. */
PyObject *raise_error(const sortie_error *error);

/* Appends to the list that `context` is. It may be called without the interpreter's lock. */
sortie_warning_callback note_warning;

/* Bytes that an argument owns. */
typedef struct {
    const char *bytes; /* NULL for None */
    Py_ssize_t size;
} span;

/* For the format "O&", from bytes, a string or None. Formats with '#' must not be used: built with the headers of
 * Python 3.13 or later, they fail on earlier ones. Nor may Py_RETURN_NONE, which there takes no reference. */
int to_span(PyObject *argument, void *found);

/* A stream whose bytes become an object. */
typedef struct {
    FILE *out;
    char *bytes;
    size_t size;
} capture;

bool capture_open(capture *stream);

/* Closes it. If the writer failed it raises `error` or, if that is NULL, MemoryError. */
PyObject *capture_finish(capture *stream, bool is_written, const sortie_error *error);

/* The module's functions. _native.pyi says what they take. */
typedef PyObject *native_function(PyObject *module, PyObject *arguments);
native_function native_grid, native_table, native_read, native_follow, native_solver, native_solve, native_audit,
    native_tabulate, native_check, native_write, native_draw, native_vias, native_costmap, native_moves, native_join,
    native_copy, native_block, native_move, native_advance, native_explain;

bool find_format(const char *name, sortie_format *format, sortie_error *error);

/* From the file `name` if there is no text. */
sortie_plan *load_plan(const char *name, span text, sortie_error *error);
