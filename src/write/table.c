/* Tables of travel times, a row for each place that one leaves from. Either form can be read back as a mission's
 * `times`. */
#include "base/memory.h"
#include "view/kinds.h"
#include "write/json.h"

#include <jansson.h>
#include <math.h>
#include <string.h>

/* Sets a row's label to one that is not among those taken, by numbering it if need be. */
static bool claim_label(const char *wanted, int row, json_t *labels, json_t *taken) {
    size_t size = strlen(wanted) + 16;
    char *label = NEW(char, size);
    if (!label) return false;
    format_text(label, size, "%s", wanted);
    for (int number = 2; json_object_get(taken, label); number++) format_text(label, size, "%s (%d)", wanted, number);
    bool claimed = json_object_set_new_nocheck(taken, label, json_true()) == 0 &&
                   json_array_set_new(labels, row, json_string_nocheck(label)) == 0;
    memory_free(label);
    return claimed;
}

typedef struct {
    json_t *labels, *taken;
    bool failed;
} labeller;

/* Labels the rows from `row` on with so many points of a kind. One with no name is called after its vehicle, if given.
 */
static int label_points(labeller *work, int row, const sortie_mission *mission, sortie_kind kind, int count,
                        const char *vehicle) {
    for (int i = 0; i < count && row + i < (int)json_array_size(work->labels) && !work->failed; i++) {
        char owned[256];
        label_room room;
        const char *label = point_label(mission, kind, i, &room);
        if (vehicle && !sortie_mission_point(mission, kind, i).name) {
            format_text(owned, sizeof owned, "%s of %.200s", label, vehicle);
            owned[whole_characters(owned, strlen(owned))] = '\0';
            label = owned;
        }
        work->failed = !claim_label(label, row + i, work->labels, work->taken);
    }
    return row + count;
}

static int label_vehicle(labeller *work, int row, const sortie_mission *mission, int vehicle) {
    sortie_mission *alone = sortie_mission_alone(mission, vehicle, NULL);
    work->failed |= !alone;
    FOR_EACH_KIND_OF_POINT (kind)
        row = label_points(work, row, alone, *kind, sortie_mission_own_count(mission, vehicle, *kind),
                           sortie_mission_vehicle_name(mission, vehicle));
    sortie_mission_destroy(alone);
    return row;
}

/* A label for each row, no two alike, or the table could not be read back. Prizes choose first, then the chargers and
 * the goals, then the start, and last the vehicles. */
static json_t *label_rows(pen *writer, const sortie_mission *mission, int count) {
    labeller work = {json_array(), json_object()};
    for (int i = 0; i < count; i++) work.failed |= json_array_append_new(work.labels, json_null()) != 0;
    int starts = sortie_mission_count(mission, SORTIE_START), row = starts;
    FOR_EACH_KIND_OF_POINT (kind)
        if (*kind != SORTIE_START)
            row = label_points(&work, row, mission, *kind, sortie_mission_count(mission, *kind), NULL);
    label_points(&work, 0, mission, SORTIE_START, starts, NULL);
    for (int i = 0; i < sortie_mission_vehicle_count(mission); i++) row = label_vehicle(&work, row, mission, i);
    json_decref(work.taken);
    writer->failed |= work.failed;
    return work.labels;
}

static const char *label_at(const json_t *labels, int row) {
    const char *label = json_string_value(json_array_get(labels, row));
    return label ? label : "";
}

/* Whether the table has its times, and the mission a point for each row. */
static bool fits_mission(const sortie_mission *mission, const sortie_table *table) {
    int points = 0;
    FOR_EACH_KIND_OF_POINT (kind) {
        points += sortie_mission_count(mission, *kind);
        for (int i = 0; i < sortie_mission_vehicle_count(mission); i++)
            points += sortie_mission_own_count(mission, i, *kind);
    }
    return table && table->times && table->count > 0 && table->count <= points;
}

bool sortie_write_table_csv(FILE *out, const sortie_mission *mission, const sortie_table *table) {
    if (!out || !fits_mission(mission, table)) return false;
    pen writer = {.out = out};
    json_t *labels = label_rows(&writer, mission, table->count);
    put(&writer, "from");
    for (int i = 0; i < table->count; i++) {
        put(&writer, ",");
        put_csv_cell(&writer, label_at(labels, i));
    }
    for (int row = 0; row < table->count && pen_lift(&writer); row++) {
        put(&writer, "\n");
        put_csv_cell(&writer, label_at(labels, row));
        for (int i = 0; i < table->count; i++) {
            double time = table->times[(size_t)row * table->count + i];
            put(&writer, ",");
            if (isfinite(time)) put_number(&writer, time);
        }
    }
    put(&writer, "\n");
    json_decref(labels);
    return pen_lift(&writer);
}

bool sortie_write_table_names(FILE *out, const sortie_mission *mission, const sortie_table *table) {
    if (!out || !fits_mission(mission, table)) return false;
    pen writer = {.out = out};
    json_t *labels = label_rows(&writer, mission, table->count);
    for (int i = 0; i < table->count; i++) put_text_field(&writer, i ? ", " : "[", label_at(labels, i));
    put(&writer, "]");
    json_decref(labels);
    return pen_lift(&writer);
}

bool sortie_write_table_json(FILE *out, const sortie_mission *mission, const sortie_table *table) {
    if (!out || !fits_mission(mission, table)) return false;
    pen writer = {.out = out};
    put(&writer, "{\"names\": ");
    if (!sortie_write_table_names(out, mission, table)) return false;
    for (int row = 0; row < table->count && pen_lift(&writer); row++)
        for (int i = 0; i < table->count; i++)
            put_field(&writer,
                      i     ? ", "
                      : row ? "], ["
                            : ", \"times\": [[",
                      table->times[(size_t)row * table->count + i]);
    put(&writer, "]]");
    put_warnings(&writer, mission);
    put(&writer, "}\n");
    return pen_lift(&writer);
}
