#include "read/formats.h"

#include "read/maps/movingai.h"
#include "read/maps/ros_map.h"
#include "read/maps/text_map.h"
#include "read/mission/scenario.h"
#include "read/tables/classic.h"
#include "read/tables/tsplib.h"
#include "read/tables/vrprep.h"
#include "read/tiled/tiled.h"

/* The first row that recognises a text has it. */
/* clang-format off */
static const file_format FORMATS[] = {
    {SORTIE_FORMAT_HDU1072, "hdu1072", next_judge_case, .is_streamed = true, .is_judge = true},
    {SORTIE_FORMAT_HDU1044, "hdu1044", next_judge_case, .is_streamed = true, .is_judge = true},
    {SORTIE_FORMAT_HDU1180, "hdu1180", next_judge_case, .is_streamed = true, .is_judge = true},
    {SORTIE_FORMAT_JSONL, "jsonl", next_json_line, ".jsonl .ndjson", begins_with_json_line, .is_streamed = true,
        .map = &ROS_MAP},
    {SORTIE_FORMAT_SCEN, "scen", next_scenario, ".scen", begins_with_scenario_version, .is_streamed = true},
    {SORTIE_FORMAT_MOVINGAI, "movingai", next_bare_map, NULL, is_movingai_map, .map = &MOVINGAI_MAP},
    {SORTIE_FORMAT_TSPLIB, "tsplib", next_whole_file, ".tsp .atsp", is_tsplib, .fill = tsplib_read},
    {SORTIE_FORMAT_OPLIB, "oplib", next_whole_file, ".oplib", is_oplib, .fill = oplib_read},
    {SORTIE_FORMAT_OP, "op", next_whole_file, .fill = op_read},
    {SORTIE_FORMAT_TOP, "top", next_whole_file, .fill = top_read},
    {SORTIE_FORMAT_SOLOMON, "solomon", next_whole_file, .fill = solomon_read},
    {SORTIE_FORMAT_CORDEAU, "cordeau", next_whole_file, .fill = cordeau_read},
    {SORTIE_FORMAT_ETSPTW, "etsptw", next_whole_file, .fill = etsptw_read},
    {SORTIE_FORMAT_VRPREP, "vrprep", next_whole_file, NULL, is_vrprep, .fill = vrprep_read},
    {SORTIE_FORMAT_TILED, "tiled", next_bare_map, ".tmx .tmj", is_tiled_map, .map = &TILED_MAP},
    {SORTIE_FORMAT_MISSION, "mission", next_document, DOCUMENT_ENDINGS, is_document, .map = &ROS_MAP},
    {SORTIE_FORMAT_TEXT, "text", next_bare_map, .map = &TEXT_MAP},
};
/* clang-format on */

const file_format *format_by_id(sortie_format id) {
    for (int i = 0; i < COUNT_OF(FORMATS); i++)
        if (FORMATS[i].id == id) return &FORMATS[i];
    return NULL;
}

const char *sortie_format_name(sortie_format format) {
    const file_format *row = format_by_id(format);
    return row ? row->name : format == SORTIE_FORMAT_AUTO ? "auto" : NULL;
}

bool sortie_format_is_judge(sortie_format format) {
    const file_format *row = format_by_id(format);
    return row && row->is_judge;
}

const file_format *format_by_ending(const char *path) {
    for (int i = 0; i < COUNT_OF(FORMATS); i++)
        if (FORMATS[i].endings && has_ending(path, FORMATS[i].endings)) return &FORMATS[i];
    return NULL;
}

const file_format *format_by_first_line(slice text) {
    for (int i = 0; i < COUNT_OF(FORMATS); i++)
        if (FORMATS[i].is_streamed && FORMATS[i].recognise && FORMATS[i].recognise(text)) return &FORMATS[i];
    return NULL;
}

static const file_format *format_by_text(slice text) {
    for (int i = 0; i < COUNT_OF(FORMATS); i++)
        if (FORMATS[i].recognise && FORMATS[i].recognise(text)) return &FORMATS[i];
    return format_by_id(SORTIE_FORMAT_TEXT);
}

const file_format *format_of_file(const char *path, slice text) {
    const file_format *format = format_by_ending(path);
    if (has_ending(path, ".json") && is_tiled_map(text)) return format_by_id(SORTIE_FORMAT_TILED);
    return format ? format : format_by_text(text);
}

const map_format *map_format_of(const char *path, slice text) {
    return format_of_file(path, text)->map;
}
