/* A reader hands out the missions of one file, whatever its format. */
#include "read/formats.h"
#include "read/maps/image.h"
#include "read/mission/flags.h"
#include "view/inventory.h"

struct sortie_reader {
    mission_file file;
    arena lasting;        /* for the file's name and the flags */
    warning_log warnings; /* of the mission that is being read */
    bool has_begun;
    double seconds; /* that the last mission took */
};

void sortie_reader_destroy(sortie_reader *reader) {
    if (!reader) return;
    mission_file_close(&reader->file);
    VEC_FREE(reader->warnings.messages);
    arena_free(&reader->lasting);
    memory_free(reader);
}

/* Reads no more of a stream than its first line, and all of any other file. */
static bool settle_format(mission_file *file, sortie_error *error) {
    source *input = &file->input;
    const file_format *format = format_by_id(file->options.format);
    if (!format) format = format_by_ending(input->name);
    if (!format && !source_read_line(input, error)) return false;
    if (!format) format = format_by_first_line(source_rest(input));
    if (!(format && format->is_streamed) && !source_read_all(input, error)) return false;
    bool is_settled = format && (format->is_streamed || file->options.format != SORTIE_FORMAT_AUTO);
    file->format = is_settled ? format : format_of_file(input->name, source_rest(input));
    file->options.format = file->format->id;
    return true;
}

static bool prepare(sortie_reader *reader, const char *name, const slice *text, sortie_error *error) {
    mission_file *file = &reader->file;
    const sortie_read_options *options = &file->options;
    if (!sortie_format_name(options->format)) return FAIL(error, "there is no such format");
    if (!(options->time_limit >= 0)) return FAIL(error, "time_limit is %g; it must be 0 or more", options->time_limit);
    if (options->setting_count > 0 && !GIVEN(options->settings, error)) return false;
    if (!(name = path_beside("", name, &reader->lasting)) || !(name = arena_copy(&reader->lasting, slice_of(name))))
        return FAIL_MEMORY(error);
    file->judge = (judge_reader){.input = &file->input, .options = options};
    reader->warnings = (warning_log){options->warn, options->context};
    file->options.warn = warning_log_note;
    file->options.context = file->maps.log = &reader->warnings;
    file->maps.format_of = map_format_of;
    file->timer.limit = options->time_limit;
    file->draft = (mission_draft){.options = options, .pool = &file->scratch, .timer = &file->timer};
    return keys_from_settings(options->settings, options->setting_count, &reader->lasting, &file->flags, error) &&
           refuse_image(name, (place){0}, error) &&
           (text ? source_open_text(&file->input, *text, name, error)
                 : source_open(&file->input, name, true, &file->draft.files_read, &file->timer, error)) &&
           settle_format(file, error);
}

static sortie_reader *open_reader(const char *name, const slice *text, const sortie_read_options *options,
                                  sortie_error *error) {
    sortie_reader *reader = NEW(sortie_reader, 1);
    if (reader && options) reader->file.options = *options;
    if (reader ? prepare(reader, name, text, error) : FAIL_MEMORY(error)) {
        if (reader->file.format->is_judge) reader->file.timer.limit = 0; /* the next case could not be found */
        timer_pause(&reader->file.timer);
        return reader;
    }
    sortie_reader_destroy(reader);
    return NULL;
}

sortie_reader *sortie_reader_open(const char *path, const sortie_read_options *options, sortie_error *error) {
    if (!GIVEN(path, error)) return NULL;
    return open_reader(path, NULL, options, error);
}

sortie_reader *sortie_reader_open_text(const char *text, size_t size, const char *name,
                                       const sortie_read_options *options, sortie_error *error) {
    if ((size && !GIVEN(text, error)) || !GIVEN(name, error)) return NULL;
    return open_reader(name, &(slice){text ? text : "", size}, options, error);
}

bool sortie_reader_share_map(sortie_reader *reader, const sortie_map *map, int moves, sortie_error *error) {
    if (!GIVEN(reader, error) || !GIVEN(map, error)) return false;
    if (!sortie_map_describe(map).width) return FAIL(error, "the map is empty; fill it first");
    if (reader->file.format->fill || reader->file.format->is_judge)
        return FAIL(error, "this format brings its own map, so it cannot be given another");
    reader->file.maps.given = (given_map){map, NULL, moves};
    return true;
}

bool sortie_reader_shape_map(sortie_reader *reader, sortie_map *map, int moves, sortie_error *error) {
    if (!sortie_reader_share_map(reader, map, moves, error)) return false;
    reader->file.maps.given.to_shape = map;
    return true;
}

void sortie_reader_join_set(sortie_reader *reader, sortie_map_set *set) {
    if (reader) reader->file.draft.map_set = set;
}

static sortie_read_status refuse_empty(place where, sortie_error *error) {
    (void)FAIL_AT(error, where, "there is no mission in the file");
    return SORTIE_READ_BAD;
}

/* The last mission's inventory outlasts the end of the file. */
static sortie_read_status read_next(mission_file *file, sortie_mission *mission, sortie_error *error) {
    sortie_inventory *last = file->draft.inventory;
    file->draft.inventory = NULL;
    sortie_read_status status = file->format->next(file, mission, error);
    if (status == SORTIE_READ_END) file->draft.inventory = last;
    else inventory_destroy(last);
    return status;
}

sortie_read_status sortie_reader_next(sortie_reader *reader, sortie_mission *mission, sortie_error *error) {
    if (!GIVEN(reader, error)) return SORTIE_READ_END;
    if (!reader->file.is_over && !GIVEN(mission, error)) {
        reader->file.is_over = true; /* or a caller who reads on would never stop */
        return SORTIE_READ_BAD;
    }
    mission_file *file = &reader->file;
    if (file->is_over) return SORTIE_READ_END;
    sortie_read_status status = read_next(file, mission, error);
    if (status != SORTIE_READ_MISSION) reader->warnings.messages.count = 0;
    else if (!warning_log_hand_over(&reader->warnings, mission, error)) status = SORTIE_READ_BAD;
    bool is_empty = status == SORTIE_READ_END && !reader->has_begun && !file->format->is_judge;
    file->is_over |= status == SORTIE_READ_END;
    reader->has_begun = true;
    if (status == SORTIE_READ_BAD && file->timer.is_out) {
        timer_check(&file->timer, error); /* whatever the step that was stopped made of it */
        status = SORTIE_READ_STOPPED;
    }
    mission_file_release(file);
    timer_pause(&file->timer);
    reader->seconds = file->timer.seconds;
    file->timer = (read_timer){file->timer.limit};
    return is_empty ? refuse_empty((place){file->input.name, 1, 1}, error) : status;
}

double sortie_reader_seconds(const sortie_reader *reader) {
    return reader ? reader->seconds : 0;
}

bool sortie_reader_ready(sortie_reader *reader, int milliseconds) {
    return !reader || reader->file.is_over || source_is_ready(&reader->file.input, milliseconds);
}

sortie_format sortie_reader_format(const sortie_reader *reader) {
    return reader ? reader->file.options.format : SORTIE_FORMAT_AUTO;
}

bool sortie_reader_has_read(const sortie_reader *reader, const char *path) {
    return reader && path &&
           (file_set_has(&reader->file.draft.files_read, path) || replaced_have(&reader->file.replaced, path));
}

const sortie_inventory *sortie_reader_inventory(const sortie_reader *reader) {
    return reader ? reader->file.draft.inventory : NULL;
}

sortie_mission *sortie_mission_load(const char *path, const sortie_read_options *options, sortie_error *error) {
    sortie_reader *reader = sortie_reader_open(path, options, error);
    if (!reader) return NULL;
    sortie_mission *mission = sortie_mission_create();
    if (!mission) (void)FAIL_MEMORY(error);
    sortie_read_status status = mission ? sortie_reader_next(reader, mission, error) : SORTIE_READ_BAD;
    if (status == SORTIE_READ_END) refuse_empty((place){path, 0, 0}, error);
    sortie_reader_destroy(reader);
    if (status == SORTIE_READ_MISSION) return mission;
    sortie_mission_destroy(mission);
    return NULL;
}
