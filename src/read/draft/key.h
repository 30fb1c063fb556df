/* The keys of a mission, in the order in which they are read. Each has a row in mission/keys.c. */
#pragma once

#include "read/text/node.h"

typedef enum {
    KEY_GRID,
    KEY_MAP,
    KEY_FLOORS,
    KEY_TIMES,
    KEY_NAMES,
    KEY_PASS_THROUGH,
    KEY_LEGEND,
    KEY_TILED,
    KEY_UNKNOWN,
    KEY_GREY,
    KEY_KEEPOUT,
    KEY_SPEED_MASK,
    KEY_ZONES,
    KEY_WRAP,
    KEY_RADIUS,
    KEY_LINKS,
    KEY_MOVES,
    KEY_SPEED,
    KEY_START,
    KEY_GOAL,
    KEY_EXIT_ON_TOUCH,
    KEY_NOW,
    KEY_DEADLINE,
    KEY_MARGIN,
    KEY_POWER,
    KEY_BATTERY,
    KEY_CHARGE,
    KEY_RESERVE,
    KEY_END_CHARGE,
    KEY_CHARGE_TIME,
    KEY_CHARGE_POWER,
    KEY_DOCK_TIME,
    KEY_SLOTS,
    KEY_DOCKED,
    KEY_IDLE_DRAIN,
    KEY_IDLE_POWER,
    KEY_SKILLS,
    KEY_VEHICLES,
    KEY_CHARGERS,
    KEY_REFILLS,
    KEY_DOORS,
    KEY_PRIZES,
    KEY_IGNORE_COLUMNS,
    KEY_SERVICE,
    KEY_REQUIRED,
    KEY_DONE,
    KEY_FALLBACK,
    KEY_OBJECTIVE,
    KEY_SNAP,
    KEY_CHARGER,
    KEY_PRIZE,
    KEY_VEHICLE,
    KEY_READY, /* the last, since only a vehicle has it */
    KEY_COUNT
} mission_key;

/* NULL where a key is not given. */
typedef struct {
    const node *of[KEY_COUNT];
    /* Flags may move the start and the goal, but a round still ends at its home: where the file began it. */
    bool keeps_home;                 /* a flag gives the start, and none gives the goal */
    const node *home, *written_goal; /* the file's own start and goal, or NULL */
} key_values;
