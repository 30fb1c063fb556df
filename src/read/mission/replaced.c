#include "read/mission/replaced.h"

#include "read/mission/keys.h"
#include "read/text/document.h"
#include "read/tiled/level.h"
#include "read/tiled/tiled.h"

bool replaced_note_path(replaced_files *replaced, const char *path) {
    int known = replaced->files.count;
    if (!file_set_note(&replaced->files, path)) return false;
    if (replaced->files.count == known) return true;
    return (path = arena_copy(&replaced->pool, slice_of(path))) && VEC_PUSH(replaced->paths, path);
}

/* A file's name, a list of them, or a mapping with `file`. */
static bool note_value(replaced_files *replaced, const node *value, arena *scratch) {
    if (node_get(value, "file")) value = node_get(value, "file");
    for (int i = 0; value->kind == NODE_LIST && i < value->count; i++)
        if (value->items[i]->kind == NODE_TEXT && !note_value(replaced, value->items[i], scratch)) return false;
    const char *path;
    return node_path(value, "", scratch, &path, NULL) ? replaced_note_path(replaced, path) : !scratch->failed;
}

static bool takes_file(mission_key which) {
    return KEYS[which].about.value && !strcmp(KEYS[which].about.value, "FILE");
}

static bool note_floors(replaced_files *replaced, const node *floors, arena *scratch) {
    for (int floor = 0; floor < floors->count; floor++)
        for (mission_key i = 0; i < KEY_COUNT; i++) {
            const node *value = takes_file(i) ? node_get(floors->items[floor], KEYS[i].about.name) : NULL;
            if (value && !note_value(replaced, value, scratch)) return false;
        }
    return true;
}

bool replaced_note_keys(replaced_files *replaced, const key_values *written, const key_values *used, arena *scratch) {
    for (int i = 0; i < KEY_COUNT; i++) {
        if (!written->of[i] || written->of[i] == used->of[i]) continue;
        if (i == KEY_FLOORS ? !note_floors(replaced, written->of[i], scratch)
                            : takes_file(i) && !note_value(replaced, written->of[i], scratch))
            return false;
    }
    return true;
}

/* Adds the files that a Tiled map or a ROS map names to those that the draft has read. A fault only ends the search. */
static void follow(const char *path, mission_draft *draft) {
    slice text;
    const node *root;
    const char *image;
    tiled_level level;
    if (!draft_load(draft, path, true, (place){0}, &text)) return;
    if (is_tiled_map(text)) level_load(text, path, draft, &level);
    else if (is_document(text) && document_parse(text, (place){path, 1, 1}, NULL, draft->pool, &root, NULL) &&
             node_get(root, "image") && node_path(node_get(root, "image"), "image", draft->pool, &image, NULL))
        file_set_note(&draft->files_read, image);
}

bool replaced_have(const replaced_files *replaced, const char *path) {
    if (file_set_has(&replaced->files, path)) return true;
    arena pool = {0};
    mission_draft draft = {.options = &(sortie_read_options){0}, .pool = &pool};
    for (int i = 0; i < replaced->paths.count; i++) {
        follow(replaced->paths.at[i], &draft);
        arena_clear(&pool);
    }
    bool has = file_set_has(&draft.files_read, path);
    draft_free(&draft);
    arena_free(&pool);
    return has;
}

void replaced_free(replaced_files *replaced) {
    arena_free(&replaced->pool);
    VEC_FREE(replaced->paths);
    VEC_FREE(replaced->files);
}
