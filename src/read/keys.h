/* The keys of a mission. One table serves the file reader, the flags and the help. */
#pragma once

#include "read/node.h"

typedef enum {
    KEY_GRID,
    KEY_MAP,
    KEY_TIMES,
    KEY_NAMES,
    KEY_LEGEND,
    KEY_RADIUS,
    KEY_KEEPOUT,
    KEY_UNKNOWN,
    KEY_GREY,
    KEY_MOVES, /* the keys before this one make the map */
    KEY_SPEED,
    KEY_START,
    KEY_GOAL,
    KEY_DEADLINE,
    KEY_BATTERY,
    KEY_CHARGE,
    KEY_RESERVE,
    KEY_CHARGE_TIME,
    KEY_CHARGERS,
    KEY_PRIZES,
    KEY_SERVICE,
    KEY_REQUIRED,
    KEY_OBJECTIVE,
    KEY_SNAP,
    KEY_CHARGER, /* this and the next are flags only, and lists of all that were given */
    KEY_PRIZE,
    KEY_COUNT
} key;

/* NULL where a key is not given. */
typedef struct {
    const node *of[KEY_COUNT];
} key_values;

const char *key_name(key which);

bool keys_from_mapping(const node *mapping, key_values *values, sortie_error *error);
bool keys_from_settings(const sortie_setting *settings, int count, arena *pool, key_values *values,
                        sortie_error *error);

void keys_override(key_values *values, const key_values *flags);
