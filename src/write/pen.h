/* Writing numbers and users' text to a stream. A pen remembers a failure, so a writer asks once, at the end. */
#pragma once

#include "base/format.h"
#include "view/kinds.h"

#include <sortie/io.h>

typedef struct {
    FILE *out;
    bool failed;
} pen;

static inline bool pen_lift(const pen *writer) {
    return !writer->failed && !ferror(writer->out);
}

/* Without one there is nothing to write of. The mission may be NULL. */
static inline bool has_map(const sortie_mission *mission) {
    return sortie_map_describe(sortie_mission_map(mission)).width > 0;
}

void put(pen *writer, const char *text);

/* For our own words and numbers, under 2 KiB. */
void put_format(pen *writer, const char *format, ...) PRINTF_LIKE(2);

/* To ten digits, and whole numbers in full. */
void put_number(pen *writer, double number);

/* To its three decimals. */
void put_score(pen *writer, double score);

/* "[x, y]". */
void put_position(pen *writer, sortie_position at);

/* Users' text, for a terminal. */
void put_printable(pen *writer, const char *text);

/* Users' text in quotes, for JSON and so for YAML. */
void put_json_string(pen *writer, const char *text);

/* Users' text as a cell of CSV, which a spreadsheet will not run as a formula. */
void put_csv_cell(pen *writer, const char *text);
