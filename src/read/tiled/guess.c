/* A thing joins the group of the first clue that suggests a role: its class, its name, a property, its collision
 * shapes, or its layer. Each group becomes a rule, in that same order. Rules that ignore the other objects come last.
 */
#include "read/tiled/guess.h"

#include "read/tiled/rules.h"

enum { MOST_CLUE = 100, MOST_GUESSES = 200, MOST_SPARES = 200 };

typedef enum { BY_CLASS, BY_NAME, BY_PROPERTY, BY_COLLISION, BY_LAYER, ORIGINS } clue_origin;

static const char *const CLUES[ORIGINS] = {"class", "name", "where", "collides", "layer"};

static const char *const WORDS[TILED_ROLES] = {
    [IS_IGNORED] = "enemy enemies monster npc camera background decoration",
    [IS_WALL] = "wall solid collision collide collider collidable obstacle blocked blocking blocker impassable roof",
    [IS_FLOOR] = "floor ground walkable",
    [IS_START] = "start spawn player hero entrance",
    [IS_GOAL] = "goal exit finish end",
    [IS_CHARGER] = "charger",
    [IS_REFILL] = "refill fuel battery",
    [IS_PRIZE] = "prize coin gem treasure chest star diamond pickup collectible loot",
    [IS_KEY] = "key switch lever",
    [IS_DOOR] = "door gate",
};

bool tally_add(json_t *counts, const char *name, int uses) {
    json_t *count = json_object_get(counts, name);
    return count ? !json_integer_set(count, json_integer_value(count) + uses)
                 : !json_object_set_new_nocheck(counts, name, json_integer(uses));
}

json_t *tally_part(json_t *whole, const char *name) {
    if (!json_object_get(whole, name)) json_object_set_new_nocheck(whole, name, json_object());
    return json_object_get(whole, name);
}

/* A plural counts too. `words` may be NULL. */
static bool is_form_of(slice part, const char *words) {
    return words &&
           (is_among(part, words) || is_among((slice){part.at, part.length - slice_ends_with(part, "s")}, words));
}

static bool has_word(const char *text, const char *words) {
    slice rest = slice_of(text);
    for (slice part; (part = take_name_part(&rest)).length;)
        if (is_form_of(part, words)) return true;
    return false;
}

/* The last word decides, as in "door key"; but an "enemy spawn" is no start, and an "exit door" is a goal. */
static tiled_role role_of(const char *text) {
    tiled_role found = IS_IGNORED;
    slice rest = slice_of(text);
    for (slice part; rest.length <= MOST_CLUE && (part = take_name_part(&rest)).length;)
        for (tiled_role role = 0; role < TILED_ROLES; role++) {
            if (!is_form_of(part, WORDS[role])) continue;
            if (role == IS_IGNORED) return role;
            if (found != IS_GOAL) found = role;
        }
    return found;
}

static bool is_off(const char *value) {
    return !value[0] || !strcmp(value, "0") || is_among(slice_of(value), "false no none");
}

/* As `spawn: true`, `solid: full` and `item: coin` do. */
static tiled_role role_of_property(const tiled_property *property) {
    if (is_off(property->value) || strlen(property->name) + strlen(property->value) > MOST_CLUE) return IS_IGNORED;
    tiled_role named = role_of(property->name);
    if (named == IS_WALL || slice_is(slice_of(property->value), "true")) return named;
    return has_word(property->name, "type kind class item entity tile role") ? role_of(property->value) : IS_IGNORED;
}

typedef struct {
    tiled_role role;
    clue_origin origin;
    const char *property, *text;
} clue;

/* A list is a clue by an element, as `tags: [stone, solid]` is. */
static clue clue_in(const tiled_property *property) {
    clue found = {property->is_list ? IS_IGNORED : role_of_property(property), BY_PROPERTY, property->name,
                  property->value};
    bool may_tell = strlen(property->name) < MOST_CLUE / 2 && has_word(property->name, "type kind class tag flag role");
    for (int i = 0; may_tell && !found.role && i < property->element_count; i++)
        found = (clue){role_of(property->elements[i]), BY_PROPERTY, property->name, property->elements[i]};
    return found;
}

/* Whether no earlier property of its name hides it. */
static bool is_in_force(const thing *one, const tiled_property *property) {
    int i = 0;
    while (!slice_is(slice_of(thing_property_at(one, i)->name), property->name)) i++;
    return thing_property_at(one, i) == property;
}

static clue find_clue(const thing *one) {
    clue found = {role_of(thing_class(one)), BY_CLASS, "", thing_class(one)};
    if (!found.role) found = (clue){role_of(thing_name(one)), BY_NAME, "", thing_name(one)};
    const tiled_property *property;
    for (int i = 0; !found.role && (property = thing_property_at(one, i)); i++)
        if (clue_in(property).role && is_in_force(one, property)) found = clue_in(property);
    if (!found.role && thing_collides(one)) found = (clue){IS_WALL, BY_COLLISION, "", "true"};
    if (!found.role) found = (clue){role_of(one->layer->name), BY_LAYER, "", one->layer->name};
    return found.role ? found : (clue){IS_IGNORED, BY_LAYER, "", ""};
}

/* What tells a thing from others, whether or not it suggests a role. */
static clue find_label(const thing *one) {
    if (!one->object) return (clue){IS_WALL, BY_COLLISION, "", "true"};
    clue_origin origin = thing_class(one)[0] ? BY_CLASS : thing_name(one)[0] ? BY_NAME : BY_LAYER;
    return (clue){IS_IGNORED, origin, "",
                  origin == BY_CLASS  ? thing_class(one)
                  : origin == BY_NAME ? thing_name(one)
                                      : one->layer->name};
}

bool guess_is_alike(const thing *a, const thing *b) {
    clue first = find_label(a), second = find_label(b);
    return first.origin == second.origin && slice_is(slice_of(first.text), second.text);
}

/* One that matches just that text or, if it is long, all that begin alike. */
static json_t *pattern_of(const char *text) {
    char pattern[2 * MOST_CLUE + 2], *end = pattern;
    if (!strcmp(text, "true")) return json_true();
    for (const char *last = text + whole_characters(text, strnlen(text, MOST_CLUE)); text < last; *end++ = *text++)
        if (strchr("*?[\\", *text)) *end++ = '\\';
    if (*text) *end++ = '*';
    return json_stringn_nocheck(pattern, end - pattern);
}

static json_t *rule_of(clue found) {
    json_t *pattern = pattern_of(found.text);
    if (found.origin == BY_PROPERTY) pattern = json_pack("{so}", found.property, pattern);
    return json_pack("{ss so}", "is", role_word(found.role), CLUES[found.origin], pattern);
}

json_t *guess_rule_for(const thing *one) {
    clue label = find_label(one);
    if (one->object) label.role = find_clue(one).role;
    json_t *rule = rule_of(label);
    if (label.role != IS_DOOR && label.role != IS_KEY) return rule;
    return json_object_set_new(rule, "key", json_string("key")) ? json_decref(rule), NULL : rule;
}

typedef struct {
    char text[2 * MOST_CLUE];
} clue_identity;

static clue_identity identify(clue found) {
    clue_identity made;
    format_text(made.text, sizeof made.text, "%d%s=%s", found.origin, found.property, found.text);
    for (char *c = made.text; *c; c++) *c = (char)(is_letter(*c) ? *c | 0x20 : *c);
    return made;
}

/* Keeps the rule that the thing needs if its group gets none. */
static bool note_spare_rule(json_t *group, const thing *one) {
    clue label = find_label(one);
    clue_identity identity = identify(label);
    json_t *spares = tally_part(group, "spares");
    return json_object_get(spares, identity.text) ||
           !json_object_set_new_nocheck(spares, identity.text, rule_of(label));
}

/* A group counts its unlocked things apart from the rest, and of those how many name a key with each property. */
bool guess_note(json_t *guesses, const thing *one, int uses) {
    clue found = find_clue(one);
    clue_identity made = identify(found);
    const char *identity = made.text;
    if (!json_object_get(guesses, identity) &&
        json_object_set_new_nocheck(guesses, identity,
                                    json_pack("{si si ss ss s{}}", "role", found.role, "origin", found.origin,
                                              "property", found.property, "text", found.text, "keys")))
        return false;
    json_t *group = json_object_get(guesses, identity);
    if ((one->object || thing_collides(one)) && !note_spare_rule(group, one)) return false;
    const tiled_property *property;
    for (int i = 0; (property = thing_property_at(one, i)); i++)
        if (slice_is(slice_of(property->name), "locked") && slice_is(slice_of(property->value), "false") &&
            is_in_force(one, property))
            return tally_add(group, "unlocked", uses);
    const char *key = NULL;
    for (int i = 0; !key && (property = thing_property_at(one, i)); i++)
        if (property->value[0] && !is_among(slice_of(property->value), "true false") &&
            !strpbrk(property->name, "{}") && has_word(property->name, "key keytype keyid colour color lock"))
            key = property->name;
    return tally_add(group, "count", uses) && (!key || tally_add(json_object_get(group, "keys"), key, uses));
}

static int number_in(const json_t *group, const char *name) {
    return (int)json_integer_value(json_object_get(group, name));
}

static const char *text_in(const json_t *group, const char *name) {
    return json_string_value(json_object_get(group, name));
}

/* A property that they all have; else the other words of the clue, as "red" is of "RedDoor". */
static json_t *guess_key(json_t *group) {
    const char *name;
    json_t *count;
    json_object_foreach (json_object_get(group, "keys"), name, count) {
        if (json_integer_value(count) == number_in(group, "count")) return json_sprintf("{%s}", name);
    }
    char key[MOST_CLUE + 1];
    size_t used = 0;
    slice rest = slice_of(text_in(group, "text"));
    for (slice part; (part = take_name_part(&rest)).length;)
        if (!is_form_of(part, WORDS[IS_KEY]) && !is_form_of(part, WORDS[IS_DOOR]) && !is_form_of(part, "true locked"))
            for (size_t i = 0; i < part.length; i++) key[used++] = (char)(part.at[i] | 0x20);
    return used ? json_stringn(key, used) : json_string("key");
}

static json_t *make_rule(const json_t *group, tiled_role role) {
    return rule_of((clue){role, number_in(group, "origin"), text_in(group, "property"), text_in(group, "text")});
}

static bool add_rules(json_t *group, tiled_role role, json_t *rules) {
    if (role == IS_DOOR && number_in(group, "unlocked")) {
        json_t *open = make_rule(group, IS_IGNORED);
        if (json_array_append_new(rules, open) ||
            json_object_set_new(tally_part(open, "where"), "locked", json_false()))
            return false;
        if (!number_in(group, "count")) return true;
    }
    json_t *rule = make_rule(group, role);
    return !json_array_append_new(rules, rule) &&
           ((role != IS_KEY && role != IS_DOOR) || !json_object_set_new(rule, "key", guess_key(group)));
}

/* A draft should read as it is: it has one start, no doors without keys, and not too many points. */
static bool is_sound(tiled_role role, int uses, const int *drafted, bool has_keys) {
    if (role == IS_START) return uses == 1 && !drafted[IS_START];
    return is_ground(role) || ((role != IS_DOOR || has_keys) && drafted[role] + uses <= SORTIE_MAX_LEVEL_POINTS / 2);
}

/* Too many give way to one for all the rest. */
static bool add_spare_rules(json_t *guesses, json_t *rules) {
    const char *identity;
    json_t *group, *rule, *spares = json_object();
    bool is_added = spares;
    json_object_foreach (guesses, identity, group) {
        json_t *own = json_object_get(group, "spares");
        is_added = is_added && (!own || !json_object_update_missing(spares, own));
    }
    if (json_object_size(spares) > MOST_SPARES) {
        json_object_clear(spares);
        is_added = is_added && !json_array_append_new(rules, json_pack("{ss}", "is", "ignore"));
    }
    json_object_foreach (spares, identity, rule) is_added = is_added && !json_array_append(rules, rule);
    json_decref(spares);
    return is_added;
}

bool guess_rules(json_t *guesses, json_t *rules) {
    const char *identity;
    json_t *group;
    int drafted[TILED_ROLES] = {0};
    bool has_keys = false;
    json_object_foreach (guesses, identity, group) has_keys |= number_in(group, "role") == IS_KEY;
    for (int origin = 0; origin < ORIGINS; origin++)
        json_object_foreach (guesses, identity, group) {
            tiled_role role = number_in(group, "role");
            int uses = number_in(group, "count") + number_in(group, "unlocked");
            if (!role || number_in(group, "origin") != origin || json_array_size(rules) >= MOST_GUESSES ||
                !is_sound(role, uses, drafted, has_keys))
                continue;
            drafted[role] += uses;
            if (!add_rules(group, role, rules)) return false;
            json_object_del(group, "spares");
        }
    return add_spare_rules(guesses, rules);
}
