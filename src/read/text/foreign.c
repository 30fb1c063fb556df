#include "read/text/foreign.h"

#include "base/numbers.h"

#define WORKBOOK(kind) kind " workbook, which cannot be read; save the sheet as \"CSV UTF-8\", and name that file"
#define GEOJSON "GeoJSON, which cannot be read; give points as CSV with x and y on the map, or a table of `times`"
#define LDTK "from LDtk, which cannot be read; turn on its export of Tiled files, and name a level's .tmx"

/* A format is known by how it begins, and by two things that come soon. */
bool refuse_foreign_format(slice text, const char *name, sortie_error *error) {
    static const struct {
        const char *start, *signs[2], *advice;
    } FOREIGN[] = {{"PK\3\4", {"opendocument.spreadsheet", ""}, WORKBOOK("an OpenDocument (.ods)")},
                   {"PK\3\4", {"", ""}, WORKBOOK("a zip archive, such as an Excel (.xlsx)")},
                   {"\xd0\xcf\x11\xe0", {"", ""}, WORKBOOK("an Office file, such as an Excel (.xls)")},
                   {"<", {"office:spreadsheet", ""}, WORKBOOK("an Excel or OpenDocument")},
                   {"{", {"\"FeatureCollection\"", "\"features\""}, GEOJSON},
                   {"{", {"\"Feature\"", "\"geometry\""}, GEOJSON},
                   {"{", {"Polygon\"", "\"coordinates\""}, GEOJSON},
                   {"[", {"\"Feature\"", "\"geometry\""}, GEOJSON},
                   {"{", {"Point\"", "\"coordinates\""}, GEOJSON},
                   {"{", {"\"LineString\"", "\"coordinates\""}, GEOJSON},
                   {"{", {"\"__header__\"", "\"LDtk"}, LDTK},
                   {"{", {"\"jsonVersion\"", "\"defs\""}, LDTK},
                   {"{", {"\"pxWid\"", "\"layerInstances\""}, LDTK}};
    char head[2048];
    text = slice_trim(text);
    size_t length = MIN(text.length, sizeof head - 1);
    for (size_t i = 0; i < length; i++) head[i] = (char)(text.at[i] ? text.at[i] : ' ');
    head[length] = '\0';
    const char *advice = has_ending(name, ".geojson") ? GEOJSON : has_ending(name, ".ldtk .ldtkl") ? LDTK : NULL;
    for (int i = 0; !advice && i < COUNT_OF(FOREIGN); i++)
        if (!strncmp(head, FOREIGN[i].start, strlen(FOREIGN[i].start)) && strstr(head, FOREIGN[i].signs[0]) &&
            strstr(head, FOREIGN[i].signs[1]))
            advice = FOREIGN[i].advice;
    return !advice || FAIL_AT(error, ((place){name, 0, 0}), "this is %s", advice);
}
