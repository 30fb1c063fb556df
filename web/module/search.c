/* Solving, auditing and explaining. */
#include "call.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static bool tell_progress(const sortie_progress *now, void *context) {
    const call *self = context;
    json_t *value = now->has_route ? json_pack("{s:f, s:f, s:o*, s:o*}", "seconds", now->seconds, "score", now->score,
                                               "scoreBound", json_real(now->score_bound), "time", json_real(now->time))
                                   : json_pack("{s:f}", "seconds", now->seconds);
    char *json = json_dumps(value, JSON_COMPACT);
    bool goes_on = !json || self->listen("progress", json);
    free(json);
    json_decref(value);
    return goes_on;
}

/* An endless time limit comes as null. */
static bool read_limits(call *self, sortie_options *options) {
    *options = sortie_default_options();
    options->callback = tell_progress;
    options->context = self;
    int64_t seed = (int64_t)options->seed;
    if (!option_whole(self, "seed", 0, &seed) || !option_whole(self, "workLimit", 1, &options->work_limit))
        return false;
    options->seed = seed;
    const json_t *seconds = json_object_get(self->options, "timeLimit");
    options->has_own_limit = seconds != NULL;
    if (seconds ? json_is_null(seconds) : options->work_limit) options->time_limit = INFINITY;
    else if (seconds) options->time_limit = json_is_number(seconds) ? json_number_value(seconds) : NAN;
    return options->time_limit >= 0 || call_fail(self, "timeLimit must be seconds, such as 10 or 0.5, or Infinity");
}

/* `follow` comes as the plan's text. */
static bool follow_earlier_plan(call *self) {
    const char *text = json_string_value(json_object_get(self->options, "follow"));
    if (!text) return true;
    sortie_plan *plan = sortie_round_load_text(text, strlen(text), "<follow>", &self->error);
    bool follows = plan && sortie_plan_follow(plan, self->mission, call_warn, self, &self->error);
    sortie_plan_destroy(plan);
    return follows;
}

static bool tell_written(call *self, capture *stream, bool is_written) {
    char *json = capture_close(stream, is_written);
    if (!json) return call_fail_memory(self);
    self->listen("answer", json);
    free(json);
    return true;
}

bool answer_solve(call *self) {
    sortie_options options;
    if (!read_limits(self, &options) || !read_only_mission(self) || !follow_earlier_plan(self)) return false;
    options.spent = self->reading_seconds;
    sortie_solver *solver = sortie_solver_create();
    if (!solver) return call_fail_memory(self);
    const sortie_plan *plan = sortie_solve(solver, self->mission, &options, &self->error);
    capture stream;
    bool is_told =
        plan && tell_written(self, &stream, sortie_write_plan_json(capture_open(&stream), self->mission, plan));
    sortie_solver_destroy(solver);
    return is_told;
}

bool answer_audit(call *self) {
    sortie_options options;
    if (!read_limits(self, &options) || !read_only_mission(self)) return false;
    options.spent = self->reading_seconds;
    sortie_solver *solver = sortie_solver_create();
    if (!solver) return call_fail_memory(self);
    sortie_report *report = sortie_audit(solver, self->mission, &options, &self->error);
    sortie_solver_destroy(solver);
    capture stream;
    bool is_told = report && tell_written(self, &stream,
                                          sortie_write_report_json(capture_open(&stream), self->mission, report, NULL));
    sortie_report_destroy(report);
    return is_told;
}

bool answer_explain(call *self) {
    if (!read_mission(self, false)) return false;
    capture stream;
    if (!capture_open(&stream)) return call_fail_memory(self);
    bool is_written = sortie_explain(stream.out, sortie_reader_format(self->reader), self->mission, &self->error);
    char *text = capture_close(&stream, is_written);
    bool is_told = is_written && call_answer(self, json_string(text));
    free(text);
    return is_told;
}
