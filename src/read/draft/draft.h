/* A mission while it is being read: its points remember where they were written, and may yet be changed by a flag. */
#pragma once

#include "base/memory.h"
#include "read/draft/key.h"
#include "read/text/moment.h"
#include "read/text/source.h"
#include "view/kinds.h"

typedef struct {
    sortie_curve curve;
    const place *places;    /* of each point, or of the power; NULL if no curve is given */
    const node *last_level; /* as it was written in a list, or NULL */
} draft_curve;

/* What a charger has of its own. */
typedef struct {
    draft_curve curve;
    double dock_time, slots; /* NAN if not given */
} draft_terms;

/* Where a charger was given, the least binding first. */
typedef enum { FROM_MAP, FROM_LIST, FROM_FLAG } charger_source;

typedef struct {
    sortie_point point;
    place where;
    const char *refers_to;    /* the name of a point or a place, given for the position */
    const char *symbol;       /* of a point that is drawn on the map */
    const char *stop_name;    /* in a waypoint file, which on a table is its place */
    const char *key;          /* of a prize or a door, or NULL */
    const node *keys;         /* of a prize that has a list of them, of which `key` is one; or NULL */
    const draft_terms *terms; /* of a charger, or NULL */
    charger_source source;
    sortie_window window;
    const sortie_window *further_windows;
    int further_window_count;
    const node *skills, *after; /* as they were written, or NULL */
    int added_as;               /* once it is committed: its index in the mission, or SORTIE_MISPLACED */
    double adds;                /* of a refill */
    int count;                  /* of a door; 0 if it is not given */
    bool spends, has_spends, has_adds;
    bool widens_door;  /* it is a further cell of the door before it. A door's first cell has its rules */
    bool joins_by_key; /* it is one door with any cell beside it that is alike, whatever the symbol */
    bool has_position, has_value, has_service, has_required, has_open, has_close, is_flag;
    bool may_repeat; /* its name may be another's: it is on a Tiled map, or a waypoint that was no prize */
} draft_point;

typedef VEC(draft_point) draft_points;

/* A rule for sortie_mission_set. */
typedef struct {
    sortie_rule rule;
    double value;
    place where;
} draft_rule;

/* The lists of a draft's points: one for each sortie_kind, and then those that vehicles have for themselves. */
enum { DRAFT_KINDS = SORTIE_DOOR + 1, OWN_STARTS = DRAFT_KINDS, OWN_GOALS, POINT_LISTS };

/* Those that stand on one cell, as doors need not. */
static const sortie_kind KINDS_OF_DRAFT[] = {SORTIE_START, SORTIE_PRIZE, SORTIE_CHARGER, SORTIE_GOAL, SORTIE_REFILL};

typedef struct {
    key_values keys; /* its own */
    place where;
    sortie_vehicle rules; /* with its name and the count of its goals, but no points */
    draft_curve curve;
    const draft_rule *further_rules; /* for sortie_mission_set_own */
    int further_rule_count;
    int start, first_goal; /* in OWN_STARTS, or -1; and in OWN_GOALS */
} draft_vehicle;

typedef struct {
    const char *name;
    const char *file;  /* in which it is drawn; NULL on a map of the caller's */
    const node *entry; /* of `floors`; NULL on such a map too */
    bool is_isometric;
} draft_floor;

enum { ANY_FLEET = -1 }; /* as many alike as help; the draft then lists none */

/* What the readings so far say of those to come. */
typedef struct {
    moment now;
    double last_deadline;
    const node *bare; /* the first bare number that may be hours, or NULL */
    const char *bare_name;
    bool has_time_of_day, is_doubted;
} draft_clock;

typedef struct {
    const sortie_read_options *options;
    arena *pool; /* lasts as long as the draft's contents */
    read_timer *timer;
    sortie_error *error;
    place where; /* of the mission as a whole */
    sortie_mission *mission;
    file_set files_read; /* for this mission and those before it */

    sortie_inventory *inventory; /* of the mission's map, or NULL; owned */

    sortie_map_set *map_set; /* all that these rules are for, or NULL */

    const sortie_map *map;
    VEC(draft_floor) floors;         /* known before the map is */
    bool is_isometric;               /* as it is drawn, x runs down to the right and y down to the left */
    const char *const *place_names;  /* if the map is a table */
    bool has_prizes_at_spare_places; /* unless `prizes` is given */
    sortie_rules rules;
    VEC(draft_rule) further_rules; /* of several for one rule, the last holds */
    draft_curve curve;             /* in place of the rules' charge_time */
    const char *unit_of_times;     /* if a format has fixed it, and it is not seconds */
    sortie_time_style time_style;  /* the richest that a time was written in */
    draft_clock clock;
    double snap;
    const node *skills;          /* of the vehicles that give none, or NULL */
    sortie_point prize_defaults; /* its `service` and `required` */
    int fleet_size;              /* or ANY_FLEET; `vehicles` wins over it */
    VEC(draft_vehicle) vehicles;
    draft_points points[POINT_LISTS];
    draft_points
        listed[DRAFT_KINDS]; /* `prizes`, `refills` and `doors`, before they are joined with those on the map */
    draft_points landmarks;  /* which other points may name, and no route needs: docks that do not charge */
} mission_draft;

void draft_begin(mission_draft *draft, sortie_mission *mission, place where, sortie_error *error);
void draft_free(mission_draft *draft);

/* Rough nanoseconds: to compare two names, to pass over a cell or an entry of a table, and to read a value from text.
 */
enum { NAME_WORK = 5, CELL_WORK = 5, VALUE_WORK = 100 };

/* False once the time is out. */
static inline bool draft_spend(const mission_draft *draft, int64_t work) {
    return timer_spend(draft->timer, work, draft->error);
}

/* The same, before a step that may pass over the whole of a map. */
bool draft_spend_on_map(const mission_draft *draft, const sortie_map *map);

/* Reads a whole file that the mission names. */
bool draft_load(mission_draft *draft, const char *path, bool is_text, place named_at, slice *bytes);

bool draft_add_rule(mission_draft *draft, sortie_rule rule, double value, place where);

/* The last that was added for that rule, from the index `first` on; or NULL. */
const draft_rule *draft_find_rule(const mission_draft *draft, sortie_rule rule, int first);

bool draft_add(mission_draft *draft, sortie_kind kind, sortie_point point, place where);

/* Fails with a fault; but an inspection goes on, which is true, and has it as a warning that keeps its code. */
bool draft_report(mission_draft *draft, const sortie_error *fault, place where);

/* Checks that a position on `map` names a cell. */
bool check_cell(const sortie_map *map, sortie_position at, sortie_error *error);

/* Adds the cure to what the model said of something that is off the floor. */
void suggest_snap(sortie_error *fault);

/* Says whose fault it is. `fault` may be NULL. */
void name_vehicle(sortie_error *fault, const draft_vehicle *vehicle);

/* Takes over the map, rules and points that the draft's mission has. */
bool draft_adopt(mission_draft *draft);

/* Fills the mission, and checks that it is whole. Of misplaced points the first is the error, and the rest are
 * warnings. */
bool draft_commit(mission_draft *draft);

/* Fails unless it is a whole number within the limit. */
bool draft_check_fleet_size(double size, place where, sortie_error *error);
