#include "whole_file.h"

#include "report.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

bool has_ending(const char *path, const char *ending) {
    size_t length = strlen(path), tail = strlen(ending);
    return length >= tail && strcasecmp(path + length - tail, ending) == 0;
}

bool check_writable(const char *path) {
    char folder[PATH_MAX];
    const char *slash = strrchr(path, '/');
    snprintf(folder, sizeof folder, "%.*s.", slash ? (int)(slash + 1 - path) : 0, path);
    return access(folder, W_OK) == 0 || complain("cannot write %s: %s", path, strerror(errno));
}

/* Keeps the errno of the first failure. */
static bool write_and_close(FILE *out, file_writer *writer, const void *context, bool to_disk) {
    if (!out) return false;
    errno = 0;
    bool written = writer(out, context) && fflush(out) == 0 && (!to_disk || fsync(fileno(out)) == 0);
    int cause = errno ? errno : ENOMEM;
    bool closed = fclose(out) == 0;
    if (!written) errno = cause;
    return written && closed;
}

static mode_t usual_mode(void) {
    mode_t mask = umask(0);
    umask(mask);
    return 0666 & ~mask;
}

static bool replace(const char *path, mode_t mode, file_writer *writer, const void *context) {
    char temporary[PATH_MAX + 16];
    snprintf(temporary, sizeof temporary, "%s.XXXXXX", path);
    int descriptor = mkstemp(temporary);
    if (descriptor < 0) return false;
    fchmod(descriptor, mode);
    FILE *out = fdopen(descriptor, "wb");
    if (!out) close(descriptor);
    if (write_and_close(out, writer, context, true) && rename(temporary, path) == 0) return true;
    int cause = errno;
    unlink(temporary);
    errno = cause;
    return false;
}

/* A link is followed. A pipe or a device cannot be replaced, so it is written to. */
bool write_whole_file(const char *path, file_writer *writer, const void *context, sortie_error *error) {
    struct stat facts;
    char target[PATH_MAX];
    bool written = stat(path, &facts) != 0 ? replace(path, usual_mode(), writer, context)
                   : !S_ISREG(facts.st_mode)
                       ? write_and_close(fopen(path, "wb"), writer, context, false)
                       : realpath(path, target) && replace(target, facts.st_mode & 0777, writer, context);
    if (written) return true;
    *error = (sortie_error){.code = SORTIE_FILE_ERROR};
    snprintf(error->message, sizeof error->message, "cannot write %s: %s", path, strerror(errno));
    return false;
}
