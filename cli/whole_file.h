/* Output files that are written whole or not at all. */
#pragma once

#include <sortie/io.h>

typedef bool file_writer(FILE *out, const void *context);

/* Writes beside `path`, and renames when all is on the disk. */
bool write_whole_file(const char *path, file_writer *writer, const void *context, sortie_error *error);

/* Ignores the case of letters. */
bool has_ending(const char *path, const char *ending);

/* Complains now, and not after a long solve, if the file's folder cannot be written to. */
bool check_writable(const char *path);
