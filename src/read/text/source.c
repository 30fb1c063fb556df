#include "read/text/source.h"

#include "base/numbers.h"
#include "read/text/foreign.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { CHUNK = 1 << 16 };

static bool fail_to_read(const source *input, sortie_error *error) {
    if (errno == ENOMEM) return FAIL_MEMORY(error);
    char cause[128] = "";
    strerror_r(errno, cause, sizeof cause);
    error_set(error, SORTIE_FILE_ERROR, "cannot read %s: %s", input->name, cause);
    return false;
}

static bool fail_too_large(const source *input, sortie_error *error) {
    return FAIL_AT(error, ((place){input->name, 0, 0}), "a file, or a line of a stream, may have at most 512 MiB");
}

static void stop_reading(source *input) {
    if (input->descriptor > STDIN_FILENO) close(input->descriptor);
    input->descriptor = -1;
}

static bool accept_bytes(source *input, size_t count, sortie_error *error) {
    const char *fresh = input->buffer.at + input->buffer.count;
    input->buffer.count += (int)count;
    input->buffer.at[input->buffer.count] = '\0';
    if (!input->is_text) return true;
    if (!input->begun && begins_with(source_rest(input), UTF8_MARK)) input->cursor = 3, input->columns_dropped = -3;
    if (!input->begun && count && !refuse_foreign_format(source_rest(input), input->name, error)) return false;
    input->begun |= input->buffer.count >= 3;
    if (!memchr(fresh, 0, count)) return true;
    return FAIL_AT(error, ((place){input->name, 0, 0}),
                   "this is not UTF-8 text (it has NUL bytes, as UTF-16 and binary files do); save it as UTF-8");
}

static bool holds_file(const file_set *files, const struct stat *facts) {
    for (int i = files->count; i-- > 0;)
        if (files->at[i].device == (uint64_t)facts->st_dev && files->at[i].inode == facts->st_ino) return true;
    return false;
}

bool file_set_has(const file_set *files, const char *path) {
    struct stat facts;
    return stat(path, &facts) == 0 && holds_file(files, &facts);
}

static bool keep_file(file_set *files, const struct stat *facts) {
    return !S_ISREG(facts->st_mode) || holds_file(files, facts) ||
           VEC_PUSH(*files, (file_identity){facts->st_dev, facts->st_ino});
}

bool file_set_note(file_set *files, const char *path) {
    struct stat facts;
    return stat(path, &facts) != 0 || keep_file(files, &facts);
}

bool source_open(source *input, const char *path, bool is_text, file_set *opened, read_timer *timer,
                 sortie_error *error) {
    bool is_standard = !strcmp(path, "-");
    *input = (source){.name = is_standard ? "<stdin>" : path, .is_text = is_text, .timer = timer};
    timer_pause(timer); /* a named pipe opens only once it has a writer */
    input->descriptor = is_standard ? STDIN_FILENO : open(path, O_RDONLY | O_CLOEXEC);
    struct stat facts;
    if (input->descriptor < 0 || fstat(input->descriptor, &facts) != 0) return fail_to_read(input, error);
    timer_resume(timer);
    input->may_wait = !S_ISREG(facts.st_mode);
    if (opened && !keep_file(opened, &facts)) return FAIL_MEMORY(error);
    return VEC_RESERVE(input->buffer, CHUNK + 1) ? accept_bytes(input, 0, error) : FAIL_MEMORY(error);
}

bool source_open_text(source *input, slice text, const char *name, sortie_error *error) {
    *input = (source){.name = name, .descriptor = -1, .is_text = true};
    if (text.length > SOURCE_MOST_BYTES) return fail_too_large(input, error);
    if (!VEC_RESERVE(input->buffer, text.length + 1)) return FAIL_MEMORY(error);
    if (text.length) memcpy(input->buffer.at, text.at, text.length);
    return accept_bytes(input, text.length, error);
}

void source_close(source *input) {
    stop_reading(input);
    VEC_FREE(input->buffer);
}

/* Counts a block at a time in a byte, which the compiler does in vector lanes. */
static int count_lines(const char *text, int length) {
    int lines = 0, i = 0;
    for (; i + 128 <= length; i += 128) {
        uint8_t block = 0;
        for (int j = 0; j < 128; j++) block += text[i + j] == '\n';
        lines += block;
    }
    for (; i < length; i++) lines += text[i] == '\n';
    return lines;
}

place source_place(const source *input) {
    int line_start = input->cursor;
    while (line_start > 0 && input->buffer.at[line_start - 1] != '\n') line_start--;
    int64_t line = 1 + (int64_t)input->lines_dropped + count_lines(input->buffer.at, line_start);
    int64_t column = 1 + (int64_t)input->cursor - line_start + (line_start ? 0 : input->columns_dropped);
    return (place){input->name, (int)MIN(line, INT32_MAX), (int)MIN(column, INT32_MAX)};
}

static ssize_t read_some(const source *input, char *into, size_t most) {
    ssize_t count;
    (input->may_wait ? timer_pause : timer_resume)(input->timer);
    do count = read(input->descriptor, into, most);
    while (count < 0 && errno == EINTR);
    if (count >= 0) timer_resume(input->timer);
    return count;
}

bool source_fill(source *input, sortie_error *error) {
    if (source_is_spent(input)) return true;
    if (input->cursor) {
        place here = source_place(input);
        input->lines_dropped = here.line - 1;
        input->columns_dropped = here.column - 1;
        input->buffer.count -= input->cursor;
        memmove(input->buffer.at, input->buffer.at + input->cursor, input->buffer.count);
        input->cursor = 0;
        input->begun = true;
    }
    if (input->buffer.count > SOURCE_MOST_BYTES) return fail_too_large(input, error);
    if (!VEC_RESERVE(input->buffer, input->buffer.count + CHUNK / 2)) return FAIL_MEMORY(error);
    ssize_t count =
        read_some(input, input->buffer.at + input->buffer.count, input->buffer.capacity - input->buffer.count - 1);
    if (count < 0) return fail_to_read(input, error);
    if (count == 0) stop_reading(input);
    return accept_bytes(input, count, error);
}

/* 0 if it is not known. */
static int64_t size_of(const source *input) {
    struct stat facts;
    return !source_is_spent(input) && !input->may_wait && fstat(input->descriptor, &facts) == 0 ? facts.st_size : 0;
}

bool source_read_all(source *input, sortie_error *error) {
    int64_t size = size_of(input);
    if (size > SOURCE_MOST_BYTES) return fail_too_large(input, error);
    if (size && !VEC_RESERVE(input->buffer, size + CHUNK)) return FAIL_MEMORY(error);
    while (!source_is_spent(input))
        if (!source_fill(input, error)) return false;
    return true;
}

bool source_read_line(source *input, sortie_error *error) {
    bool has_text = false;
    for (size_t seen = 0; !source_is_spent(input);) {
        for (slice rest = source_rest(input); seen < rest.length; seen++) {
            if (has_text && rest.at[seen] == '\n') return true;
            has_text |= !is_blank(rest.at[seen]);
        }
        if (!source_fill(input, error)) return false;
    }
    return true;
}

bool source_is_ready(const source *input, int milliseconds) {
    slice rest = source_rest(input);
    for (size_t i = 0; i < rest.length; i++)
        if (!is_blank(rest.at[i])) return true;
    return source_is_spent(input) || poll(&(struct pollfd){input->descriptor, POLLIN, 0}, 1, milliseconds) != 0;
}

/* Reads a file of known size straight into the pool, so that a large one is not held twice. */
static bool load_in_place(const source *input, int64_t size, arena *pool, slice *bytes, sortie_error *error) {
    enum { STRETCH = 1 << 22 };
    if (size > SOURCE_MOST_BYTES) return fail_too_large(input, error);
    source kept = *input; /* whose buffer is the pool's, and never grows */
    if (!(kept.buffer.at = TAKE(pool, char, size + 1))) return FAIL_MEMORY(error);
    for (ssize_t count = 1; count && kept.buffer.count < size;) {
        count = read_some(input, kept.buffer.at + kept.buffer.count, MIN(STRETCH, size - kept.buffer.count));
        if (count < 0) return fail_to_read(input, error);
        if (!accept_bytes(&kept, count, error) || !timer_spend(input->timer, count, error)) return false;
    }
    *bytes = source_rest(&kept);
    return true;
}

static bool load_source(source *input, arena *pool, slice *bytes, sortie_error *error) {
    int64_t size = size_of(input);
    if (size) return load_in_place(input, size, pool, bytes, error);
    if (!source_read_all(input, error)) return false;
    *bytes = source_rest(input);
    return (bytes->at = arena_copy(pool, *bytes)) || FAIL_MEMORY(error);
}

bool load_file(const char *path, bool is_text, place named_at, file_set *opened, read_timer *timer, arena *pool,
               slice *bytes, sortie_error *error) {
    source input;
    if (!(path = path_beside("", path, pool))) return FAIL_MEMORY(error);
    bool loaded = source_open(&input, path, is_text, opened, timer, error) && load_source(&input, pool, bytes, error);
    if (!loaded && named_at.file && error && error->code == SORTIE_FILE_ERROR) {
        error_set(error, SORTIE_FILE_ERROR, "%s; correct the path%s", error->message,
                  named_at.line ? ", which is absolute or relative to this file" : "");
        error_locate(error, named_at);
    }
    source_close(&input);
    return loaded;
}

const char *path_beside(const char *file, const char *path, arena *pool) {
    const char *slash = strrchr(file, '/'), *home = strncmp(path, "~/", 2) ? NULL : getenv("HOME");
    if (home && home[0]) return arena_format(pool, "%s%s", home, path + 1);
    if (path[0] == '/' || !slash) return path;
    return arena_format(pool, "%.*s/%s", (int)(slash - file), file, path);
}
