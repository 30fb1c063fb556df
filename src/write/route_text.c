#include "write/route_text.h"

#include "base/numbers.h"
#include "base/position_text.h"
#include "view/docks.h"
#include "view/level.h"
#include "view/stops.h"
#include "view/times.h"
#include "view/totals.h"

enum { NUMBER, STOP, NAME, AT, FLOOR, TO, KEY, WINDOW, ARRIVE, DEPART, BATTERY, COLUMN_COUNT, CELL_SIZE = 128 };

typedef struct {
    char cell[COLUMN_COUNT][CELL_SIZE];
} row;

typedef struct {
    const sortie_mission *mission;
    const sortie_plan *plan;
    const int *numbers;
    bool is_timer; /* the battery is HDU 1072's timer, which counts one more */
} stop_table;

static void fill_battery(const stop_table *table, int index, char *cell) {
    const sortie_mission *mission = table->mission;
    const sortie_stop *stop = &table->plan->stops[index];
    short_number leaving = format_charge(mission, stop->battery + table->is_timer);
    bool is_timed_charge = stop->kind == SORTIE_CHARGER && time_style_of(mission) != SORTIE_PLAIN_TIMES;
    bool is_refill_on_the_way = stop->kind == SORTIE_REFILL && !(index == 1 && stop->arrive == stop[-1].depart);
    if (index && (is_timed_charge || is_refill_on_the_way))
        format_text(cell, CELL_SIZE, "%s to %s", CHARGE(mission, battery_on_arrival(stop)), leaving.text);
    else format_text(cell, CELL_SIZE, "%s", leaving.text);
}

static void fill_key(const sortie_mission *mission, const sortie_stop *stop, char *cell) {
    const char *key = key_of_stop(mission, stop);
    if (!key) return;
    if (stop->kind == SORTIE_PRIZE) format_text(cell, CELL_SIZE, "takes %s", key);
    else format_text(cell, CELL_SIZE, "%s", terms_of(sortie_mission_door(mission, stop->point)).text);
    make_printable(cell);
}

static void fill_floors(const sortie_mission *mission, const sortie_stop *stop, row *line) {
    const char *floor = floor_name(mission, stop->at);
    if (floor) format_text(line->cell[FLOOR], CELL_SIZE, "%s", floor);
    if (stop->kind == SORTIE_LINK)
        format_text(line->cell[TO], CELL_SIZE, "%s", POSITION(sortie_mission_map(mission), stop->to));
    make_printable(line->cell[FLOOR]);
}

/* The headings for index -1. */
static row row_of(const stop_table *table, int index) {
    row line = {{"#", "stop", "name", "at", "floor", "to", "key", "window", "arrive", "depart"}};
    format_text(line.cell[BATTERY], CELL_SIZE, table->is_timer ? "timer" : "battery");
    if (index < 0) return line;
    const sortie_mission *mission = table->mission;
    const sortie_stop *stop = &table->plan->stops[index];
    int number = stop_number(stop, table->numbers);
    line = (row){0};
    if (number) {
        format_text(line.cell[NUMBER], CELL_SIZE, "%d", number);
        format_text(line.cell[WINDOW], CELL_SIZE, "%s",
                    format_window(mission, window_in_use(mission, stop->point, stop->arrive)).text);
    }
    bool queues = is_queueing(mission, table->plan, stop);
    bool resets = table->is_timer && stop->kind == SORTIE_CHARGER;
    format_text(line.cell[STOP], CELL_SIZE, "%s", queues ? "queue" : resets ? "reset" : stop_kind_name(stop->kind));
    format_text(line.cell[NAME], CELL_SIZE, "%s", stop[queues].name ? stop[queues].name : "");
    make_printable(line.cell[NAME]);
    format_text(line.cell[AT], CELL_SIZE, "%s", ground_of(mission)->position(stop->at).text);
    fill_floors(mission, stop, &line);
    fill_key(mission, stop, line.cell[KEY]);
    format_text(line.cell[ARRIVE], CELL_SIZE, "%s", READING(mission, stop->arrive));
    if (stop->depart > stop->arrive) format_text(line.cell[DEPART], CELL_SIZE, "%s", READING(mission, stop->depart));
    if (isfinite(stop->battery)) fill_battery(table, index, line.cell[BATTERY]);
    return line;
}

/* Words are set to the left and numbers to the right, and no line ends in spaces. */
static void put_row(pen *writer, const row *line, const int *widths) {
    for (int c = 0, owed = 0; c < COLUMN_COUNT; c++) {
        if (!widths[c]) continue;
        bool is_number = c == NUMBER || c >= ARRIVE;
        int spare = widths[c] - terminal_width(line->cell[c]);
        owed += 2 + (is_number ? spare : 0);
        if (line->cell[c][0]) put_format(writer, "%*s%s", owed, "", line->cell[c]), owed = 0;
        owed += is_number ? 0 : spare;
    }
    put(writer, "\n");
}

/* Columns with nothing in them are left out. */
static void put_stops(pen *writer, const stop_table *table) {
    int widths[COLUMN_COUNT] = {0};
    for (int i = table->plan->stop_count - 1; i >= -1; i--) {
        row line = row_of(table, i);
        for (int c = 0; c < COLUMN_COUNT; c++) {
            int width = terminal_width(line.cell[c]);
            if (i >= 0 || widths[c]) widths[c] = MAX(widths[c], width);
        }
    }
    for (int i = -1; i < table->plan->stop_count; i++) {
        row line = row_of(table, i);
        put_row(writer, &line, widths);
    }
}

static void put_totals(pen *writer, const sortie_mission *mission, const sortie_plan *plan) {
    time_totals spent = total_times(mission, plan);
    put_format(writer, "\nDriving %s", DURATION(mission, spent.driving));
    if (plan->path_length)
        put_format(writer, " (%s %s)", SHORT(round(10 * total_distance(mission, plan)) / 10),
                   sortie_map_describe(sortie_mission_map(mission)).has_frame ? "m" : "cells");
    put_format(writer, ", service %s, waiting %s", DURATION(mission, spent.service), DURATION(mission, spent.waiting));
    if (spent.queueing > 0) put_format(writer, ", queueing %s", DURATION(mission, spent.queueing));
    put_format(writer, ", charging %s.", DURATION(mission, spent.charging));
    double energy = watt_hours_of(mission, spent.drain);
    if (has_power(mission)) put_format(writer, " It uses %s.", format_energy(energy, energy).text);
    put(writer, "\n");
}

void put_route(pen *writer, const sortie_mission *mission, const sortie_plan *plan, const int *numbers,
               sortie_format format) {
    put_stops(writer, &(stop_table){mission, plan, numbers, format == SORTIE_FORMAT_HDU1072});
    if (time_style_of(mission) != SORTIE_PLAIN_TIMES) put_totals(writer, mission, plan);
}
