/* The key `tiled`: what each tile and object means. */
#pragma once

#include "base/locales.h"
#include "read/tiled/strays.h"

typedef enum {
    IS_IGNORED,
    IS_WALL,
    IS_FLOOR,
    IS_TERRAIN,
    IS_START,
    IS_GOAL,
    IS_CHARGER,
    IS_REFILL,
    IS_PRIZE,
    IS_KEY,
    IS_DOOR,
    IS_LINK,
    TILED_ROLES
} tiled_role;

enum { MOST_FIELDS = 10, MOST_RULES = 1000 };

const char *role_word(tiled_role role);

static inline bool is_ground(tiled_role role) {
    return role >= IS_WALL && role <= IS_TERRAIN;
}

typedef struct {
    tiled_role role;
    const node *entry, *layer, *name, *class, *where; /* all but the first may be NULL */
    const node *fields[MOST_FIELDS];                  /* its role's, or NULL */
    bool asks_collision, collides;
    bool has_matched;
    const char *meant; /* a word on the map that it only just misses, or NULL */
} tiled_rule;

/* Whether it is a bare {is: ignore}. */
static inline bool rule_takes_the_rest(const tiled_rule *rule) {
    return rule->role == IS_IGNORED && !rule->layer && !rule->name && !rule->class && !rule->where &&
           !rule->asks_collision;
}

/* The rule that a tile took when it was last seen. */
typedef struct {
    const tiled_layer *layer;
    uint32_t gid;
    tiled_rule *rule;
} known_tile;

/* The rules, as one map uses them. */
typedef struct rule_book {
    mission_draft *draft;
    tiled_level *level;
    VEC(tiled_rule) list;
    int before_rest; /* how many come before one that takes the rest */
    bool has_walked;
    stray_list *strays; /* for the next walk to fill, or NULL */
    known_tile *known;
    locale_t letters; /* in which case is folded, or 0 */
    int floor;
    struct rule_book *next; /* that of the next floor, in a ring; itself without floors */
} rule_book;

/* A loop over a book and then those of the other floors. */
#define FOR_EACH_BOOK(each, book)                                                                                      \
    for (const rule_book *(each) = (book); (each); (each) = (each)->next == (book) ? NULL : (each)->next)

/* Close the book even if this fails. */
bool rules_open(rule_book *book, const node *given, tiled_level *level, mission_draft *draft);
void rules_close(rule_book *book);

typedef bool rule_visitor(void *context, const thing *one, tiled_rule *rule);

/* Visits each thing with the first rule that matches it, unless there is none or it says to ignore the thing.
 * `visit` may be NULL. */
bool rules_walk(rule_book *book, rule_visitor *visit, void *context);

/* The rule's fields as a mapping, with each {x} replaced, and then `count` more keys and values. NULL on failure. */
node *rule_fill(rule_book *book, const tiled_rule *rule, const thing *one, const char *const *more, int count);

/* Whether a missing tileset could give the thing another class, or another property than the one `found`, or NULL. */
bool class_is_unknown(const thing *one);
bool property_is_unknown(const thing *one, const tiled_property *found);

/* Fails because the rule reads what the thing's missing tileset would hold. */
bool rule_refuse_missing(const rule_book *book, const tiled_rule *rule, const thing *one);

/* Adds to the draft's error which thing it was about. Always false. */
bool rule_blame(const rule_book *book, const thing *one);
