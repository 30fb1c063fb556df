/* TMJ, TSJ, TJ and projects, recast as the elements that TMX has. Before Tiled 1.2, properties and tiles were keyed by
 * name and by id, not listed. */
#include "read/tiled/element.h"

#include <jansson.h>

static void add_element(tree_builder *tree, const char *tag, json_t *object);

/* NULL for anything but text, a number or a truth value. */
static const char *spell(const json_t *value, short_number *room) {
    if (json_is_boolean(value)) return json_is_true(value) ? "true" : "false";
    if (json_is_integer(value)) *format_whole(room->text, json_integer_value(value)) = '\0';
    else if (json_is_real(value)) format_text(room->text, sizeof room->text, "%.15g", json_real_value(value));
    else return json_string_value(value);
    return room->text;
}

static void add_attribute(tree_builder *tree, const char *name, const json_t *value) {
    short_number room;
    const char *text = spell(value, &room);
    if (text) tree_attribute(tree, name, text);
}

static void add_leaf(tree_builder *tree, const char *tag) {
    tree_open(tree, tag);
    tree_close(tree);
}

static void add_properties(tree_builder *tree, json_t *properties);

static void add_items(tree_builder *tree, json_t *items);

/* `typed` is the object that gives the value with its name and type, if one does. A project spells that key its own
 * way. */
static void add_value(tree_builder *tree, const char *tag, const json_t *typed, json_t *value) {
    if (json_is_array(value)) tree_attribute(tree, "type", "list");
    else add_attribute(tree, "type", json_object_get(typed, "type"));
    add_attribute(tree, "propertytype", json_object_get(typed, "propertytype"));
    add_attribute(tree, "propertytype", json_object_get(typed, "propertyType"));
    add_attribute(tree, "value", value);
    tree_open(tree, tag);
    if (json_is_object(value)) add_properties(tree, value);
    if (!tree->failed) add_items(tree, value);
    tree_close(tree);
}

static void add_items(tree_builder *tree, json_t *items) {
    size_t i;
    json_t *item;
    json_array_foreach (items, i, item) {
        json_t *value = json_object_get(item, "value");
        add_value(tree, "item", value ? item : NULL, value ? value : item);
    }
}

static void add_properties(tree_builder *tree, json_t *properties) {
    const char *name;
    size_t i;
    json_t *one;
    tree_open(tree, "properties");
    if (tree->failed) return;
    json_object_foreach (properties, name, one) {
        tree_attribute(tree, "name", name);
        add_value(tree, "property", NULL, one);
    }
    json_array_foreach (properties, i, one) {
        add_attribute(tree, "name", json_object_get(one, "name"));
        add_value(tree, "property", one, json_object_get(one, "value"));
    }
    tree_close(tree);
}

/* What is no number is written so that the reader of numbers will refuse it. */
static void add_number(tree_builder *tree, const json_t *value, const char *separator) {
    short_number room;
    tree_text(tree, slice_of(json_is_number(value) ? spell(value, &room) : "?"));
    tree_text(tree, slice_of(separator));
}

static void add_corners(tree_builder *tree, const char *tag, json_t *corners) {
    size_t i;
    json_t *corner;
    tree_open(tree, tag);
    json_array_foreach (corners, i, corner) {
        add_number(tree, json_object_get(corner, "x"), ",");
        add_number(tree, json_object_get(corner, "y"), " ");
    }
    tree_close(tree);
}

static void add_tiles(tree_builder *tree, json_t *data) {
    size_t i;
    json_t *gid;
    if (json_is_string(data)) tree_text(tree, slice_of(json_string_value(data)));
    json_array_foreach (data, i, gid) add_number(tree, gid, ",");
}

static void add_list(tree_builder *tree, const char *tag, json_t *list) {
    size_t i;
    json_t *item;
    json_array_foreach (list, i, item) add_element(tree, tag, item);
}

static void add_data(tree_builder *tree, json_t *layer) {
    add_attribute(tree, "encoding", json_object_get(layer, "encoding"));
    add_attribute(tree, "compression", json_object_get(layer, "compression"));
    tree_open(tree, "data");
    add_tiles(tree, json_object_get(layer, "data"));
    add_list(tree, "chunk", json_object_get(layer, "chunks"));
    tree_close(tree);
}

static void add_image(tree_builder *tree, json_t *owner) {
    add_attribute(tree, "source", json_object_get(owner, "image"));
    add_attribute(tree, "width", json_object_get(owner, "imagewidth"));
    add_attribute(tree, "height", json_object_get(owner, "imageheight"));
    add_leaf(tree, "image");
}

/* Folds the two mappings that an old tileset has for its tiles into the list that a new one has. */
static void list_old_tiles(tree_builder *tree, json_t *tileset) {
    json_t *old = json_object_get(tileset, "tiles"), *properties = json_object_get(tileset, "tileproperties"), *one;
    if (json_is_array(old) || (!old && !properties)) return;
    json_t *list = json_array();
    const char *id;
    int faults = !list;
    json_object_foreach (old, id, one) {
        if (!json_is_object(one)) continue;
        if (json_object_get(properties, id))
            faults |= json_object_set(one, "properties", json_object_get(properties, id));
        faults |= json_object_set_new(one, "id", json_string(id)) | json_array_append(list, one);
    }
    json_object_foreach (properties, id, one) {
        if (!json_object_get(old, id))
            faults |= json_array_append_new(list, json_pack("{sssO}", "id", id, "properties", one));
    }
    if (json_object_set_new(tileset, "tiles", list) || faults) tree_lacks_memory(tree);
}

static void add_member(tree_builder *tree, json_t *owner, const char *key, json_t *value) {
    static const struct {
        const char *key, *tag;
    } LISTS[] = {{"layers", "layer"},
                 {"tilesets", "tileset"},
                 {"tiles", "tile"},
                 {"objects", "object"},
                 {"propertyTypes", "propertytype"}};
    for (int i = 0; i < COUNT_OF(LISTS); i++)
        if (!strcmp(key, LISTS[i].key)) add_list(tree, LISTS[i].tag, value);
    if (!strcmp(key, "properties") || !strcmp(key, "members")) add_properties(tree, value);
    else if (json_is_array(value) && is_among(slice_of(key), "useAs values")) add_value(tree, key, NULL, value);
    else if (!strcmp(key, "image")) add_image(tree, owner);
    else if (json_is_true(value) && is_among(slice_of(key), "ellipse capsule point")) add_leaf(tree, key);
    else if (json_is_array(value) && is_among(slice_of(key), "polygon polyline")) add_corners(tree, key, value);
    else if (json_is_object(value) && is_among(slice_of(key), "tileset object objectgroup tileoffset text"))
        add_element(tree, key, value);
}

static void add_element(tree_builder *tree, const char *tag, json_t *object) {
    const char *key, *type = json_string_value(json_object_get(object, "type"));
    json_t *value;
    if (!json_is_object(object)) tree_refuse(tree, "each %s must be a JSON object", tag);
    if (tree->failed) return;
    bool has_own_tag = type && (!tree->open || (!strcmp(tag, "layer") && strcmp(type, "tilelayer") != 0));
    if (has_own_tag) tag = type;
    if (!strcmp(tag, "tileset")) list_old_tiles(tree, object);
    json_object_foreach (object, key, value) {
        if (strcmp(key, "data") != 0) add_attribute(tree, key, value);
    }
    tree_open(tree, tag);
    json_object_foreach (object, key, value) add_member(tree, object, key, value);
    if (!strcmp(tag, "layer")) add_data(tree, object);
    if (!strcmp(tag, "chunk")) add_tiles(tree, json_object_get(object, "data"));
    tree_close(tree);
}

/* Hands the text to jansson, with each list of tiles as one string of CSV: as numbers they would take 40 bytes each. */
typedef struct {
    tree_builder *tree;
    const char *next, *end;
    const char *list, *list_end; /* the brackets of the next list of tiles; both are `end` if there is none */
    int lines_owed;              /* line feeds of the list, which follow the string so that errors keep their lines */
} json_feed;

static void find_list(json_feed *feed) {
    static const char KEY[] = "\"data\"", BLANKS[] = " \t\r\n";
    for (const char *at = feed->next; (at = strstr(at, KEY));) {
        at += strlen(KEY);
        at += strspn(at, BLANKS);
        if (*at != ':') continue;
        at += 1 + strspn(at + 1, BLANKS);
        if (*at != '[') continue;
        feed->list = at;
        feed->list_end = at + 1 + strspn(at + 1, "0123456789, \t\r\n");
        if (*feed->list_end == ']') return;
    }
    feed->list = feed->list_end = feed->end;
}

static char next_byte(json_feed *feed) {
    if (feed->next > feed->list_end) {
        if (feed->lines_owed) return feed->lines_owed--, '\n';
        find_list(feed);
    }
    const char *at = feed->next++;
    if (at < feed->list) return *at;
    feed->lines_owed += *at == '\n';
    return (char)(at == feed->list || at == feed->list_end ? '"' : is_blank(*at) ? ' ' : *at);
}

static size_t feed_parser(void *buffer, size_t most, void *context) {
    json_feed *feed = context;
    size_t size = 0;
    if (!tree_spend(feed->tree, most)) return (size_t)-1;
    while (size < most && feed->next < feed->end) ((char *)buffer)[size++] = next_byte(feed);
    return size;
}

void tree_from_json(tree_builder *tree, slice text, const char *tag) {
    json_error_t fault;
    json_feed feed = {tree, text.at, text.at + text.length};
    find_list(&feed);
    json_t *root = json_load_callback(feed_parser, &feed, JSON_REJECT_DUPLICATES, &fault);
    if (root) {
        add_element(tree, tag, root);
    } else if (!fault.text[0] || json_error_code(&fault) == json_error_out_of_memory) {
        tree_lacks_memory(tree);
    } else {
        tree->where = (place){tree->where.file, fault.line, fault.column};
        tree_refuse(tree, "this is not valid JSON: %s; save it again from Tiled, as UTF-8", fault.text);
    }
    json_decref(root);
}
