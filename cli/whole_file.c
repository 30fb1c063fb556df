#include "whole_file.h"

#include "report.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MOST_LINKS_FOLLOWED = 40 };

const char *base_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

/* `joined` has PATH_MAX bytes. A path that is too long becomes empty, which names no file. */
static const char *beside(const char *path, const char *name, char *joined) {
    int folder_length = name[0] == '/' ? 0 : (int)(base_name(path) - path);
    if (snprintf(joined, PATH_MAX, "%.*s%s", folder_length, path, name) >= PATH_MAX) joined[0] = '\0';
    return joined;
}

/* Where a chain of symbolic links ends, even if nothing is there. `end` has PATH_MAX bytes. */
static const char *follow_links(const char *path, char *end) {
    char target[PATH_MAX], next[PATH_MAX];
    snprintf(end, PATH_MAX, "%s", path);
    ssize_t length;
    for (int i = 0; i < MOST_LINKS_FOLLOWED && (length = readlink(end, target, sizeof target - 1)) > 0; i++) {
        target[length] = '\0';
        snprintf(end, PATH_MAX, "%s", beside(end, target, next));
    }
    return end;
}

static bool is_same(const struct stat *a, const struct stat *b) {
    return a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

static bool exist_as_one(const char *a, const char *b) {
    struct stat first, second;
    return stat(a, &first) == 0 && stat(b, &second) == 0 && is_same(&first, &second);
}

bool is_one_file(const char *a, const char *b) {
    char ends[2][PATH_MAX], folders[2][PATH_MAX];
    if (exist_as_one(a, b)) return true;
    a = follow_links(a, ends[0]);
    b = follow_links(b, ends[1]);
    return !strcmp(base_name(a), base_name(b)) && exist_as_one(beside(a, ".", folders[0]), beside(b, ".", folders[1]));
}

bool is_standard_output(const char *path) {
    struct stat file, output;
    return stat(path, &file) == 0 && S_ISREG(file.st_mode) && fstat(STDOUT_FILENO, &output) == 0 &&
           is_same(&file, &output);
}

bool is_file(const char *path) {
    struct stat facts;
    return stat(path, &facts) == 0 && S_ISREG(facts.st_mode);
}

bool check_writable(const char *path) {
    char folder[PATH_MAX];
    return access(beside(path, ".", folder), W_OK) == 0 || complain("cannot write %s: %s", path, strerror(errno));
}

typedef struct {
    file_writer *write;
    const void *context;
    sortie_error fault; /* the writer's own */
} contents;

/* Keeps the errno of the first failure. */
static bool write_and_close(FILE *out, contents *what, bool to_disk) {
    if (!out) return false;
    bool is_made = what->write(out, what->context, &what->fault);
    bool written = is_made && fflush(out) == 0 && (!to_disk || fsync(fileno(out)) == 0);
    int cause = is_made || ferror(out) ? errno : ENOMEM;
    if (ferror(out)) what->fault.code = SORTIE_OK;
    bool closed = fclose(out) == 0;
    if (!written) errno = cause;
    return written && closed;
}

static mode_t usual_mode(void) {
    mode_t mask = umask(0);
    umask(mask);
    return 0666 & ~mask;
}

static bool replace(const char *path, mode_t mode, contents *what) {
    char temporary[PATH_MAX + 16];
    snprintf(temporary, sizeof temporary, "%s.XXXXXX", path);
    int descriptor = mkstemp(temporary);
    if (descriptor < 0) return false;
    fchmod(descriptor, mode);
    FILE *out = fdopen(descriptor, "wb");
    if (!out) close(descriptor);
    if (write_and_close(out, what, true) && rename(temporary, path) == 0) return true;
    int cause = errno;
    unlink(temporary);
    errno = cause;
    return false;
}

/* A link is followed. A pipe or a device cannot be replaced, so it is written to. */
bool write_whole_file(const char *path, file_writer *writer, const void *context, sortie_error *error) {
    struct stat facts;
    char target[PATH_MAX];
    contents what = {writer, context};
    bool written = stat(path, &facts) != 0   ? replace(follow_links(path, target), usual_mode(), &what)
                   : !S_ISREG(facts.st_mode) ? write_and_close(fopen(path, "wb"), &what, false)
                                             : realpath(path, target) && replace(target, facts.st_mode & 0777, &what);
    if (written) return true;
    const char *cause = what.fault.code ? what.fault.message : errno == ENOMEM ? "out of memory" : strerror(errno);
    *error = (sortie_error){.code = SORTIE_FILE_ERROR};
    snprintf(error->message, sizeof error->message, "cannot write %s: %.200s", path, cause);
    return false;
}
