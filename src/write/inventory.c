/* What a Tiled map holds, and rules to start from. */
#include "write/inventory.h"

#include "view/inventory.h"

enum { MOST_SHOWN = 12, MOST_LENGTH = 60 };

static void put_string(pen *writer, const char *text, bool is_yaml) {
    if (is_yaml && is_bare_word(text)) put(writer, text);
    else put_json_string(writer, text);
}

static void put_value(pen *writer, json_t *value, bool is_yaml) {
    const char *key, *separator = "";
    size_t index;
    json_t *item;
    if (json_is_string(value)) put_string(writer, json_string_value(value), is_yaml);
    else if (json_is_integer(value)) put_number(writer, (double)json_integer_value(value));
    else if (json_is_boolean(value)) put(writer, json_is_true(value) ? "true" : "false");
    else put(writer, json_is_array(value) ? "[" : "{");
    json_array_foreach (value, index, item) {
        put(writer, index ? ", " : "");
        put_value(writer, item, is_yaml);
    }
    json_object_foreach (value, key, item) {
        put(writer, separator);
        put_string(writer, key, is_yaml);
        put(writer, ": ");
        put_value(writer, item, is_yaml);
        separator = ", ";
    }
    put(writer, json_is_array(value) ? "]" : json_is_object(value) ? "}" : "");
}

void put_inventory_json(pen *writer, const sortie_inventory *inventory) {
    put(writer, "{\"layers\": ");
    put_value(writer, inventory->layers, false);
    put(writer, ", \"rules\": ");
    put_value(writer, inventory->rules, false);
    put(writer, "}");
}

static void put_short(pen *writer, const char *text) {
    char cut[MOST_LENGTH + 1];
    format_text(cut, sizeof cut, "%s", text);
    put_printable(writer, text[0] ? cut : "\"\"");
    if (strlen(text) > MOST_LENGTH) put(writer, "...");
}

static void put_counts(pen *writer, const char *title, const char *property, json_t *counts) {
    const char *text;
    json_t *count;
    int shown = 0;
    if (!json_object_size(counts)) return;
    put_format(writer, "    %-7s", title);
    if (property) put_short(writer, property), put(writer, ": ");
    json_object_foreach (counts, text, count) {
        put(writer, shown ? ", " : "");
        if (shown++ == MOST_SHOWN) {
            put_format(writer, "and %zu more", json_object_size(counts) - MOST_SHOWN);
            break;
        }
        put_short(writer, text);
        put_format(writer, " (%lld)", json_integer_value(count));
    }
    put(writer, "\n");
}

static void put_layer(pen *writer, json_t *layer) {
    const char *name, *kind = json_string_value(json_object_get(layer, "kind"));
    long long count = json_integer_value(json_object_get(layer, "count"));
    long long colliding = json_integer_value(json_object_get(layer, "collides"));
    json_t *values;
    put(writer, "  ");
    put_short(writer, json_string_value(json_object_get(layer, "name")));
    put_format(writer, ": %lld %.*s", count, (int)strlen(kind) - (count == 1), kind);
    if (colliding) put_format(writer, ", %lld with collision shapes", colliding);
    put(writer, "\n");
    put_counts(writer, "class", NULL, json_object_get(layer, "classes"));
    put_counts(writer, "name", NULL, json_object_get(layer, "names"));
    json_object_foreach (json_object_get(layer, "properties"), name, values) put_counts(writer, "where", name, values);
}

static bool has_rule_for(json_t *rules, const char *role) {
    size_t index;
    json_t *rule;
    json_array_foreach (rules, index, rule) {
        if (!strcmp(json_string_value(json_object_get(rule, "is")), role)) return true;
    }
    return false;
}

static void put_draft(pen *writer, const sortie_inventory *inventory) {
    size_t index;
    json_t *rule, *rules = inventory->rules;
    put(writer, "\nRules, guessed from those words. Save them as a .yaml file in the working folder, and correct "
                "them:\n\nmap: ");
    put_value(writer, inventory->map, true);
    put(writer, "\ntiled:\n");
    json_array_foreach (rules, index, rule) {
        put(writer, "  - ");
        put_value(writer, rule, true);
        put(writer, "\n");
    }
    if (!has_rule_for(rules, "wall") && !has_rule_for(rules, "floor")) put(writer, "  # - {is: wall, layer: ...}\n");
    if (!has_rule_for(rules, "start")) put(writer, "  # - {is: start, name: ...}\n");
    if (!has_rule_for(rules, "goal")) put(writer, "  # - {is: goal, name: ...}\n");
}

bool sortie_write_inventory_text(FILE *out, const sortie_mission *mission, const sortie_inventory *inventory) {
    if (!out || !has_map(mission) || !inventory) return false;
    pen writer = {out};
    const sortie_map *map = sortie_mission_map(mission);
    sortie_map_info size = sortie_map_describe(map);
    size_t index;
    json_t *layer;
    put_format(&writer, "A Tiled map of %d x %d cells from ", size.width, size.height);
    put_position(&writer, sortie_map_centre(map, 0, 0));
    put(&writer, json_array_size(inventory->layers) ? ", with no rules yet. Its layers:\n\n" : ", with no layers.\n");
    json_array_foreach (inventory->layers, index, layer) put_layer(&writer, layer);
    put_draft(&writer, inventory);
    return pen_lift(&writer);
}
