/* The entry point, and the messages that go back. */
#include "call.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

FILE *capture_open(capture *stream) {
    *stream = (capture){0};
    return stream->out = open_memstream(&stream->text, &stream->size);
}

char *capture_close(capture *stream, bool is_written) {
    if (stream->out && fclose(stream->out) == 0 && is_written) return stream->text;
    free(stream->text);
    return NULL;
}

bool call_fail(call *self, const char *format, ...) {
    self->error = (sortie_error){SORTIE_BAD_INPUT};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(self->error.message, sizeof self->error.message, format, arguments);
    va_end(arguments);
    return false;
}

bool call_fail_memory(call *self) {
    return call_fail(self, "out of memory");
}

/* Takes over `value`. False if memory runs out. */
static bool tell(const call *self, const char *event, json_t *value) {
    char *json = json_dumps(value, JSON_ENCODE_ANY | JSON_COMPACT);
    json_decref(value);
    if (!json) return false;
    self->listen(event, json);
    free(json);
    return true;
}

bool call_answer(call *self, json_t *value) {
    return tell(self, "answer", value) || call_fail_memory(self);
}

static json_t *unless_zero(int number) {
    return number ? json_integer(number) : NULL;
}

static bool tell_message(const call *self, const char *event, sortie_error said) {
    if (self->is_object && !strcmp(said.file, option_name(self))) {
        said.file[0] = '\0';
        said.line = said.column = 0;
    }
    capture stream;
    char *line = capture_close(&stream, sortie_write_error(capture_open(&stream), &said));
    if (!line) return false;
    json_t *message =
        json_pack("{s:s%, s:s*, s:o*, s:o*}", "message", line, strlen(line) - 1, "file",
                  said.file[0] ? said.file : NULL, "line", unless_zero(said.line), "column", unless_zero(said.column));
    free(line);
    return tell(self, event, message);
}

void call_warn(const sortie_error *warning, void *context) {
    const call *self = context;
    if (self->is_muted) return;
    sortie_error labelled = *warning;
    if (!warning->code) snprintf(labelled.message, sizeof labelled.message, "warning: %.1000s", warning->message);
    tell_message(self, warning->code ? "fault" : "warning", labelled);
}

static bool answer_keys(call *self) {
    json_t *rows = json_array();
    const sortie_key *key;
    for (int i = 0; (key = sortie_key_at(i)); i++)
        json_array_append_new(rows,
                              json_pack("{s:s, s:s?, s:s}", "name", key->name, "value", key->value, "help", key->help));
    return call_answer(self, rows);
}

static bool answer_identify(call *self) {
    static const char *const NAMES[] = {
        [SORTIE_FILE_UNKNOWN] = "unknown",  [SORTIE_FILE_MISSION] = "mission", [SORTIE_FILE_BENCHMARK] = "benchmark",
        [SORTIE_FILE_NUMBERS] = "numbers",  [SORTIE_FILE_GRID] = "grid",       [SORTIE_FILE_MAP] = "map",
        [SORTIE_FILE_ROS_MAP] = "ros",      [SORTIE_FILE_TILED_MAP] = "tiled", [SORTIE_FILE_POINTS] = "points",
        [SORTIE_FILE_DOCKS] = "docks",      [SORTIE_FILE_PART] = "part",       [SORTIE_FILE_PLAN] = "plan",
        [SORTIE_FILE_WORKBOOK] = "workbook"};
    return call_answer(self, json_string(NAMES[sortie_identify(self->text, self->size, option_name(self))]));
}

static bool answer(call *self, const char *verb) {
    if (!strcmp(verb, "solve")) return answer_solve(self);
    if (!strcmp(verb, "audit")) return answer_audit(self);
    if (!strcmp(verb, "describe")) return answer_describe(self);
    if (!strcmp(verb, "explain")) return answer_explain(self);
    if (!strcmp(verb, "identify")) return answer_identify(self);
    if (!strcmp(verb, "keys")) return answer_keys(self);
    return call_answer(self, json_string(sortie_version()));
}

void call_run(const char *request, const char *text, size_t size, call_listener *listen) {
    call self = {listen, .text = text, .size = size};
    json_error_t fault;
    json_t *asked = json_loads(request, JSON_DECODE_INT_AS_REAL, &fault);
    self.options = json_object_get(asked, "options");
    self.is_object = json_is_true(json_object_get(asked, "isObject"));
    const char *verb = json_string_value(json_object_get(asked, "verb"));
    bool is_answered = verb ? answer(&self, verb) : call_fail(&self, "an option has a NUL or half a character");
    sortie_mission_destroy(self.mission);
    sortie_reader_destroy(self.reader);
    if (!is_answered && !tell_message(&self, "error", self.error)) listen("error", "{\"message\": \"out of memory\"}");
    json_decref(asked);
}
