#include "write/lessons/posed.h"

#include "base/error.h"
#include "base/numbers.h"

#include <math.h>
#include <string.h>

bool posed_refuse(const posed_case *self, sortie_error *error) {
    return FAIL(error, "the mission is no case of %s; read it in that format, and change none of its keys",
                sortie_format_name(self->judge));
}

/* 0 if the judge has none for that ground. */
static char ground_symbol(const posed_case *self, int x, int y) {
    const sortie_map *map = sortie_mission_map(self->mission);
    const char *stairs = self->symbols->stairs;
    switch (sortie_map_ground(map, x, y)) {
    case SORTIE_FLOOR: return self->symbols->floor;
    case SORTIE_STAIRS_UPRIGHT: return stairs[0];
    case SORTIE_STAIRS_LEVEL: return stairs[stairs[0] != '\0'];
    default: return self->symbols->wall;
    }
}

/* Likewise for a point. */
static char point_symbol(const posed_case *self, sortie_kind kind, const char *name) {
    if (kind == SORTIE_START) return self->symbols->start;
    if (kind == SORTIE_GOAL) return self->symbols->goal;
    if (kind == SORTIE_CHARGER) return self->symbols->chargers[0];
    if (self->judge != SORTIE_FORMAT_HDU1044 || !name || name[0] < 'A' || name[0] > 'Z' || name[1]) return '\0';
    return name[0];
}

static bool mark_points(posed_case *self) {
    for (sortie_kind kind = SORTIE_START; kind <= SORTIE_GOAL; kind++)
        for (int i = 0, x, y; i < sortie_mission_count(self->mission, kind); i++) {
            sortie_point point = sortie_mission_point(self->mission, kind, i);
            if (!sortie_map_locate(sortie_mission_map(self->mission), point.at, &x, &y) ||
                posed_at(self, x, y) != self->symbols->floor)
                return false;
            self->cells[y * self->width + x] = point_symbol(self, kind, point.name);
            if (kind == SORTIE_START) self->start = y * self->width + x;
        }
    return true;
}

static bool has_judges_rules(const posed_case *self) {
    const sortie_map *map = sortie_mission_map(self->mission);
    sortie_map_info info = sortie_map_describe(map);
    sortie_rules rules = sortie_mission_rules(self->mission);
    return !info.is_table && !info.has_frame && !info.has_terrain && !info.floors && !info.wraps_x && !info.wraps_y &&
           !sortie_map_has_one_way(map) && !sortie_map_link_count(map) && rules.moves == 4 && rules.speed == 1 &&
           rules.end == SORTIE_END_AT_GOAL && (self->judge == SORTIE_FORMAT_HDU1044) == (rules.deadline < INFINITY) &&
           rules.battery == (self->judge == SORTIE_FORMAT_HDU1072 ? NIGHTMARE_BATTERY : INFINITY) &&
           sortie_mission_count(self->mission, SORTIE_START) == 1;
}

bool posed_open(posed_case *self, sortie_format judge, const sortie_mission *mission, sortie_error *error) {
    sortie_map_info info = sortie_map_describe(sortie_mission_map(mission));
    *self = (posed_case){judge, .mission = mission, .width = info.width, .height = info.height};
    if (!GIVEN(mission, error)) return false;
    if (!sortie_format_is_judge(judge)) return FAIL(error, "the format must be a judge's: hdu1072, hdu1044 or hdu1180");
    if (!has_map(mission) || !has_judges_rules(self)) return posed_refuse(self, error);
    self->symbols = judge_alphabet(judge);
    size_t count = (size_t)info.width * info.height;
    if (!(self->cells = TAKE(&self->pool, char, count))) return FAIL_MEMORY(error);
    for (int y = 0; y < info.height; y++)
        for (int x = 0; x < info.width; x++) self->cells[y * info.width + x] = ground_symbol(self, x, y);
    return (mark_points(self) && !memchr(self->cells, '\0', count)) || posed_refuse(self, error);
}

void posed_close(posed_case *self) {
    arena_free(&self->pool);
}

void put_posed_row(pen *writer, const posed_case *self, int y, int cell_width) {
    if (y < 0) put_format(writer, "%*s", ROW_LABEL, "");
    else put_format(writer, "%*d ", ROW_LABEL - 1, y);
    for (int x = 0; x < self->width; x++)
        put_format(writer, "%*c", cell_width, y < 0 ? '0' + x % 10 : posed_at(self, x, y));
}

/* A letter that is not on the map, but comes before one that is, has the value 0. */
static bool put_input(FILE *out, const posed_case *self) {
    int values[MOST_JEWELS] = {0};
    judge_case one = {self->judge, self->width, self->height, self->cells, .values = values};
    if (self->judge == SORTIE_FORMAT_HDU1044) one.limit = llrint(sortie_mission_rules(self->mission).deadline);
    for (int i = 0; i < sortie_mission_count(self->mission, SORTIE_PRIZE); i++) {
        sortie_point jewel = sortie_mission_point(self->mission, SORTIE_PRIZE, i);
        values[jewel.name[0] - 'A'] = (int)lrint(jewel.value);
        one.jewels = MAX(one.jewels, jewel.name[0] - 'A' + 1);
    }
    pen writer = {out};
    put_case_count(&writer, self->judge, 1);
    put_judge_case(&writer, one);
    return pen_lift(&writer);
}

bool sortie_write_judge_case(FILE *out, sortie_format judge, const sortie_mission *mission, sortie_error *error) {
    if (!GIVEN(out, error)) return false;
    posed_case posed;
    bool is_written =
        posed_open(&posed, judge, mission, error) && (put_input(out, &posed) || FAIL(error, "cannot write the case"));
    posed_close(&posed);
    return is_written;
}
