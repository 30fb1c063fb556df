/* A file of missions while it is read, and the ways in which formats divide one into missions. */
#pragma once

#include "read/judges/judge.h"
#include "read/mission/map_cache.h"
#include "read/mission/replaced.h"
#include "read/text/document.h"

typedef struct mission_file mission_file;

typedef sortie_read_status mission_taker(mission_file *file, sortie_mission *mission, sortie_error *error);

/* A row of the table in formats.c. */
typedef struct {
    sortie_format id;
    const char *name;
    mission_taker *next;
    const char *endings;           /* that settle the format, separated by spaces; or NULL */
    bool (*recognise)(slice text); /* or NULL. A streamed format is shown only the first line */
    bool is_streamed, is_judge;
    const map_format *map;                          /* for next_bare_map, and for a `map` key that names such a file */
    bool (*fill)(slice text, mission_draft *draft); /* for next_whole_file: gives the draft its map, rules and points */
} file_format;

struct mission_file {
    sortie_read_options options;
    const file_format *format;
    source input;
    key_values flags;
    replaced_files replaced;
    read_timer timer; /* for one mission */
    bool is_over;
    int line;      /* the last one before the input's cursor */
    arena scratch; /* for one mission */
    judge_reader judge;
    document_stream documents;
    map_cache maps;
    mission_draft draft;
};

mission_taker next_document, next_json_line, next_scenario, next_judge_case, next_bare_map, next_whole_file;

/* Frees what only the last mission's reading needed, which for a large map is several times the map. */
void mission_file_release(mission_file *file);

void mission_file_close(mission_file *file);
