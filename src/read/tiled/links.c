#include "read/tiled/links.h"

#include "read/draft/floor.h"

/* In a link's entry, as `to` or `pair` is its rule's first field and is always there. */
enum { END_KEY, END_VALUE };

/* Counts the other objects on one floor that have that id or, if not `by_id`, that name. */
static int find_objects(const rule_book *book, const thing *from, slice wanted, bool by_id, sortie_position *cell) {
    int found = 0;
    for (const tiled_layer *layer = book->level->layers; layer; layer = layer->next) {
        book->level->work += 4.0 * (1 + layer->count);
        for (int i = 0; layer->has_objects && i < layer->count; i++) {
            const tiled_object *other = &layer->objects[i];
            if (other == from->object || !slice_is(wanted, by_id ? other->id : other->name)) continue;
            *cell = object_cell(other);
            cell->floor = book->floor;
            found++;
        }
    }
    return found;
}

static int find_on_floor(const rule_book *book, const thing *from, slice wanted, sortie_position *cell) {
    int found = find_objects(book, from, wanted, true, cell);
    return found ? found : find_objects(book, from, wanted, false, cell);
}

/* On its own floor first; then on the floor that it names, as in 12@cellar; and then by name on any. */
static int find_anywhere(const rule_book *book, const thing *from, const char *wanted, sortie_position *cell) {
    int found = find_on_floor(book, from, slice_of(wanted), cell);
    if (found) return found;
    const char *mark = strchr(wanted, '@');
    int floor = mark ? floor_find(book->draft, mark + 1) : -1;
    FOR_EACH_BOOK (each, book) {
        if (floor < 0) found += find_objects(each, from, slice_of(wanted), false, cell);
        else if (each->floor == floor)
            found = find_on_floor(each, from, (slice){wanted, (size_t)(mark - wanted)}, cell);
    }
    return found;
}

static bool find_destination(const rule_book *book, const node *to, const thing *one, sortie_position *cell) {
    const mission_draft *draft = book->draft;
    int found = to->text[0] ? find_anywhere(book, one, to->text, cell) : 0;
    if (found > 1)
        return FAIL_AT(draft->error, to->where, "the link leads to '%.60s', but %d objects are so called; give an id%s",
                       to->text, found, draft->floors.count ? ", or the floor, as in NAME@FLOOR" : "");
    if (found) return true;
    const node *at = to, *floor = NULL;
    if (!floor_split(&at, &floor, draft->pool)) return FAIL_MEMORY(draft->error);
    if (!to->text[0] || node_position(at, "to", &(sortie_position){0}, NULL))
        return floor_position(to, "to", draft, cell);
    return FAIL_AT(draft->error, to->where, "the link leads to '%.60s', which is the id or name of no other object",
                   to->text);
}

/* As the end of a link is written. NULL if memory runs out. */
static const char *spell(const mission_draft *draft, sortie_position at) {
    bool has_floors = draft->floors.count;
    return arena_format(draft->pool, "%.17g,%.17g%s%s", at.x, at.y, has_floors ? "@" : "",
                        has_floors ? draft->floors.at[at.floor].name : "");
}

static bool lead_to(const rule_book *book, node *entry, sortie_position to) {
    arena *pool = book->draft->pool;
    const char *text = spell(book->draft, to);
    if (!text) return FAIL_MEMORY(book->draft->error);
    entry->items[END_KEY] = node_new_text(pool, slice_of("to"), entry->where);
    entry->items[END_VALUE] = node_new_text(pool, slice_of(text), entry->items[END_VALUE]->where);
    return !pool->failed || FAIL_MEMORY(book->draft->error);
}

static sortie_position cell_of(const rule_book *book, const thing *one) {
    return (sortie_position){one->cell.x, one->cell.y, book->floor};
}

bool links_add_thing(rule_book *book, const tiled_rule *rule, const thing *one, tiled_links *links,
                     sortie_position *to) {
    sortie_error *error = book->draft->error;
    if (links->count == SORTIE_MAX_POINTS)
        return FAIL_AT(error, rule->entry->where, "the rule takes the map past the limit of %d links",
                       SORTIE_MAX_POINTS);
    const char *from = spell(book->draft, *to = cell_of(book, one));
    if (!from) return FAIL_MEMORY(error);
    node *entry = rule_fill(book, rule, one, (const char *[]){"from", from}, 1);
    if (!entry) return false;
    entry->where = thing_place(one);
    const node *end = entry->items[END_VALUE];
    bool is_paired = node_is(entry->items[END_KEY], "pair");
    if (is_paired ? !(end->text[0] || node_refuse(end, "pair", "one value", error))
                  : !find_destination(book, end, one, to) || !lead_to(book, entry, *to))
        return rule_blame(book, one);
    return VEC_PUSH(*links, (tiled_link){book, *one, rule, entry, is_paired}) || FAIL_MEMORY(error);
}

static const char *channel_of(const tiled_link *link) {
    return link->entry->items[END_VALUE]->text;
}

/* Counts the others of its value: those of its own rule or, if there are none, of any. */
static int find_partners(const tiled_links *links, const tiled_link *link, tiled_link **partner) {
    int found = 0;
    for (int any_rule = 0; any_rule < 2 && !found; any_rule++)
        for (tiled_link *other = links->at; other < links->at + links->count; other++)
            if (other != link && other->is_paired && (any_rule || other->rule->entry == link->rule->entry) &&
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
static bool join_pair(tiled_links *links, tiled_link *link) {
    rule_book *book = link->book;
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
    return lead_to(book, entrance->entry, cell_of(end->book, &end->from));
}

const node *links_list(tiled_links *links, mission_draft *draft) {
    node *list = node_new_group(draft->pool, NODE_LIST, links->count, draft->where);
    if (!list) return (void)FAIL_MEMORY(draft->error), NULL;
    list->count = 0;
    for (int i = 0; i < links->count; i++) {
        tiled_link *link = &links->at[i];
        if (link->is_paired && !join_pair(links, link)) return NULL;
        if (link->entry) list->items[list->count++] = link->entry;
    }
    return list;
}
