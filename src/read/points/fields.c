#include "read/points/fields.h"

#include "read/text/document.h"

#include <string.h>

/* Repeated flags may each be a list, so lists nest. */
static bool lists_title(const node *titles, const char *title) {
    for (int i = 0; i < titles->count; i++)
        if (lists_title(titles->items[i], title)) return true;
    for (slice rest = slice_of(titles->text), one; (one = take_piece(&rest, ",")).length;)
        if (title_is(title, one)) return true;
    return title_is(title, slice_of(titles->text));
}

bool field_is_ignored(const point_list *list, const node *title) {
    const char *bare =
        list->ignored ? arena_copy(list->draft->pool, (slice){title->text, strcspn(title->text, "([")}) : NULL;
    return bare && (lists_title(list->ignored, title->text) || lists_title(list->ignored, bare));
}

bool field_refuse_rule(const point_list *list, const char *noun, const node *title, const node *value) {
    if (!title->text[0])
        return FAIL_AT(list->draft->error, value->where,
                       "'%.60s' looks like a rule, but its %s has no title; give it one", value->text, noun);
    return FAIL_AT(list->draft->error, title->where,
                   "the %s '%.60s' looks like a rule%s%.40s%s, but is not one that is read; %s, or list it under "
                   "ignore_columns",
                   noun, title->text, value->text[0] ? " ('" : "", value->text, value->text[0] ? "')" : "",
                   list->kind == SORTIE_PRIZE
                       ? "rename it to a point's value, service, required, open, close, window, skills or after"
                       : "rename it to a charger's charge_time, charge_power, dock_time, slots or skills");
}

bool field_check_spelling(const point_list *list, const char *noun, const node *title) {
    const char *meant = title_meant(list->kind, title->text);
    return !meant || FAIL_AT(list->draft->error, title->where,
                             "there is no %s '%.60s'; did you mean '%s'? If not, list it under ignore_columns", noun,
                             title->text, meant);
}

static const char *frame_name(const node *frame) {
    return frame->text + (frame->text[0] == '/');
}

bool field_check_frame(point_list *list, const node *title, const node *value) {
    const node *frame = value->kind == NODE_MAPPING ? node_get(value, "frame_id") : value;
    double index;
    if (!frame || !frame->text[0] || node_is_null(frame) || parse_number(slice_of(frame->text), &index) ||
        slice_is(slice_of(frame_name(frame)), "map"))
        return true;
    if (!slice_ends_with(slice_of(frame->text), "/map"))
        return FAIL_AT(list->draft->error, frame->where,
                       "the position is in frame '%.60s', not the map's; give it in the frame 'map' or, if the two are "
                       "the same, list %.20s under ignore_columns",
                       frame->text, title->text);
    if (!list->frame) list->frame = frame;
    return !strcmp(frame_name(frame), frame_name(list->frame)) ||
           FAIL_AT(list->draft->error, frame->where,
                   "the position is in frame '%.60s', but that on line %d is in '%.60s'; keep the points of one map",
                   frame->text, list->frame->where.line, list->frame->text);
}

const node *field_with_unit(const node *value, const char *unit, arena *pool) {
    double number;
    if (unit[0] && value->kind != NODE_TEXT) {
        node *list = node_new_group(pool, value->kind, value->count, value->where);
        for (int i = 0; list && i < value->count; i++)
            if (!(list->items[i] = field_with_unit(value->items[i], unit, pool))) return NULL;
        return list;
    }
    if (!unit[0] || !parse_number(slice_of(value->text), &number)) return value;
    return node_with_unit(pool, value, slice_of(unit));
}

/* A copy that stands at `where` as a whole. NULL if memory runs out. */
static const node *placed_at(const node *tree, place where, arena *pool) {
    if (tree->kind == NODE_TEXT) return node_new_text(pool, slice_of(tree->text), where);
    node *copy = node_new_group(pool, tree->kind, tree->count, where);
    for (int i = 0; copy && i < tree->count; i++)
        if (!(copy->items[i] = placed_at(tree->items[i], where, pool))) return NULL;
    return copy;
}

/* What a field that holds a list must be, or NULL. */
static const char *form_of_list(point_field field) {
    if (field == FIELD_CHARGE_TIME) return "a time, or a curve such as \"[[80%, 40 min], [100%, 90 min]]\"";
    if (field == FIELD_WINDOW) return "such as \"[[0, 10], [20, 30]]\" or 08:00-10:30";
    return field == FIELD_SKILLS || field == FIELD_AFTER ? "a list of names, such as \"a, b\"" : NULL;
}

/* A list in one cell of a sheet, or in one property, is YAML. A bracket by itself may be a symbol. */
static bool unpack_list(point_field field, const node **value, mission_draft *draft) {
    const node *cell = *value, *list;
    if (!form_of_list(field) || (cell->text[0] != '[' && cell->text[0] != '{') || !cell->text[1]) return true;
    if (!document_parse(slice_of(cell->text), (place){cell->where.file}, draft->timer, draft->pool, &list, NULL))
        return node_refuse(cell, POINT_FIELDS[field], form_of_list(field), draft->error);
    return (*value = placed_at(list, cell->where, draft->pool)) || FAIL_MEMORY(draft->error);
}

static bool convert(const point_title *title, point_field field, const node **value, mission_draft *draft) {
    const char *unit = title->unit;
    bool is_length = field == FIELD_X || field == FIELD_Y, is_yes = true;
    bool is_known = title_has_word(unit, is_length ? "m cells" : "rad deg");
    if (unit[0] && (is_length || field == FIELD_YAW) && !is_known)
        return FAIL_AT(draft->error, title->written->where, "'%.60s' is in %s; convert it to %s", title->written->text,
                       unit, is_length ? "the map's own units, m or cells" : "rad or deg");
    if (!unpack_list(field, value, draft)) return false;
    bool is_ticked = field == FIELD_REQUIRED && node_is_any(*value, "x|✓|✔");
    if (title->is_inverse || is_ticked) {
        if (!is_ticked && !node_boolean(*value, title->written->text, &is_yes, draft->error)) return false;
        *value = node_new_text(draft->pool, slice_of(is_yes != title->is_inverse ? "yes" : "no"), (*value)->where);
    } else if (field == FIELD_YAW || is_charger_field(field) ||
               (field >= FIELD_SERVICE && field <= FIELD_CLOSE && field != FIELD_REQUIRED)) {
        *value = field_with_unit(*value, unit, draft->pool);
    }
    return *value || FAIL_MEMORY(draft->error);
}

bool field_put(point_list *list, const point_title *title, const node *value, point_entry *entry) {
    point_field field = title->field == FIELD_ORIENTATION && value->kind == NODE_TEXT ? FIELD_YAW : title->field;
    const node *written = title->written, *earlier = entry->title[field];
    if (field == FIELD_FRAME) return field_check_frame(list, written, value);
    if (is_foreign_field(field, list->kind))
        return FAIL_AT(list->draft->error, written->where,
                       "only a prize%s has '%.60s', and a %s cannot keep to it; remove it",
                       field == FIELD_SKILLS ? " or a charger" : "", written->text,
                       list->kind == SORTIE_CHARGER ? "charger" : "start or goal");
    if (earlier && (field == FIELD_PLACE || field == FIELD_GLOBE)) return true;
    if (earlier)
        return FAIL_AT(list->draft->error, written->where,
                       "'%.60s' is given twice, first as '%.60s' on line %d; keep one", written->text, earlier->text,
                       earlier->where.line);
    entry->title[field] = written;
    entry->of[field] = value;
    return convert(title, unnumbered(field), &entry->of[field], list->draft);
}
