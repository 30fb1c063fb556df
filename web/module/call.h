/* One call from JavaScript. The request comes as JSON, and all that goes back is told as JSON to a listener. */
#pragma once

#include <jansson.h>
#include <sortie/io.h>

/* `event` is "warning", "fault", "progress", and last "answer" or "error". False stops a search. */
typedef bool call_listener(const char *event, const char *json);

typedef struct {
    call_listener *listen;
    json_t *options; /* those of types.ts */
    const char *text;
    size_t size;
    bool is_object; /* the text was made of an object, so that its lines and columns mean nothing to the caller */
    bool is_muted;  /* while it reads missions that were not asked for */
    sortie_reader *reader;
    sortie_mission *mission;
    int64_t missions_read;
    double reading_seconds; /* of the mission */
    sortie_error error;
} call;

/* `request` has `verb`, `options` and `isObject`. `text` is the mission's. */
void call_run(const char *request, const char *text, size_t size, call_listener *listen);

/* Sets the call's error, and is false. */
bool call_fail(call *self, const char *format, ...) __attribute__((format(printf, 2, 3)));
bool call_fail_memory(call *self);

/* Takes over `value`, which is NULL if memory ran out. */
bool call_answer(call *self, json_t *value);

/* A sortie_warning_callback, whose context is the call. */
void call_warn(const sortie_error *warning, void *context);

/* A stream into memory. */
typedef struct {
    FILE *out;
    char *text;
    size_t size;
} capture;

/* NULL if memory runs out, which the library's writers take. */
FILE *capture_open(capture *stream);

/* The text, which the caller frees; NULL unless it is whole. */
char *capture_close(capture *stream, bool is_written);

/* These leave the value as it is if the option is not given. */
bool option_text(call *self, const char *name, const char **text);
bool option_whole(call *self, const char *name, int64_t least, int64_t *number);

/* The name of the mission's text. */
const char *option_name(const call *self);

/* Opens the reader, and reads the mission that `case` picks, or else the first. */
bool read_mission(call *self, bool for_inspection);

/* Reads on until `missions_read` is `most` or the text ends. The call's mission stays. */
bool read_past(call *self, int64_t most);

/* As read_mission, but a text of several needs a `case`. */
bool read_only_mission(call *self);

/* The verbs. Each tells its answer, or is false and sets the error. */
bool answer_solve(call *self);
bool answer_audit(call *self);
bool answer_describe(call *self);
bool answer_explain(call *self);
