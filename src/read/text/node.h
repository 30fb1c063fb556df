/* The tree that YAML, CSV and flags are all read into, and the values that its leaves may hold. */
#pragma once

#include "read/text/place.h"
#include "read/text/text.h"

enum { MOST_COST = 255 };

/* A full turn, as people round it. A greater angle was meant in degrees. */
#define MOST_RADIANS 6.3

typedef enum { NODE_TEXT, NODE_LIST, NODE_MAPPING } node_kind;

typedef struct node {
    place where;
    node_kind kind;
    bool is_plain;           /* text without quotes */
    bool is_flag;            /* so a path is relative to the working folder */
    bool is_repeats;         /* a list of the values of a flag that was given several times */
    bool has_unit_of_column; /* a bare number, to which its header's unit was added */
    int block_indent;        /* of a literal block's lines, plus 1; else 0 */
    int count;               /* items; a mapping has each key and then its value */
    int weight;              /* nodes in it, with aliases expanded */
    const char *text;        /* empty for a list or a mapping */
    const struct node **items;
} node;

/* Makes a node of text in `room`, which has node_size bytes. */
node *node_place_text(void *room, slice text, place where);

static inline size_t node_size(slice text) {
    return (sizeof(node) + text.length + _Alignof(node)) / _Alignof(node) * _Alignof(node);
}

/* NULL if memory runs out. The items of a new list or mapping are for the caller to set. */
node *node_new_text(arena *pool, slice text, place where);
node *node_with_unit(arena *pool, const node *number, slice unit); /* which its column or its key gives */
node *node_new_group(arena *pool, node_kind kind, int count, place where);

static inline bool node_is(const node *value, const char *word) {
    return value->kind == NODE_TEXT && slice_is(slice_of(value->text), word);
}

/* The same for any of the words, which '|' separates. */
static inline bool node_is_any(const node *value, const char *words) {
    return value->kind == NODE_TEXT && word_index(slice_of(value->text), words, '|') >= 0;
}

/* `null`, `~`, or nothing at all after a key. */
bool node_is_null(const node *value);

/* The value of a key, or NULL, as for anything but a mapping. */
const node *node_get(const node *mapping, const char *key);

/* Sets values[i] to the value of keys[i], or NULL. An unknown or repeated key is an error. */
bool node_match(const node *mapping, const char *const *keys, int count, const node **values, sortie_error *error);

/* Fails with "`what` is ...; it must be `expected`". */
bool node_refuse(const node *value, const char *what, const char *expected, sortie_error *error);

/* A number that may be followed by `unit`, if that is not NULL. */
bool node_number(const node *value, const char *what, const char *unit, double *number, sortie_error *error);

/* Seconds, from 0 to 1e9: a number, or as parse_span. If `whole` is not NAN, also a percentage of it. */
bool node_time(const node *value, const char *what, double whole, double *time, sortie_error *error);

bool node_boolean(const node *value, const char *what, bool *truth, sortie_error *error);

/* The index of the word among `choices`, which are separated by '|'. */
bool node_choice(const node *value, const char *what, const char *choices, int *index, sortie_error *error);

/* Up to `most` numbers from a list, or from text such as "3,4". Returns how many, or 0 if it is anything else. */
int node_numbers(const node *value, double *numbers, int most);

/* Two numbers, [x, y]. */
bool node_position(const node *value, const char *what, sortie_position *at, sortie_error *error);

/* How many times slower than plain floor, from 1 to 255. */
bool node_cost(const node *value, double *cost, sortie_error *error);

/* The file that a value names, as seen from here. */
bool node_path(const node *value, const char *what, arena *pool, const char **path, sortie_error *error);
