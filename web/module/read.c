/* From the text and the options to a mission. */
#include "call.h"

#include <stdlib.h>
#include <string.h>

static bool find_format(call *self, sortie_format *format) {
    const char *name = sortie_format_name(SORTIE_FORMAT_AUTO);
    if (!option_text(self, "format", &name)) return false;
    char list[512] = "";
    for (*format = 0; sortie_format_name(*format); ++*format) {
        if (!strcmp(name, sortie_format_name(*format))) return true;
        size_t used = strlen(list);
        if (*format) snprintf(list + used, sizeof list - used, "%s%s", used ? ", " : "", sortie_format_name(*format));
    }
    return call_fail(self, "there is no format '%.60s'; name one of %s", name, list);
}

/* `keys` comes as pairs of strings. */
static bool open_reader(call *self, bool for_inspection) {
    sortie_read_options reading = {.for_inspection = for_inspection, .warn = call_warn, .context = self};
    const char *name = NULL;
    if (!option_text(self, "name", &name) || !find_format(self, &reading.format)) return false;
    json_t *pairs = json_object_get(self->options, "keys");
    sortie_setting *settings = calloc(json_array_size(pairs) + 1, sizeof *settings);
    if (!settings) return call_fail_memory(self);
    for (size_t i = 0; i < json_array_size(pairs); i++)
        json_unpack(json_array_get(pairs, i), "[ss]", &settings[i].key, &settings[i].value);
    reading.settings = settings;
    reading.setting_count = (int)json_array_size(pairs);
    self->reader = sortie_reader_open_text(self->text, self->size, option_name(self), &reading, &self->error);
    free(settings);
    return self->reader;
}

bool read_mission(call *self, bool for_inspection) {
    int64_t wanted = 1;
    if (!option_whole(self, "case", 1, &wanted) || !open_reader(self, for_inspection)) return false;
    if (!(self->mission = sortie_mission_create())) return call_fail_memory(self);
    sortie_read_status status = SORTIE_READ_MISSION, before;
    do {
        before = status;
        self->is_muted = self->missions_read + 1 < wanted;
        status = sortie_reader_next(self->reader, self->mission, &self->error);
    } while (status != SORTIE_READ_END && ++self->missions_read < wanted);
    self->reading_seconds = sortie_reader_seconds(self->reader);
    if (status != SORTIE_READ_END) return status == SORTIE_READ_MISSION;
    if (before == SORTIE_READ_BAD) return false; /* that fault may be what ended the text */
    return call_fail(self, "%s has %lld missions, so there is no case %lld", option_name(self),
                     (long long)self->missions_read, (long long)wanted);
}

bool read_past(call *self, int64_t most) {
    sortie_mission *other = sortie_mission_create();
    if (!other) return call_fail_memory(self);
    sortie_error ignored;
    self->is_muted = true;
    while (self->missions_read < most && sortie_reader_next(self->reader, other, &ignored) != SORTIE_READ_END)
        self->missions_read++;
    self->is_muted = false;
    sortie_mission_destroy(other);
    return true;
}

bool read_only_mission(call *self) {
    if (!read_mission(self, false)) return false;
    if (json_object_get(self->options, "case")) return true;
    return read_past(self, 2) &&
           (self->missions_read == 1 ||
            call_fail(self, "%s has several missions, but this needs one; pick it with --case", option_name(self)));
}
