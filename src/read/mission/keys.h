/* The table of keys. It serves mission files, flags, the help and the cache of maps. */
#pragma once

#include "read/maps/map_format.h"
#include "read/mission/rules.h"

/* The maps that a key applies to. */
typedef struct {
    unsigned kinds;
    const char *description;
} map_need;

/* How the text of a flag is read. */
typedef enum {
    FLAG_TEXT_OR_YAML, /* YAML if it begins with a bracket */
    FLAG_TEXT,
    FLAG_MAPPING, /* whose braces may be left out */
    FLAG_PRIZE,   /* YAML, or NAME=N or X,Y=N */
    FLAG_VEHICLE  /* YAML, or NAME.KEY=VALUE */
} flag_syntax;

#define KEY_BIT(which) (UINT64_C(1) << (which))
_Static_assert(KEY_COUNT <= 64, "a set of keys is 64 bits");

typedef bool map_shaper(const node *value, mission_draft *draft, sortie_map *map);

/* A key with neither `read` nor `shape` is read by the reader of its kind of map, or with the points. */
typedef struct {
    sortie_key about;
    flag_syntax syntax;
    bool is_repeatable;    /* several flags make a list */
    bool is_flag_only;     /* its value is always such a list */
    bool needs_battery;    /* to have any effect */
    bool is_per_vehicle;   /* a vehicle may have its own */
    bool is_of_battery;    /* it may be a percentage of that */
    mission_key twin;      /* says the same in another way; KEY_GRID, the first, for none */
    bool gives_map;        /* a mission has one such key */
    bool shapes_map;       /* missions share a map only if they agree on it, */
    uint64_t shapes_with;  /* and on these keys */
    const map_need *needs; /* NULL for any map or table */
    rule_reader *read;     /* called before the map is read */
    map_shaper *shape;     /* called on a map just read; for a repeatable key, with each entry */
} key_row;

extern const key_row KEYS[KEY_COUNT];

bool keys_from_mapping(const node *mapping, key_values *values, sortie_error *error);

/* Whether any of them gives a map. */
bool keys_give_map(const key_values *values);

void keys_override(key_values *values, const key_values *flags);

/* Fails if a key does not apply to that kind of map. */
bool keys_suit_map(const key_values *values, map_kind kind, sortie_error *error);

bool keys_read_rules(const key_values *values, mission_draft *draft);

/* The same for the keys that a charger has of its own. */
bool keys_read_terms(const key_values *own, const draft_terms **terms, mission_draft *draft);

/* With one key, whose value may be NULL; and with them all. */
bool keys_shape_with(mission_key which, const node *value, mission_draft *draft, sortie_map *map);
bool keys_shape_map(const key_values *values, mission_draft *draft, sortie_map *map);
