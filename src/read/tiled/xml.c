/* XML, such as TMX, TSX and TX. */
#include "read/tiled/element.h"

#include "base/numbers.h"

#include <expat.h>

typedef struct {
    XML_Parser parser;
    tree_builder *tree;
    int listed_depth; /* inside a tile that is listed in a layer's data */
} xml_reader;

static void locate(const xml_reader *reader) {
    reader->tree->where.line = (int)XML_GetCurrentLineNumber(reader->parser);
    reader->tree->where.column = 1 + (int)XML_GetCurrentColumnNumber(reader->parser);
}

static void stop_if_failed(const xml_reader *reader) {
    if (reader->tree->failed) XML_StopParser(reader->parser, XML_FALSE);
}

static void list_tile(tree_builder *tree, const char **attributes) {
    while (*attributes && strcmp(*attributes, "gid") != 0) attributes += 2;
    tree_text(tree, slice_of(*attributes ? attributes[1] : "0"));
    tree_text(tree, slice_of(","));
}

static void on_start(void *context, const char *tag, const char **attributes) {
    xml_reader *reader = context;
    tree_builder *tree = reader->tree;
    if (reader->listed_depth) {
        reader->listed_depth++;
    } else if (!strcmp(tag, "tile") && tree->open &&
               (element_is(tree->open, "data") || element_is(tree->open, "chunk"))) {
        reader->listed_depth = 1;
        list_tile(tree, attributes);
    } else {
        locate(reader);
        for (; *attributes; attributes += 2) tree_attribute(tree, attributes[0], attributes[1]);
        tree_open(tree, tag);
    }
    stop_if_failed(reader);
}

static void on_end(void *context, const char *tag) {
    xml_reader *reader = context;
    (void)tag;
    if (reader->listed_depth) reader->listed_depth--;
    else tree_close(reader->tree);
}

static void on_text(void *context, const char *text, int length) {
    const xml_reader *reader = context;
    tree_text(reader->tree, (slice){text, length});
}

/* Old versions of Tiled name a DTD, which is never fetched. Only declarations in the file itself could define an
 * entity, so with them goes every way to expand the text or to reach outside it. */
static void on_doctype(void *context, const char *name, const char *system, const char *public, int has_declarations) {
    const xml_reader *reader = context;
    (void)name, (void)system, (void)public;
    if (!has_declarations) return;
    locate(reader);
    tree_refuse(reader->tree, "the DOCTYPE has declarations, such as entities, which are not read; remove it");
    stop_if_failed(reader);
}

void tree_from_xml(tree_builder *tree, slice text) {
    xml_reader reader = {XML_ParserCreate(NULL), tree};
    if (!reader.parser) {
        tree_lacks_memory(tree);
        return;
    }
    XML_SetUserData(reader.parser, &reader);
    XML_SetElementHandler(reader.parser, on_start, on_end);
    XML_SetCharacterDataHandler(reader.parser, on_text);
    XML_SetStartDoctypeDeclHandler(reader.parser, on_doctype);
    enum { STRETCH = 1 << 22 }; /* expat copies what it is given */
    bool is_valid = true;
    for (size_t length; is_valid && (length = MIN(text.length, STRETCH)) && tree_spend(tree, length);
         text = slice_after(text, length))
        is_valid = XML_Parse(reader.parser, text.at, (int)length, length == text.length) == XML_STATUS_OK;
    if (!is_valid) {
        enum XML_Error fault = XML_GetErrorCode(reader.parser);
        locate(&reader);
        if (fault == XML_ERROR_NO_MEMORY) tree_lacks_memory(tree);
        tree_refuse(tree, "this is not valid XML: %s; is the file whole, and saved as UTF-8?", XML_ErrorString(fault));
    }
    XML_ParserFree(reader.parser);
}
