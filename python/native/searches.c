/* The calls that search, and the callback that lets Python stop them. */
#include "native.h"

static const double SECONDS_A_LOOK = 0.05; /* for signals; each takes the interpreter's lock from other threads */

typedef struct {
    sortie_solver *solver;
    const sortie_mission *mission;
    sortie_options options;
    PyObject *progress, *warnings;
    struct {
        const char *name;
        span text;
    } given; /* the plan to check */
    double next_look;
    PyObject *raised[3]; /* by the callback or a signal's handler, on whichever thread */
    PyThreadState *thread;
    sortie_error error;
} search;

static bool tell_progress(const search *self, const sortie_progress *now) {
    if (self->progress == Py_None) return true;
    PyObject *answer = PyObject_CallFunction(self->progress, "diddd", now->seconds, (int)now->has_route, now->score,
                                             now->score_bound, now->time);
    bool goes_on = answer && answer != Py_False;
    Py_XDECREF(answer);
    return goes_on;
}

static bool look_up(const sortie_progress *now, void *context) {
    search *self = context;
    if (self->raised[0]) return false;
    if (self->progress == Py_None && now->seconds < self->next_look) return true;
    self->next_look = now->seconds + SECONDS_A_LOOK;
    PyGILState_STATE lock = PyGILState_Ensure();
    bool goes_on = PyErr_CheckSignals() == 0 && tell_progress(self, now);
    PyErr_Fetch(&self->raised[0], &self->raised[1], &self->raised[2]);
    PyGILState_Release(lock);
    return goes_on;
}

/* Lets go of the interpreter, unless it is false. */
static bool search_begin(search *self, PyObject *arguments) {
    PyObject *solver, *mission;
    long long work_limit;
    unsigned long long seed;
    int has_path, has_own_limit;
    *self = (search){.options = sortie_default_options(), .next_look = SECONDS_A_LOOK};
    if (!PyArg_ParseTuple(arguments, "OO(dLKipdp)OO|yO&", &solver, &mission, &self->options.time_limit, &work_limit,
                          &seed, &self->options.threads, &has_path, &self->options.spent, &has_own_limit,
                          &self->progress, &self->warnings, &self->given.name, to_span, &self->given.text))
        return false;
    self->solver = handle_get(solver, SOLVER_HANDLE);
    self->mission = self->solver ? handle_get(mission, MISSION_HANDLE) : NULL;
    if (!self->mission) return false;
    self->options.work_limit = work_limit;
    self->options.seed = seed;
    self->options.has_own_limit = has_own_limit;
    self->options.detail = has_path ? SORTIE_DETAIL_PATH : SORTIE_DETAIL_STOPS;
    self->options.callback = look_up;
    self->options.context = self;
    self->thread = PyEval_SaveThread();
    return true;
}

/* False if it raises. */
static bool search_end(search *self, bool has_answer) {
    PyEval_RestoreThread(self->thread);
    if (self->raised[0]) PyErr_Restore(self->raised[0], self->raised[1], self->raised[2]);
    else if (!has_answer) raise_error(&self->error);
    return has_answer && !self->raised[0];
}

PyObject *native_solver(PyObject *module, PyObject *arguments) {
    (void)module, (void)arguments;
    return handle_new(SOLVER_HANDLE, sortie_solver_create());
}

PyObject *native_solve(PyObject *module, PyObject *arguments) {
    (void)module;
    search self;
    if (!search_begin(&self, arguments)) return NULL;
    const sortie_plan *solved = sortie_solve(self.solver, self.mission, &self.options, &self.error);
    sortie_plan *plan = solved ? sortie_plan_copy(solved, self.options.detail, &self.error) : NULL;
    if (search_end(&self, plan)) return handle_new(PLAN_HANDLE, plan);
    sortie_plan_destroy(plan);
    return NULL;
}

PyObject *native_audit(PyObject *module, PyObject *arguments) {
    (void)module;
    search self;
    if (!search_begin(&self, arguments)) return NULL;
    sortie_report *report = sortie_audit(self.solver, self.mission, &self.options, &self.error);
    if (search_end(&self, report)) return handle_new(REPORT_HANDLE, report);
    sortie_report_destroy(report);
    return NULL;
}

PyObject *native_tabulate(PyObject *module, PyObject *arguments) {
    (void)module;
    search self;
    capture stream;
    if (!search_begin(&self, arguments)) return NULL;
    const sortie_table *table = sortie_tabulate(self.solver, self.mission, &self.options, &self.error);
    if (!search_end(&self, table)) return NULL;
    if (!table->complete) return Py_NewRef(Py_None);
    if (!capture_open(&stream)) return NULL;
    PyObject *names = capture_finish(&stream, sortie_write_table_names(stream.out, self.mission, table), NULL);
    Py_ssize_t size = (Py_ssize_t)table->count * table->count * (Py_ssize_t)sizeof *table->times;
    return names ? Py_BuildValue("NN", names, PyBytes_FromStringAndSize((const char *)table->times, size)) : NULL;
}

PyObject *native_check(PyObject *module, PyObject *arguments) {
    (void)module;
    search self;
    sortie_review review;
    capture stream;
    if (!search_begin(&self, arguments)) return NULL;
    sortie_plan *plan = load_plan(self.given.name, self.given.text, &self.error);
    bool is_judged = plan && sortie_plan_review(plan, self.solver, self.mission, &self.options, &review, &self.error);
    sortie_plan_destroy(plan);
    if (!search_end(&self, is_judged) || !capture_open(&stream)) return NULL;
    return capture_finish(&stream, sortie_write_review_json(stream.out, self.mission, &review), NULL);
}
