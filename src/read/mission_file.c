#include "read/mission_file.h"

#include "read/mission/keys.h"
#include "read/mission/mission.h"
#include "read/mission/scenario.h"

void mission_file_release(mission_file *file) {
    arena_shrink(&file->scratch);
    if (!file->is_over) return;
    for (int list = 0; list < POINT_LISTS; list++) VEC_FREE(file->draft.points[list]);
    source_close(&file->input);
    document_close(&file->documents);
}

void mission_file_close(mission_file *file) {
    source_close(&file->input);
    judge_free(&file->judge);
    document_close(&file->documents);
    map_cache_free(&file->maps);
    replaced_free(&file->replaced);
    draft_free(&file->draft);
    arena_free(&file->scratch);
}

static sortie_read_status status_of(bool succeeded) {
    return succeeded ? SORTIE_READ_MISSION : SORTIE_READ_BAD;
}

static sortie_read_status give_up(mission_file *file) {
    file->is_over = true;
    return SORTIE_READ_BAD;
}

static void begin(mission_file *file, sortie_mission *mission, sortie_error *error) {
    arena_clear(&file->scratch);
    draft_begin(&file->draft, mission, (place){file->input.name, 1, 1}, error);
}

static bool read_bare_map(mission_file *file, slice text) {
    map_file map = {file->input.name, file->draft.where, file->format->map, text};
    if (keys_give_map(&file->flags) && !replaced_note_path(&file->replaced, map.path))
        return FAIL_MEMORY(file->draft.error);
    return mission_from_keys(&file->flags, &map, &file->maps, &file->draft);
}

sortie_read_status next_bare_map(mission_file *file, sortie_mission *mission, sortie_error *error) {
    begin(file, mission, error);
    file->is_over = true;
    return status_of(read_bare_map(file, source_rest(&file->input)));
}

sortie_read_status next_whole_file(mission_file *file, sortie_mission *mission, sortie_error *error) {
    begin(file, mission, error);
    file->is_over = true;
    return status_of(file->format->fill(source_rest(&file->input), &file->draft) &&
                     mission_from_keys(&file->flags, NULL, NULL, &file->draft));
}

static bool read_tree(mission_file *file, const node *root, slice text) {
    key_values keys;
    file->draft.where = root->where;
    if (root->kind != NODE_MAPPING)
        return node_refuse(root, "the mission", "keys and values, such as `map: level.txt`", file->draft.error);
    if (node_get(root, "image")) return read_bare_map(file, text);
    if (!keys_from_mapping(root, &keys, file->draft.error)) return false;
    key_values written = keys;
    keys_override(&keys, &file->flags);
    if (!replaced_note_keys(&file->replaced, &written, &keys, &file->scratch)) return FAIL_MEMORY(file->draft.error);
    return mission_from_keys(&keys, NULL, &file->maps, &file->draft);
}

/* A parser that was stopped cannot go on, so the next document gets a new one. */
static sortie_read_status skip_document(mission_file *file) {
    int lines;
    file->input.cursor += (int)document_find_next(source_rest(&file->input), file->documents.line, &lines);
    file->line += lines;
    document_close(&file->documents);
    return SORTIE_READ_BAD;
}

sortie_read_status next_document(mission_file *file, sortie_mission *mission, sortie_error *error) {
    const node *root;
    slice text = source_rest(&file->input);
    begin(file, mission, error);
    place origin = {file->input.name, file->line + 1, 1};
    if (!file->documents.is_open && !document_open(&file->documents, text, origin, &file->timer, error))
        return give_up(file);
    if (!document_next(&file->documents, &file->scratch, &root, error))
        return file->timer.is_out && file->documents.line ? skip_document(file) : give_up(file);
    return root ? status_of(read_tree(file, root, text)) : SORTIE_READ_END;
}

/* The next line that is not blank. */
static sortie_read_status next_line(mission_file *file, slice *line, sortie_error *error) {
    source *input = &file->input;
    if (!source_read_line(input, error)) return give_up(file);
    for (slice rest = source_rest(input); take_line(&rest, line);) {
        input->cursor = (int)(rest.at - input->buffer.at);
        file->draft.where.line = ++file->line;
        if (slice_trim(*line).length) return SORTIE_READ_MISSION;
    }
    return SORTIE_READ_END;
}

sortie_read_status next_json_line(mission_file *file, sortie_mission *mission, sortie_error *error) {
    slice line;
    const node *root;
    begin(file, mission, error);
    sortie_read_status status = next_line(file, &line, error);
    if (status != SORTIE_READ_MISSION) return status;
    return status_of(document_parse(line, file->draft.where, &file->timer, &file->scratch, &root, error) &&
                     read_tree(file, root, line));
}

sortie_read_status next_scenario(mission_file *file, sortie_mission *mission, sortie_error *error) {
    slice line;
    begin(file, mission, error);
    sortie_read_status status;
    do status = next_line(file, &line, error);
    while (status == SORTIE_READ_MISSION && begins_with_scenario_version(line));
    if (status != SORTIE_READ_MISSION) return status;
    return status_of(scenario_read(line, &file->flags, &file->maps, &file->draft));
}

sortie_read_status next_judge_case(mission_file *file, sortie_mission *mission, sortie_error *error) {
    sortie_read_status status = judge_next(&file->judge, mission, error);
    if (status == SORTIE_READ_BAD) return give_up(file);
    if (status == SORTIE_READ_END || !file->options.setting_count) return status;
    begin(file, mission, error);
    file->draft.where = (place){file->input.name, 0, 0};
    return status_of(draft_adopt(&file->draft) && mission_from_keys(&file->flags, NULL, NULL, &file->draft));
}
