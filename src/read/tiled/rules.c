#include "read/tiled/rules.h"

#include "base/numbers.h"

/* clang-format off */
static const struct {
    const char *word, *fields[MOST_FIELDS];
} ROLES[TILED_ROLES] = {
    [IS_IGNORED] = {"ignore"},
    [IS_WALL] = {"wall"},
    [IS_FLOOR] = {"floor"},
    [IS_TERRAIN] = {"terrain", {"cost", "one_way"}},
    [IS_START] = {"start", {"yaw"}},
    [IS_GOAL] = {"goal", {"yaw"}},
    [IS_CHARGER] = {"charger", {"charge_time", "charge_power", "dock_time", "slots", "skills", "yaw"}},
    [IS_REFILL] = {"refill", {"adds"}},
    [IS_PRIZE] = {"prize", {"key", "value", "service", "required", "window", "open", "close", "after", "skills", "yaw"}},
    [IS_KEY] = {"key", {"key", "value", "service", "required", "window", "open", "close", "after", "skills", "yaw"}},
    [IS_DOOR] = {"door", {"key", "count", "spends"}},
    [IS_LINK] = {"link", {"to", "pair", "time", "one_way", "forced"}},
};
/* clang-format on */

const char *role_word(tiled_role role) {
    return ROLES[role].word;
}

static bool read_role(const node *entry, tiled_role *role, sortie_error *error) {
    char words[128];
    int used = 0, index;
    for (int i = 0; i < TILED_ROLES; i++)
        used += format_text(words + used, sizeof words - used, "%s%s", i ? "|" : "", ROLES[i].word);
    const node *is = node_get(entry, "is");
    if (!is) return FAIL_AT(error, entry->where, "the rule does not say what a thing is; give `is`, one of %s", words);
    if (!node_choice(is, "is", words, &index, error)) return false;
    *role = index;
    return true;
}

static bool check_pattern(const node *pattern, const char *what, sortie_error *error) {
    if (!pattern || pattern->kind == NODE_TEXT) return true;
    bool is_list = pattern->kind == NODE_LIST && pattern->count;
    for (int i = 0; is_list && i < pattern->count; i++) is_list = pattern->items[i]->kind == NODE_TEXT;
    return is_list || node_refuse(pattern, what, "a pattern such as \"Walls*\", or a list of them", error);
}

static bool check_patterns(const tiled_rule *rule, sortie_error *error) {
    const node *where = rule->where;
    if (where && where->kind != NODE_MAPPING)
        return node_refuse(where, "where", "properties and their values, such as {solid: true}", error);
    for (int i = 0; where && i < where->count; i += 2)
        if (!check_pattern(where->items[i + 1], "a property's value", error)) return false;
    return check_pattern(rule->layer, "layer", error) && check_pattern(rule->name, "name", error) &&
           check_pattern(rule->class, "class", error);
}

static bool check_fields(const tiled_rule *rule, sortie_error *error) {
    const char *const *names = ROLES[rule->role].fields;
    for (int i = 0; i < MOST_FIELDS; i++)
        if (rule->fields[i] && rule->fields[i]->kind == NODE_MAPPING)
            return FAIL_AT(error, rule->fields[i]->where, "%s is a mapping; put quotes round a property, as in \"{x}\"",
                           names[i]);
    place where = rule->entry->where;
    bool takes_either = rule->role == IS_TERRAIN || rule->role == IS_LINK;
    if (takes_either && !rule->fields[0] && !rule->fields[1])
        return FAIL_AT(error, where, "the rule for a %s needs `%s` or `%s`", role_word(rule->role), names[0], names[1]);
    if (rule->role == IS_LINK && rule->fields[0] && rule->fields[1])
        return FAIL_AT(error, where, "the rule has both `to` and `pair`; keep one");
    return rule->role != IS_DOOR || rule->fields[0] || FAIL_AT(error, where, "the rule for a door needs `key`");
}

static bool read_rule(const node *entry, tiled_rule *rule, sortie_error *error) {
    enum { IS, LAYER, NAME, CLASS, WHERE, COLLIDES, FIELDS, ALL = FIELDS + MOST_FIELDS };
    const char *names[ALL] = {"is", "layer", "name", "class", "where", "collides"};
    const node *given[ALL];
    tiled_role role;
    if (entry->kind != NODE_MAPPING)
        return node_refuse(entry, "a rule", "a mapping such as {is: wall, layer: Walls}", error);
    if (!read_role(entry, &role, error)) return false;
    memcpy(names + FIELDS, ROLES[role].fields, sizeof ROLES[role].fields);
    if (!node_match(entry, names, ALL, given, error)) return false;
    *rule = (tiled_rule){
        role, entry, given[LAYER], given[NAME], given[CLASS], given[WHERE], .asks_collision = given[COLLIDES]};
    memcpy(rule->fields, given + FIELDS, sizeof rule->fields);
    return (!given[COLLIDES] || node_boolean(given[COLLIDES], "collides", &rule->collides, error)) &&
           check_patterns(rule, error) && check_fields(rule, error);
}

/* Repeated flags may each be a list, so lists nest. */
static bool read_rules(rule_book *book, const node *given) {
    sortie_error *error = book->draft->error;
    if (given->kind == NODE_LIST) {
        for (int i = 0; i < given->count; i++)
            if (!read_rules(book, given->items[i])) return false;
        return true;
    }
    if (book->list.count == MOST_RULES)
        return FAIL_AT(error, given->where, "the list is past the limit of %d rules", MOST_RULES);
    tiled_rule rule = {0};
    if (!read_rule(given, &rule, error)) return false;
    book->before_rest += book->before_rest == book->list.count && !rule_takes_the_rest(&rule);
    return VEC_PUSH(book->list, rule) || FAIL_MEMORY(error);
}

bool rules_open(rule_book *book, const node *given, tiled_level *level, mission_draft *draft) {
    *book = (rule_book){draft, level, .known = TAKE_ZEROS(draft->pool, known_tile, KNOWN_TILES),
                        .letters = newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0), .next = book};
    return (book->known || FAIL_MEMORY(draft->error)) && (!given || read_rules(book, given));
}

void rules_close(rule_book *book) {
    VEC_FREE(book->list);
    if (book->letters) freelocale(book->letters);
}

bool class_is_unknown(const thing *one) {
    return thing_missing_tileset(one) && !(one->object && one->object->class[0]);
}

static bool is_in_list(const tiled_property *property, tiled_properties all) {
    for (int i = 0; i < all.count; i++)
        if (property == &all.at[i]) return true;
    return false;
}

bool property_is_unknown(const thing *one, const tiled_property *found) {
    return thing_missing_tileset(one) &&
           !(one->object && (is_in_list(found, one->object->own) || is_in_list(found, one->object->of_template)));
}

bool rule_refuse_missing(const rule_book *book, const tiled_rule *rule, const thing *one) {
    return FAIL_AT(book->draft->error, rule->entry->where,
                   "%.500s; this rule needs that tileset for %s, so restore it, or put a rule for that layer first",
                   thing_missing_tileset(one)->reason, thing_describe(one).text);
}

/* A field of a rule, while it is filled in for a thing. */
typedef struct {
    const rule_book *book;
    const tiled_rule *rule;
    const thing *one;
    const char *name;
    bool has_failed;
    int elements; /* of the longest list that it names */
} filling;

/* A property, or that element of it; or, failing that, one of the thing's own facts. NULL if there is none. */
static const char *look_up(filling *job, slice name, int element) {
    const thing *one = job->one;
    const tiled_property *property = level_find_property(job->book->level, one, name);
    if (!property && slice_is(name, "name")) return thing_name(one);
    if (!property && slice_is(name, "layer")) return one->layer->name;
    bool is_class = !property && slice_is(name, "class");
    if (is_class ? class_is_unknown(one) : property_is_unknown(one, property))
        return job->has_failed = !rule_refuse_missing(job->book, job->rule, one), NULL;
    if (is_class) return thing_class(one);
    if (!property || !property->is_list) return property ? property->value : NULL;
    job->elements = MAX(job->elements, property->element_count);
    return element < property->element_count ? property->elements[element] : "";
}

/* Tiled does not save a property that has its class's default, so one that is lacking may be anything. */
static void do_without(filling *job, const node *field, slice name, bool is_lacking) {
    bool is_vital = !strcmp(job->name, "key") ? job->rule->role != IS_PRIZE
                                              : !strcmp(job->name, "to") || !strcmp(job->name, "pair");
    if (job->has_failed || (!is_vital && (!is_lacking || !strcmp(job->name, "yaw")))) return;
    job->has_failed = !FAIL_AT(job->book->draft->error, field->where,
                               "%s has no value for {%.*s}, which gives its `%s`; set that property, or its default in "
                               "the .tiled-project, or add where: {%.*s: \"?*\"} and a rule for the others",
                               thing_describe(job->one).text, QUOTED(name), job->name, QUOTED(name));
}

static const node *expand_text(filling *job, const node *field, int element) {
    enum { MOST_LENGTH = 1000 };
    char text[MOST_LENGTH];
    int used = 0;
    const char *rest = field->text;
    for (const char *open, *close; (open = strchr(rest, '{')) && (close = strchr(open, '}')); rest = close + 1) {
        slice name = slice_trim((slice){open + 1, (size_t)(close - open - 1)});
        const char *value = look_up(job, name, element);
        if (!value || !value[0]) return do_without(job, field, name, !value), NULL;
        format_text(text + used, sizeof text - used, "%.*s%s", (int)(open - rest), rest, value);
        used += (int)strlen(text + used);
    }
    if (rest == field->text) return field;
    format_text(text + used, sizeof text - used, "%s", rest);
    node *made = node_new_text(job->book->draft->pool, slice_of(text), field->where);
    if (made) made->is_plain = false;
    return made;
}

/* Text that names a list of several becomes a list. NULL if it fails, memory runs out, or a property is blank. */
static const node *expand(filling *job, const node *field) {
    bool is_list = field->kind == NODE_LIST;
    job->elements = 0;
    const node *first = is_list ? field : expand_text(job, field, 0);
    if (!first || (!is_list && job->elements < 2)) return first;
    node *list =
        node_new_group(job->book->draft->pool, NODE_LIST, is_list ? field->count : job->elements, field->where);
    for (int i = 0; list && i < list->count; i++)
        if (!(list->items[i] = is_list ? expand(job, field->items[i]) : expand_text(job, field, i))) return NULL;
    return list;
}

node *rule_fill(rule_book *book, const tiled_rule *rule, const thing *one, const char *const *more, int count) {
    arena *pool = book->draft->pool;
    place where = rule->entry->where;
    node *made = node_new_group(pool, NODE_MAPPING, 2 * (MOST_FIELDS + count), where);
    int used = 0;
    for (int i = 0; made && i < MOST_FIELDS; i++) {
        filling job = {book, rule, one, ROLES[rule->role].fields[i]};
        const node *value = rule->fields[i] ? expand(&job, rule->fields[i]) : NULL;
        if (job.has_failed) return NULL;
        if (!value) continue;
        made->items[used++] = node_new_text(pool, slice_of(ROLES[rule->role].fields[i]), where);
        made->items[used++] = value;
    }
    for (int i = 0; made && i < 2 * count; i++) made->items[used++] = node_new_text(pool, slice_of(more[i]), where);
    if (!made || pool->failed) return (void)FAIL_MEMORY(book->draft->error), NULL;
    made->count = used;
    return level_spend(book->level, 0, book->draft->error) ? made : NULL;
}

bool rule_blame(const rule_book *book, const thing *one) {
    sortie_error *error = book->draft->error;
    if (!error || error->code != SORTIE_BAD_INPUT) return false;
    size_t used = strlen(error->message);
    format_text(error->message + used, sizeof error->message - used, " (for %s)", thing_describe(one).text);
    make_printable(error->message);
    return false;
}
