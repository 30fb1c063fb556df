/* The files that missions name under keys that flags replace. They are not read, but no output may overwrite them. */
#pragma once

#include "read/draft/draft.h"

/* All zeros is none. */
typedef struct {
    arena pool;
    VEC(const char *) paths; /* of regular files, each once */
    file_set files;
} replaced_files;

/* These are false if memory runs out. */
bool replaced_note_path(replaced_files *replaced, const char *path);
bool replaced_note_keys(replaced_files *replaced, const key_values *written, const key_values *used, arena *scratch);

/* Whether `path` is one of them, or an image, a tileset or a template that one of them names. */
bool replaced_have(const replaced_files *replaced, const char *path);

void replaced_free(replaced_files *replaced);
