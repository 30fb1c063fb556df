#include "read/sniff.h"

#include "base/memory.h"

const char *sortie_format_name(sortie_format format) {
    static const char *const NAMES[] = {"auto", "mission", "jsonl",   "text",    "movingai",
                                        "scen", "oplib",   "hdu1072", "hdu1044", "hdu1180"};
    return (unsigned)format < (unsigned)COUNT_OF(NAMES) ? NAMES[format] : NULL;
}

bool sortie_format_is_judge(sortie_format format) {
    return format >= SORTIE_FORMAT_HDU1072 && format <= SORTIE_FORMAT_HDU1180;
}

sortie_format format_by_ending(const char *path) {
    static const struct {
        const char *ending;
        sortie_format format;
    } ENDINGS[] = {{".yaml", SORTIE_FORMAT_MISSION}, {".yml", SORTIE_FORMAT_MISSION},  {".json", SORTIE_FORMAT_MISSION},
                   {".jsonl", SORTIE_FORMAT_JSONL},  {".ndjson", SORTIE_FORMAT_JSONL}, {".scen", SORTIE_FORMAT_SCEN},
                   {".oplib", SORTIE_FORMAT_OPLIB}};
    for (int i = 0; i < COUNT_OF(ENDINGS); i++)
        if (slice_ends_with(slice_of(path), ENDINGS[i].ending)) return ENDINGS[i].format;
    return SORTIE_FORMAT_AUTO;
}

bool begins_with_json_line(slice text) {
    slice line;
    text = slice_trim(text);
    if (!take_line(&text, &line) || line.at[0] != '{') return false;
    int depth = 0;
    bool is_quoted = false;
    for (size_t i = 0; i < line.length; i++) {
        if (line.at[i] == '"') is_quoted = !is_quoted;
        else if (is_quoted) i += line.at[i] == '\\';
        else depth += (line.at[i] == '{') - (line.at[i] == '}');
    }
    return depth == 0;
}

/* The word of three letters or more before a colon at the start of a line; empty if there is none. */
static slice key_of(slice line) {
    slice word = {line.at, 0};
    while (word.length < line.length && (is_letter(line.at[word.length]) || line.at[word.length] == '_')) word.length++;
    slice rest = slice_trim(slice_after(line, word.length));
    return word.length >= 3 && rest.length && rest.at[0] == ':' &&
                   (rest.length == 1 || is_blank(rest.at[1]) || is_digit(rest.at[1]))
               ? word
               : (slice){line.at, 0};
}

sortie_format sniff_format(const char *path, slice text) {
    enum { LINES_TO_SEE = 100 };
    if (format_by_ending(path)) return format_by_ending(path);
    if (begins_with_json_line(text)) return SORTIE_FORMAT_JSONL;
    slice rest = slice_trim(text), line = rest, first = take_word(&line);
    if (slice_is(first, "type") && slice_is(take_word(&line), "octile")) return SORTIE_FORMAT_MOVINGAI;
    if (slice_is(first, "version")) return SORTIE_FORMAT_SCEN;
    if (first.length && first.at[0] == '{') return SORTIE_FORMAT_MISSION;
    sortie_format format = SORTIE_FORMAT_TEXT;
    for (int i = 0; i < LINES_TO_SEE && take_line(&rest, &line); i++) {
        slice key = key_of(slice_trim(line));
        if (slice_is(key, "DIMENSION")) return SORTIE_FORMAT_OPLIB;
        if (key.length) format = SORTIE_FORMAT_MISSION;
    }
    return format;
}

bool refuse_image(const char *path, place where, sortie_error *error) {
    if (!slice_ends_with(slice_of(path), ".pgm") && !slice_ends_with(slice_of(path), ".png")) return true;
    return FAIL_AT(error, where, "%s is an image, which has no scale; give the ROS map's .yaml that names it", path);
}
