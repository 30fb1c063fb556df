/* The bytes of a file, streamed or whole. Text loses its byte order mark here, and is refused if it has NUL bytes or
 * is in a well-known format that is not read. */
#pragma once

#include "base/memory.h"
#include "read/text/place.h"
#include "read/text/text.h"
#include "read/text/timer.h"

#define UTF8_MARK "\xef\xbb\xbf"

enum { SOURCE_MOST_BYTES = 1 << 29 }; /* held at once: a whole file, or a line of a stream */

/* What a file is, under any of its names. */
typedef struct {
    uint64_t device, inode;
} file_identity;

typedef VEC(file_identity) file_set;

bool file_set_has(const file_set *files, const char *path);

/* Adds the regular file at `path`, if there is one. False if memory runs out. */
bool file_set_note(file_set *files, const char *path);

typedef struct {
    const char *name; /* not owned */
    int descriptor;   /* -1 once all is read */
    bool is_text, begun;
    bool may_wait;     /* it is no regular file */
    read_timer *timer; /* or NULL. It is paused while the source waits */
    VEC(char) buffer;  /* with a terminator after its count */
    int cursor;        /* what lies before it may be dropped */
    int lines_dropped, columns_dropped;
} source;

/* "-" is standard input. A regular file joins `opened`, unless that is NULL. Close the source even if this fails. */
bool source_open(source *input, const char *path, bool is_text, file_set *opened, read_timer *timer,
                 sortie_error *error);
bool source_open_text(source *input, slice text, const char *name, sortie_error *error);
void source_close(source *input);

static inline bool source_is_spent(const source *input) {
    return input->descriptor < 0;
}

static inline slice source_rest(const source *input) {
    return (slice){input->buffer.at + input->cursor, (size_t)(input->buffer.count - input->cursor)};
}

/* Reads some more, or finds the end. It may move the buffer. */
bool source_fill(source *input, sortie_error *error);

bool source_read_all(source *input, sortie_error *error);

/* Reads until the rest holds a whole line that is not blank, or all there is. */
bool source_read_line(source *input, sortie_error *error);

bool source_is_ready(const source *input, int milliseconds);

/* The place of the cursor. */
place source_place(const source *input);

/* Reads a whole file into `pool`. A file that cannot be read is blamed on `named_at`, if that has a file. */
bool load_file(const char *path, bool is_text, place named_at, file_set *opened, read_timer *timer, arena *pool,
               slice *bytes, sortie_error *error);

/* `path` as seen from the folder of the file that names it, with `~/` for the home folder; NULL if memory runs out. */
const char *path_beside(const char *file, const char *path, arena *pool);
