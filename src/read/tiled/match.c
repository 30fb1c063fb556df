/* Which rule a thing takes. */
#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier): for FNM_CASEFOLD */
#include "read/tiled/rules.h"

#include <fnmatch.h>

enum { MATCH_WORK = 20 };

/* A name such as "Walls [old]" also matches itself. */
static bool fits_glob(const rule_book *book, const node *pattern, const char *text) {
    locale_t before = uselocale(book->letters);
    bool fits = slice_is(slice_of(text), pattern->text) || fnmatch(pattern->text, text, FNM_CASEFOLD) == 0;
    uselocale(before);
    return fits;
}

/* A property's value also matches any spelling of its number or its truth. */
static bool fits_value(const rule_book *book, const node *pattern, const char *text) {
    slice value = slice_of(text);
    double wanted, found;
    bool truth;
    if (parse_number(slice_of(pattern->text), &wanted) && parse_number(value, &found)) return wanted == found;
    return fits_glob(book, pattern, text) ||
           (node_boolean(pattern, "", &truth, NULL) && slice_is(value, truth ? "true" : "false"));
}

typedef bool matcher(const rule_book *book, const node *pattern, const char *text);

static bool fits_any(const rule_book *book, const node *patterns, matcher *fits, const char *text) {
    if (!patterns) return true;
    bool is_list = patterns->kind == NODE_LIST;
    for (int i = 0; i < (is_list ? patterns->count : 1); i++) {
        book->level->work += MATCH_WORK + (double)strlen(text);
        if (fits(book, is_list ? patterns->items[i] : patterns, text)) return true;
    }
    return false;
}

static bool matches(const rule_book *book, const tiled_rule *rule, const thing *one) {
    for (int i = 0; rule->where && i < rule->where->count; i += 2) {
        const tiled_property *property = level_find_property(book->level, one, slice_of(rule->where->items[i]->text));
        if (!property || !fits_any(book, rule->where->items[i + 1], fits_value, property->value)) return false;
    }
    return fits_any(book, rule->layer, fits_glob, one->layer->name) &&
           fits_any(book, rule->name, fits_glob, thing_name(one)) &&
           fits_any(book, rule->class, fits_glob, thing_class(one));
}

static bool find_rule(rule_book *book, const thing *one, tiled_rule **found) {
    *found = NULL;
    for (int i = 0; i < book->list.count && !*found; i++) {
        if (matches(book, &book->list.at[i], one)) *found = &book->list.at[i];
        if (!level_spend(book->level, 1, book->draft->error)) return false;
    }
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
    tiled_rule *rule;
    if (!draft_spend(walk->book->draft, CELL_WORK)) return false;
    if (!(one->object ? find_rule : recall_rule)(walk->book, one, &rule)) return false;
    if (rule) rule->has_matched = true;
    return !rule || rule->role == IS_IGNORED || walk->visit(walk->context, one, rule);
}

bool rules_walk(rule_book *book, rule_visitor *visit, void *context) {
    return level_walk(book->level, visit_with_rule, &(rule_walk){book, visit, context});
}
