/* The links that a map's things are. */
#pragma once

#include "read/tiled/rules.h"

typedef struct {
    rule_book *book; /* of its floor */
    thing from;
    const tiled_rule *rule;
    node *entry; /* of `links`; for one of a pair, `to` holds the value that they share until they are joined */
    bool is_paired;
} tiled_link;

typedef VEC(tiled_link) tiled_links;

/* `to` is the cell that it leads to or, for one of a pair, its own. */
bool links_add_thing(rule_book *book, const tiled_rule *rule, const thing *one, tiled_links *links,
                     sortie_position *to);

/* Joins the pairs, and returns all as a list for the key `links`; NULL on failure. */
const node *links_list(tiled_links *links, mission_draft *draft);
