/* What a file is for, told from its name and content alone. */
#include "read/formats.h"
#include "read/maps/image.h"
#include "read/mission/keys.h"
#include "read/points/titles.h"
#include "read/text/sheet.h"

#include <sortie/io.h>
#include <string.h>

#define TILESET_ENDINGS ".tsx .tsj .tx .tj .tiled-project"
#define WORKBOOK_ENDINGS ".xls .xlsx .ods .numbers"

/* Empty if it is no text. No reader takes UTF-16, but its ASCII, without the zeros, tells what it was meant for. */
static slice plain_text(slice bytes, arena *pool) {
    bool is_wide = begins_with(bytes, "\xff\xfe") || begins_with(bytes, "\xfe\xff");
    bool has_mark = begins_with(bytes, UTF8_MARK);
    char *text = TAKE(pool, char, bytes.length + 1);
    if (!text || (!is_wide && memchr(bytes.at, '\0', bytes.length))) return (slice){0};
    size_t length = 0;
    for (size_t i = is_wide ? 2 : has_mark ? 3 : 0; i < bytes.length; i++)
        if (bytes.at[i]) text[length++] = bytes.at[i];
    text[length] = '\0';
    return (slice){text, length};
}

/* Whether the titles of a header, or the keys of an entry, are those of a point. */
static bool titles_point(const node *group) {
    bool has[FIELD_COUNT + 1] = {0}, has_rule = false;
    for (int i = 0; i < group->count; i += 1 + (group->kind == NODE_MAPPING)) {
        point_field field = title_read_for(SORTIE_CHARGER, group->items[i], NULL).field;
        has[field] = true;
        has_rule |= field == FIELD_VALUE || field == FIELD_SERVICE || field == FIELD_WINDOW || is_charger_field(field);
    }
    return (has[FIELD_X] && has[FIELD_Y]) || has[FIELD_AT] || has[FIELD_POSE] || has[FIELD_GLOBE] ||
           (has[FIELD_NAME] && has_rule);
}

static bool holds_point(const node *tree) {
    double numbers[7];
    if (tree->kind == NODE_MAPPING ? titles_point(tree) : tree->count && node_numbers(tree, numbers, 7) >= 2)
        return true;
    for (int i = 0; i < tree->count; i++)
        if (holds_point(tree->items[i])) return true;
    return false;
}

static bool holds_docks(const node *tree) {
    bool holds = node_get(tree, "docks") || node_get(tree, "dock_database");
    for (int i = 1; tree->kind == NODE_MAPPING && i < tree->count; i += 2) holds |= holds_docks(tree->items[i]);
    return holds;
}

/* Without a tree, the text has a fault, and a key is any such word before a colon. */
static bool has_key(const node *root, slice text, const char *key) {
    if (root) return node_get(root, key);
    for (const char *at = text.at; (at = strstr(at, key)); at++) {
        const char *end = at + strlen(key);
        if ((at == text.at || strchr("\n{\"", at[-1])) && end[strspn(end, "\" ")] == ':') return true;
    }
    return false;
}

static sortie_file_kind kind_of_document(slice text, const char *name, arena *pool) {
    document_stream stream = {0};
    sortie_error ignored;
    const node *root = NULL;
    if (!document_open(&stream, text, (place){name, 1, 1}, NULL, &ignored) ||
        !document_next(&stream, pool, &root, &ignored))
        root = NULL;
    document_close(&stream);
    if (has_key(root, text, "tilecount")) return SORTIE_FILE_PART;
    if (has_key(root, text, "image") && has_key(root, text, "resolution")) return SORTIE_FILE_ROS_MAP;
    for (int i = 0; i < KEY_COUNT; i++)
        if ((KEYS[i].gives_map || i == KEY_TILED) && has_key(root, text, KEYS[i].about.name))
            return SORTIE_FILE_MISSION;
    if (!root) return SORTIE_FILE_UNKNOWN;
    if (node_get(root, "status") && (node_get(root, "stops") || node_get(root, "score") || node_get(root, "reason")))
        return SORTIE_FILE_PLAN;
    if (holds_docks(root) || (root->count == 2 && node_get(root, "chargers"))) return SORTIE_FILE_DOCKS;
    return holds_point(root) ? SORTIE_FILE_POINTS : SORTIE_FILE_UNKNOWN;
}

/* A line of prose or code may pass for a header, but then no number follows it. */
static bool is_sheet_of_points(slice text, const char *name, arena *pool) {
    sheet table;
    sortie_error ignored;
    if (!sheet_read(text, name, SHEET_SEPARATORS, titles_point, "", NULL, pool, &table, &ignored)) return false;
    bool is_list = has_ending(name, ".csv .tsv");
    double number;
    for (int i = 0; table.count && i < table.rows[0]->count; i++)
        is_list |= parse_number(slice_of(table.rows[0]->items[i]->text), &number);
    return is_list;
}

/* The first line has only numbers, or is the `n 21` of team orienteering. */
static bool begins_with_numbers(slice text) {
    slice line;
    text = slice_trim(text);
    if (!take_line(&text, &line)) return false;
    if (line.at[0] == 'n') line = slice_after(line, 1);
    double number;
    bool has_number = false;
    while (take_number(&line, &number)) has_number = true;
    return has_number && !slice_trim(line).length;
}

/* A third of a map is the usual symbols, which is far more than prose has. */
static bool is_drawn(slice text) {
    size_t symbols = 0, all = 0;
    for (size_t i = 0; i < text.length; i++) {
        all += !is_blank(text.at[i]);
        symbols += strchr(".#*@<+", text.at[i]) != NULL;
    }
    return symbols && 3 * symbols >= all;
}

static sortie_file_kind kind_of_text(slice text, const char *name, arena *pool) {
    const file_format *format = format_of_file(name, text);
    bool is_markup = slice_trim(text).length && slice_trim(text).at[0] == '<';
    if (is_markup && !strstr(text.at, "<map ") && (strstr(text.at, "<tileset") || strstr(text.at, "<template")))
        return SORTIE_FILE_PART;
    if (format->id == SORTIE_FORMAT_TILED)
        return !is_markup || strstr(text.at, "<map") ? SORTIE_FILE_TILED_MAP : SORTIE_FILE_UNKNOWN;
    if (format->id == SORTIE_FORMAT_MOVINGAI) return SORTIE_FILE_MAP;
    bool is_keyed = format->id == SORTIE_FORMAT_MISSION || format->id == SORTIE_FORMAT_JSONL;
    if (!is_keyed && format->id != SORTIE_FORMAT_TEXT) return SORTIE_FILE_BENCHMARK;
    sortie_file_kind kind = is_keyed ? kind_of_document(text, name, pool) : SORTIE_FILE_UNKNOWN;
    if (kind || has_ending(name, DOCUMENT_ENDINGS)) return kind;
    if (is_sheet_of_points(text, name, pool)) return SORTIE_FILE_POINTS;
    return begins_with_numbers(text) ? SORTIE_FILE_NUMBERS : is_drawn(text) ? SORTIE_FILE_GRID : SORTIE_FILE_UNKNOWN;
}

sortie_file_kind sortie_identify(const char *bytes, size_t size, const char *name) {
    if (!bytes || !name) return SORTIE_FILE_UNKNOWN;
    if (has_ending(name, IMAGE_ENDINGS " " TILESET_ENDINGS)) return SORTIE_FILE_PART;
    if (has_ending(name, WORKBOOK_ENDINGS)) return SORTIE_FILE_WORKBOOK;
    arena pool = {0};
    slice text = plain_text((slice){bytes, size}, &pool);
    sortie_file_kind kind = text.length ? kind_of_text(text, name, &pool) : SORTIE_FILE_UNKNOWN;
    arena_free(&pool);
    return kind;
}
