/* Output files that are written whole or not at all. */
#pragma once

#include <sortie/io.h>

/* If it fails though the stream is sound, it fills in the error, unless the cause is a lack of memory. */
typedef bool file_writer(FILE *out, const void *context, sortie_error *error);

/* Writes beside `path`, and renames when all is on the disk. */
bool write_whole_file(const char *path, file_writer *writer, const void *context, sortie_error *error);

/* What follows the last slash. */
const char *base_name(const char *path);

/* Whether two paths lead to one file, which need not exist yet. */
bool is_one_file(const char *a, const char *b);

/* Whether standard output goes to the regular file at `path`. */
bool is_standard_output(const char *path);

/* Whether a regular file is there. */
bool is_file(const char *path);

/* Complains now, and not after a long solve, if the file's folder cannot be written to. */
bool check_writable(const char *path);
