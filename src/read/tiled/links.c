#include "read/tiled/links.h"

#include "read/maps/links.h"

/* In a link's entry, as `to` or `pair` is its rule's first field and is always there. */
enum { END_KEY, END_VALUE };

/* Counts the other objects that have that id or, if not `by_id`, that name. */
static int find_objects(tiled_level *level, const thing *from, const char *wanted, bool by_id, sortie_position *cell) {
    int found = 0;
    for (const tiled_layer *layer = level->layers; layer; layer = layer->next) {
        level->work += 4.0 * (1 + layer->count);
        for (int i = 0; layer->has_objects && i < layer->count; i++) {
            const tiled_object *other = &layer->objects[i];
            if (other == from->object || !slice_is(slice_of(by_id ? other->id : other->name), wanted)) continue;
            *cell = object_cell(other);
            found++;
        }
    }
    return found;
}

static bool find_destination(const rule_book *book, const node *to, const thing *one, sortie_position *cell) {
    sortie_error *error = book->draft->error;
    if (!to->text[0]) return node_position(to, "to", cell, error);
    int found = find_objects(book->level, one, to->text, true, cell);
    if (!found) found = find_objects(book->level, one, to->text, false, cell);
    if (found > 1)
        return FAIL_AT(error, to->where, "the link leads to '%.60s', but %d objects are so called; give an id",
                       to->text, found);
    return found || node_position(to, "to", cell, NULL) ||
           FAIL_AT(error, to->where, "the link leads to '%.60s', which is the id or name of no other object", to->text);
}

static bool lead_to(const rule_book *book, node *entry, sortie_position to) {
    arena *pool = book->draft->pool;
    char text[64];
    format_text(text, sizeof text, "%.17g,%.17g", to.x, to.y);
    entry->items[END_KEY] = node_new_text(pool, slice_of("to"), entry->where);
    entry->items[END_VALUE] = node_new_text(pool, slice_of(text), entry->items[END_VALUE]->where);
    return !pool->failed || FAIL_MEMORY(book->draft->error);
}

bool links_add_thing(rule_book *book, const tiled_rule *rule, const thing *one, tiled_links *links,
                     sortie_position *to) {
    sortie_error *error = book->draft->error;
    if (links->count == SORTIE_MAX_POINTS)
        return FAIL_AT(error, rule->entry->where, "the rule takes the map past the limit of %d links",
                       SORTIE_MAX_POINTS);
    char from[64];
    format_text(from, sizeof from, "%.0f,%.0f", one->cell.x, one->cell.y);
    node *entry = rule_fill(book, rule, one, (const char *[]){"from", from}, 1);
    if (!entry) return false;
    entry->where = thing_place(one);
    const node *end = entry->items[END_VALUE];
    bool is_paired = node_is(entry->items[END_KEY], "pair");
    *to = one->cell;
    if (is_paired ? !(end->text[0] || node_refuse(end, "pair", "one value", error))
                  : !find_destination(book, end, one, to) || !lead_to(book, entry, *to))
        return rule_blame(book, one);
    return VEC_PUSH(*links, (tiled_link){*one, rule, entry, is_paired}) || FAIL_MEMORY(error);
}

static const char *channel_of(const tiled_link *link) {
    return link->entry->items[END_VALUE]->text;
}

/* Counts the others of its value: those of its own rule or, if there are none, of any. */
static int find_partners(const tiled_links *links, const tiled_link *link, tiled_link **partner) {
    int found = 0;
    for (int any_rule = 0; any_rule < 2 && !found; any_rule++)
        for (tiled_link *other = links->at; other < links->at + links->count; other++)
            if (other != link && other->is_paired && (any_rule || other->rule == link->rule) &&
                !strcmp(channel_of(other), channel_of(link)))
                *partner = other, found++;
    return found;
}

static bool is_one_way(const tiled_link *link) {
    const node *given = node_get(link->entry, "one_way");
    bool truth;
    return given && node_boolean(given, "one_way", &truth, NULL) && truth;
}

static bool have_same_terms(const node *a, const node *b) {
    enum { FROM = 2 }; /* the last key and value */
    for (int i = END_VALUE + 1; a->count == b->count && i < a->count - FROM; i++)
        if (strcmp(a->items[i]->text, b->items[i]->text) != 0) return false;
    return a->count == b->count;
}

/* One of the two becomes the link, and the other loses its entry. */
static bool join_pair(rule_book *book, tiled_links *links, tiled_link *link) {
    sortie_error *error = book->draft->error;
    tiled_link *other = NULL;
    if (!level_spend(book->level, 2.0 * links->count, error)) return false;
    int count = 1 + find_partners(links, link, &other);
    if (count != 2)
        return FAIL_AT(error, link->entry->where, "a pair is two things, but %d %s the value '%.60s'", count,
                       count == 1 ? "has" : "have", channel_of(link)) ||
               rule_blame(book, &link->from);
    if (is_one_way(link) == is_one_way(other) && (is_one_way(link) || !have_same_terms(link->entry, other->entry)))
        return FAIL_AT(error, link->entry->where, "the two of the pair '%.60s' %s", channel_of(link),
                       is_one_way(link) ? "are both one_way; make only the entrance so"
                                        : "differ in time or forced; make them agree, or give each `to` and one_way") ||
               rule_blame(book, &link->from);
    link->is_paired = other->is_paired = false;
    tiled_link *entrance = is_one_way(other) ? other : link, *end = entrance == link ? other : link;
    end->entry = NULL;
    return lead_to(book, entrance->entry, end->from.cell);
}

bool links_lay(rule_book *book, tiled_links *links, sortie_map *map) {
    for (int i = 0; i < links->count; i++) {
        tiled_link *link = &links->at[i];
        if ((link->is_paired && !join_pair(book, links, link)) ||
            (link->entry && !link_read(link->entry, book->draft, map)))
            return false;
    }
    return true;
}
