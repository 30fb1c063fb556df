/* Which rule a thing takes. */
#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier): for FNM_CASEFOLD */
#include "read/tiled/rules.h"

#include <assert.h>
#include <fnmatch.h>
#include <stdlib.h>

enum { MATCH_WORK = 20 };

/* One thing against one rule. */
typedef struct {
    const rule_book *book;
    const thing *one;
    bool has_groups;     /* their names count as the layer's */
    bool forgives;       /* a word that is nearly right will do */
    const char *meant;   /* the word that was forgiven */
    bool is_in_the_dark; /* a pattern was passed over, as only a missing tileset could settle it */
} trial;

/* "Mud1" is no slip for "Mud2", nor "locked" for "unlocked". */
static bool forgive(trial *test, const char *typed, const char *text) {
    if (!test->forgives || strlen(text) < 3 || abs((int)strlen(typed) - (int)strlen(text)) > 1) return false;
    slice a = slice_of(typed), b = slice_of(text);
    while (a.length && !is_letter(a.at[a.length - 1])) a.length--;
    while (b.length && !is_letter(b.at[b.length - 1])) b.length--;
    bool is_series = a.length == b.length && !strncasecmp(typed, text, a.length) && strpbrk(typed, "0123456789");
    if (is_series || !is_near_miss(typed, text)) return false;
    test->meant = text;
    return true;
}

/* A name such as "Walls [old]" also matches itself. */
static bool fits_glob(trial *test, const node *pattern, const char *text) {
    locale_t before = uselocale(test->book->letters);
    bool fits = slice_is(slice_of(text), pattern->text) || fnmatch(pattern->text, text, FNM_CASEFOLD) == 0;
    uselocale(before);
    return fits || forgive(test, pattern->text, text);
}

/* A property's value also matches any spelling of its number or its truth. */
static bool fits_value(trial *test, const node *pattern, const char *text) {
    slice value = slice_of(text);
    double wanted, found;
    bool truth;
    if (parse_number(slice_of(pattern->text), &wanted) && parse_number(value, &found)) return wanted == found;
    return fits_glob(test, pattern, text) ||
           (node_boolean(pattern, "", &truth, NULL) && slice_is(value, truth ? "true" : "false"));
}

typedef bool matcher(trial *test, const node *pattern, const char *text);

static bool fits_any(trial *test, const node *patterns, matcher *fits, const char *text) {
    if (!patterns) return true;
    bool is_list = patterns->kind == NODE_LIST;
    for (int i = 0; i < (is_list ? patterns->count : 1); i++) {
        test->book->level->work += MATCH_WORK + (double)strlen(text);
        if (fits(test, is_list ? patterns->items[i] : patterns, text)) return true;
    }
    return false;
}

static bool fits_property(trial *test, const char *name, const node *patterns) {
    const tiled_property *found = level_find_property(test->book->level, test->one, slice_of(name)), *other;
    if (property_is_unknown(test->one, found)) return test->is_in_the_dark = true;
    for (int i = 0; test->forgives && !found && (other = thing_property_at(test->one, i)); i++)
        if (forgive(test, name, other->name)) found = other;
    for (int i = 0; found && i < found->element_count; i++)
        if (fits_any(test, patterns, fits_value, found->elements[i])) return true;
    return found && (!found->is_list || found->is_flags) && fits_any(test, patterns, fits_value, found->value);
}

static bool fits_layer(trial *test, const node *patterns) {
    const tiled_layer *layer = test->one->layer;
    for (const tiled_group *group = test->has_groups ? layer->group : NULL; group; group = group->outer)
        if (fits_any(test, patterns, fits_glob, group->name)) return true;
    return fits_any(test, patterns, fits_glob, layer->name);
}

static bool matches(trial *test, const tiled_rule *rule) {
    const thing *one = test->one;
    bool lacks_class = class_is_unknown(one), lacks_shapes = thing_missing_tileset(one);
    test->is_in_the_dark = (rule->class && lacks_class) || (rule->asks_collision && lacks_shapes);
    if (rule->asks_collision && !lacks_shapes && rule->collides != thing_collides(one)) return false;
    for (int i = 0; rule->where && i < rule->where->count; i += 2)
        if (!fits_property(test, rule->where->items[i]->text, rule->where->items[i + 1])) return false;
    return fits_layer(test, rule->layer) && fits_any(test, rule->name, fits_glob, thing_name(one)) &&
           (lacks_class || fits_any(test, rule->class, fits_glob, thing_class(one)));
}

static bool find_first(rule_book *book, trial *test, tiled_rule **found) {
    for (int i = 0; i < book->before_rest && !*found; i++) {
        assert(book->list.at);
        if (matches(test, &book->list.at[i])) *found = &book->list.at[i];
        if (!level_spend(book->level, 1, book->draft->error)) return false;
    }
    return !*found || !test->is_in_the_dark || rule_refuse_missing(book, *found, test->one);
}

/* A rule for walls is not idle if it matches a wall that an earlier rule took. And a rule that nearly matches a thing
 * which is left as floor may be mistyped. */
static void note_idle_rules(rule_book *book, const thing *one, const tiled_rule *taken) {
    bool is_wall = taken && taken->role == IS_WALL;
    for (int i = 0; (is_wall || !taken || taken->role == IS_FLOOR) && i < book->before_rest; i++) {
        tiled_rule *rule = &book->list.at[i];
        trial test = {book, one, .has_groups = true, .forgives = !is_wall};
        if (rule->has_matched || (is_wall ? rule->role != IS_WALL : rule->meant != NULL) || !matches(&test, rule) ||
            test.is_in_the_dark)
            continue;
        rule->has_matched = is_wall;
        rule->meant = test.meant;
    }
}

static bool find_rule(rule_book *book, const thing *one, tiled_rule **found) {
    *found = NULL;
    if (!find_first(book, &(trial){book, one}, found) ||
        (one->layer->group && !*found && !find_first(book, &(trial){book, one, .has_groups = true}, found)))
        return false;
    if (*found) (*found)->has_matched = true;
    if (!book->has_walked) note_idle_rules(book, one, *found);
    return true;
}

static bool recall_rule(rule_book *book, const thing *tile, tiled_rule **found) {
    known_tile *known = &book->known[tile->gid % KNOWN_TILES];
    if (known->layer == tile->layer && known->gid == tile->gid) *found = known->rule;
    else if (find_rule(book, tile, found)) *known = (known_tile){tile->layer, tile->gid, *found};
    else return false;
    return true;
}

typedef struct {
    rule_book *book;
    rule_visitor *visit;
    void *context;
} rule_walk;

static bool visit_with_rule(void *context, const thing *one) {
    const rule_walk *walk = context;
    rule_book *book = walk->book;
    tiled_rule *rule;
    if (!draft_spend(book->draft, CELL_WORK)) return false;
    if (!(one->object ? find_rule : recall_rule)(book, one, &rule)) return false;
    if (rule) return rule->role == IS_IGNORED || !walk->visit || walk->visit(walk->context, one, rule);
    if (book->strays && (one->object || (one->tile && thing_collides(one)))) strays_note(book->strays, one);
    return true;
}

bool rules_walk(rule_book *book, rule_visitor *visit, void *context) {
    bool is_done = level_walk(book->level, visit_with_rule, &(rule_walk){book, visit, context});
    book->has_walked = true;
    book->strays = NULL;
    return is_done;
}
