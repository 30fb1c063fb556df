/* Sortie plans the best route across a grid map under a battery and a deadline, collecting prizes on the way.
 *
 *     fill a map -> describe a mission on it -> solve -> read the plan
 *
 * Inputs are copied. Handles can be refilled and keep their memory. A handle serves one thread at a time, except
 * that a map or mission that is no longer being changed may be read by many. The library has no global state, prints
 * nothing and never exits. Files are in <sortie/io.h>.
 *
 * NULL for a pointer that is needed is SORTIE_BAD_INPUT. A function that takes no error treats a NULL handle as an
 * empty one, and fails where it has nowhere to put its result. An index that is out of range gives zeros.
 *
 * Structs and enums may grow from one release to the next. Start a struct from its sortie_default_* function, if it has
 * one, and else from zeros. */
#ifndef SORTIE_SORTIE_H
#define SORTIE_SORTIE_H

#include <stdbool.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#ifdef __GNUC__
#define SORTIE_API __attribute__((visibility("default")))
#else
#define SORTIE_API
#endif

#define SORTIE_VERSION "2.0.0"

#define SORTIE_MAX_CELLS (8192 * 8192)
#define SORTIE_MAX_SIDE 1000000
#define SORTIE_MAX_POINTS 10000 /* prizes and chargers together; a table's places */
#define SORTIE_MAX_NUMBER 1e9   /* a time or a value */
#define SORTIE_MAX_READING 6e9  /* of the clock; above 1e9 it is shown as a date, and up to 3e9 is a Unix time */
#define SORTIE_MAX_VEHICLES 100
#define SORTIE_MAX_FLOORS 256
#define SORTIE_MAX_CURVE 32          /* points of a charging curve */
#define SORTIE_MAX_WINDOWS 64        /* of one prize */
#define SORTIE_MAX_AFTER 256         /* prizes that one must directly come after */
#define SORTIE_MAX_SKILLS 64         /* different ones in a mission */
#define SORTIE_MAX_LEVEL_POINTS 3000 /* with doors or refills: their cells, the prizes, the chargers and the goals */
#define SORTIE_MAX_THREADS 256

/* The version of the library that is running, as "major.minor.patch". */
SORTIE_API const char *sortie_version(void);

/* ---- Errors ---------------------------------------------------------------------------------------------------- */

typedef enum { SORTIE_OK, SORTIE_BAD_INPUT, SORTIE_NO_MEMORY, SORTIE_FILE_ERROR, SORTIE_TIMED_OUT } sortie_code;

/* A function that fails returns false or NULL and fills this, if it was given one. An impossible mission is an
 * outcome, not an error. */
typedef struct {
    sortie_code code;
    int line, column;   /* from 1; 0 if unknown */
    char file[512];     /* empty if no file is to blame */
    char message[1024]; /* what is wrong, and how to mend it */
    const char
        *rules[2]; /* those at fault, or NULL. Each is static text, whose first word is the rule's key in a file */
} sortie_error;

/* ---- Maps ------------------------------------------------------------------------------------------------------ */

typedef struct sortie_map sortie_map;

/* On a grid, the column from the left and the row from the top, both from 0. With a frame, metres in that frame.
 * On a table, x is the number of a place, from 0, and y is 0. */
typedef struct {
    double x, y;
    int floor; /* its index, on a map that has floors; other maps do not read it */
} sortie_position;

/* Where a grid lies in the world. Its top row has the highest y. */
typedef struct {
    double resolution;      /* metres a cell */
    sortie_position origin; /* the lower left corner */
    double yaw;             /* radians, counter-clockwise about the origin */
} sortie_frame;

/* What a cell is. Only floor is stood on. */
typedef enum {
    SORTIE_FLOOR,
    SORTIE_WALL,
    SORTIE_UNEXPLORED,
    SORTIE_KEEPOUT,
    SORTIE_MARGIN,         /* floor that sortie_map_inflate took */
    SORTIE_STAIRS_UPRIGHT, /* '|': crossed up or down at even times, sideways at odd times */
    SORTIE_STAIRS_LEVEL    /* '-': the other way round */
} sortie_ground;

typedef struct {
    int width, height; /* cells; a table is one row of places */
    bool is_table, has_frame, has_stairs, has_terrain;
    sortie_frame frame; /* of the first floor */
    bool wraps_x, wraps_y;
    int floors; /* 0 unless it was made by sortie_map_join_floors */
    bool costs_on_entry;
} sortie_map_info;

/* NULL if memory runs out, as for every *_create. Every *_destroy takes NULL. */
SORTIE_API sortie_map *sortie_map_create(void);

/* Gives up the caller's share. Missions that use the map keep it alive. */
SORTIE_API void sortie_map_destroy(sortie_map *map);

/* Makes the map a grid. `costs` has a byte a cell, row by row from the top: 0 is a wall, 1 plain floor, and up to 255
 * floor that is so many times slower. Finish changing a map before adding points to a mission on it. */
SORTIE_API bool sortie_map_fill(sortie_map *map, int width, int height, const uint8_t *costs, sortie_error *error);

/* Makes the map a table of travel times among `count` places, row by row; INFINITY where there is no way. A row is
 * where one leaves from. A route on a table goes directly from stop to stop, unless it may SORTIE_PASS_THROUGH. */
SORTIE_API bool sortie_map_fill_table(sortie_map *map, int count, const double *times, sortie_error *error);

/* Gives the times from a place to each of the first `count` places. False to give up. */
typedef bool sortie_row_callback(int from, double *times, int count, void *context);

/* As sortie_map_fill_table, but it asks for one row at a time, so that a large table is not held twice. Unless it is
 * directed, each time holds both ways, and a row ends at the diagonal. */
SORTIE_API bool sortie_map_compute_table(sortie_map *map, int count, bool is_directed, sortie_row_callback *fill_row,
                                         void *context, sortie_error *error);

/* Turns a cell of a filled grid into stairs or an obstacle. Stairs stay stairs until the map is refilled. */
SORTIE_API bool sortie_map_block(sortie_map *map, int x, int y, sortie_ground ground, sortie_error *error);

/* From here on, positions on this grid are metres. */
SORTIE_API bool sortie_map_set_frame(sortie_map *map, const sortie_frame *frame, sortie_error *error);

/* From here on, the top left cell of this grid has that position, each part within 1e9 of 0, in place of [0, 0]. A
 * frame overrides it. Functions that take a column and a row still count them from 0. */
SORTIE_API bool sortie_map_set_origin(sortie_map *map, int x, int y, sortie_error *error);

/* Blocks every cell whose centre is within `radius` (metres with a frame, else cells) of a blocked cell's centre,
 * inclusive. The map's edge is no obstacle. */
SORTIE_API bool sortie_map_inflate(sortie_map *map, double radius, sortie_error *error);

/* Makes walls of the cells that hold these positions, or floor again, on a finished grid without stairs. The margin of
 * sortie_map_inflate follows. A freed cell is as slow as it was, or plain floor within its zones if it never was floor;
 * one that is kept out stays so. No solve may be using the map. A mission with a point or a link on a cell that is no
 * longer walkable is refused, naming it, until the cell is freed. If memory runs out, fill the map again. */
SORTIE_API bool sortie_map_set_blocked(sortie_map *map, const sortie_position *cells, int count, bool is_blocked,
                                       sortie_error *error);

SORTIE_API sortie_map_info sortie_map_describe(const sortie_map *map);

/* Cells off the map are walls, of cost 0. */
SORTIE_API sortie_ground sortie_map_ground(const sortie_map *map, int x, int y);
SORTIE_API int sortie_map_cost(const sortie_map *map, int x, int y);

/* The cell that holds a position; false if it is off the map. */
SORTIE_API bool sortie_map_locate(const sortie_map *map, sortie_position at, int *x, int *y);

/* The position of a cell's centre. */
SORTIE_API sortie_position sortie_map_centre(const sortie_map *map, int x, int y);

/* The centre of the walkable cell nearest to a position; false if the map has none. */
SORTIE_API bool sortie_map_nearest(const sortie_map *map, sortie_position at, sortie_position *nearest);

/* Numbers the connected regions of floor from 1 in `labels` (width * height, row by row; 0 where not walkable).
 * Returns how many there are, or -1 on failure. */
SORTIE_API int sortie_map_regions(const sortie_map *map, int *labels);

/* The time from one place of a table to another, as it was given; INFINITY if there is no way, or no such place. */
SORTIE_API double sortie_map_table_time(const sortie_map *map, int from, int to);

/* ---- Ways: slow and one-way floor, zones and links ------------------------------------------------------------- */
/* These need a filled grid without stairs. Set its frame first, and inflate it after blocking. */

/* Makes a cell of floor at least so many times slower, from 1 to 255 with decimals. Other cells stay as they are. */
SORTIE_API bool sortie_map_slow(sortie_map *map, int x, int y, double cost, sortie_error *error);

/* Makes a step take the cost of the cell that it enters, in place of the mean of its two, until the map is refilled. */
SORTIE_API bool sortie_map_cost_on_entry(sortie_map *map, sortie_error *error);

/* A cell's cost with its decimals, which sortie_map_cost rounds up; 0 where it is not walkable. */
SORTIE_API double sortie_map_slowness(const sortie_map *map, int x, int y);

/* Forbids the steps from and onto a cell that have a negative dot product with `way`, which is in the coordinates of
 * positions. A cell keeps every way that it is given. */
SORTIE_API bool sortie_map_direct(sortie_map *map, int x, int y, sortie_position way, sortie_error *error);

/* Whether a cell's ways allow a step of `dx` columns and `dy` rows, each from -1 to 1, from or onto it. */
SORTIE_API bool sortie_map_allows(const sortie_map *map, int x, int y, int dx, int dy);

/* Whether any cell has been given a way. */
SORTIE_API bool sortie_map_has_one_way(const sortie_map *map);

/* Makes a step off the left or right edge (`x`), or off the top or bottom (`y`), come in at the opposite one. Call it
 * before sortie_map_inflate. */
SORTIE_API bool sortie_map_wrap(sortie_map *map, bool x, bool y, sortie_error *error);

/* Two opposite corners, their cells included, or a polygon, which holds the cells whose centres it holds. */
typedef struct {
    const sortie_position *corners;
    int corner_count;
    sortie_position one_way; /* as for sortie_map_direct; zeros for none */
    double cost;             /* as for sortie_map_slow; 0 for none */
    bool blocked;            /* its floor becomes SORTIE_KEEPOUT */
} sortie_zone;

/* Applies a zone to its cells, and remembers it. It may reach past the map. Returns how many cells of the map it holds,
 * or -1 on failure. */
SORTIE_API int sortie_map_add_zone(sortie_map *map, const sortie_zone *zone, sortie_error *error);
SORTIE_API int sortie_map_zone_count(const sortie_map *map);

/* As it was given. Its corners last until the map changes. */
SORTIE_API sortie_zone sortie_map_zone(const sortie_map *map, int index);

/* A lift, ladder or teleporter between two cells of floor. It is one step of a path. */
typedef struct {
    sortie_position from, to;
    double time; /* whatever the speed; may be 0 */
    bool one_way;
    bool forced;      /* after walking onto a cell where it starts, it is the only way on. No point may lie there */
    const char *name; /* or NULL. A link that has one, or joins two floors, is boarded at a stop of kind SORTIE_LINK */
} sortie_link;

SORTIE_API bool sortie_map_add_link(sortie_map *map, const sortie_link *link, sortie_error *error);
SORTIE_API int sortie_map_link_count(const sortie_map *map);

/* Its ends are the centres of their cells. */
SORTIE_API sortie_link sortie_map_link(const sortie_map *map, int index);

/* ---- Floors ---------------------------------------------------------------------------------------------------- */

/* Makes the map a building, of copies of `count` finished grids with different names. All have a frame or none has, all
 * wrap alike, and none has stairs. Only links join them: add those next. Cells can still be blocked, but all else is
 * done to a grid beforehand.
 *
 * A position then says which floor it is on. Functions that take a column and a row see the floors side by side, with
 * their top rows level and a column of wall between them. */
SORTIE_API bool sortie_map_join_floors(sortie_map *map, int count, const sortie_map *const *grids,
                                       const char *const *names, sortie_error *error);

typedef struct {
    const char *name;   /* lasts until the map is refilled */
    int left;           /* the map's column that is its first */
    int width, height;  /* cells */
    sortie_frame frame; /* without one, a resolution of 1 */
} sortie_floor;

/* A map without floors is its own floor 0, with no name. */
SORTIE_API sortie_floor sortie_map_floor(const sortie_map *map, int index);

/* The index of the floor of that name, or -1. */
SORTIE_API int sortie_map_find_floor(const sortie_map *map, const char *name);

/* ---- Missions -------------------------------------------------------------------------------------------------- */

typedef struct sortie_mission sortie_mission;

typedef enum {
    SORTIE_END_DEFAULT, /* at any goal; back at the start if there is none */
    SORTIE_END_AT_GOAL, /* at any goal; impossible if there is none */
    SORTIE_END_AT_START,
    SORTIE_END_ANYWHERE
} sortie_end;

typedef enum {
    SORTIE_SCORE_THEN_TIME,  /* the highest score and, among those routes, the least time */
    SORTIE_SCORE_ONLY,       /* any route of the highest score */
    SORTIE_SCORE_THEN_TOTAL, /* the highest score, and then the least sum of the routes' times */
    SORTIE_SCORE_THEN_TRAVEL /* the highest score, and then the least sum of the time spent moving */
} sortie_objective;

/* The amounts that were meant as shares of the battery. They follow it when a reason tells what battery is needed. */
enum { SORTIE_RESERVE_IS_SHARE = 1, SORTIE_END_CHARGE_IS_SHARE = 2 };

/* All times are in one unit of the caller's choice. The battery is measured in time, too. */
typedef struct {
    int moves;          /* 4 or 8; default 4 */
    double speed;       /* cells, or metres with a frame, per unit of time; default 1 */
    double deadline;    /* the most time, charging included; default INFINITY */
    double battery;     /* how long a full battery lasts; default INFINITY */
    double charge;      /* battery at the start; default INFINITY, which means full */
    double reserve;     /* battery never to be spent; default 0 */
    double charge_time; /* from empty to full; default 0 */
    sortie_end end;
    sortie_objective objective;
    unsigned shares;    /* default none */
    bool from_defaults; /* set by sortie_default_rules. Without it, a limit of 0 is refused as one that was left out */
} sortie_rules;

/* sortie_mission_add takes the first four kinds. A plan's stops are of them all. */
typedef enum {
    SORTIE_START,
    SORTIE_PRIZE,
    SORTIE_CHARGER,
    SORTIE_GOAL,
    SORTIE_WAIT,
    SORTIE_REFILL,
    SORTIE_DOOR,
    SORTIE_LINK /* the moment of boarding one. The ride is the path's next step, and the stop's point is the link */
} sortie_kind;

typedef struct {
    const char *name; /* UTF-8, or NULL. A prize, or any point on a table, is then called by its number from 1 */
    sortie_position at;
    double value;   /* of a prize, with up to three decimals. Every route scores the value of the start */
    double service; /* how long a route must stop to take the prize */
    bool required;  /* no route may skip the prize */
    bool has_yaw;
    double yaw; /* radians; carried through to the plan */
    bool done;  /* as by sortie_mission_set_done */
} sortie_point;

SORTIE_API sortie_rules sortie_default_rules(void);

SORTIE_API sortie_mission *sortie_mission_create(void);
SORTIE_API void sortie_mission_destroy(sortie_mission *mission);

/* Empties the mission, restores the default rules, and takes a share in `map`. */
SORTIE_API void sortie_mission_reset(sortie_mission *mission, const sortie_map *map);

/* Resets the mission onto a map of its own, for the caller to fill but not to destroy. It reuses the previous map's
 * memory unless that is shared. NULL if memory runs out. */
SORTIE_API sortie_map *sortie_mission_reset_own(sortie_mission *mission);

/* The mission's map, to change but not to destroy. One that is shared is copied first, so that no other holder sees the
 * change. */
SORTIE_API sortie_map *sortie_mission_own_map(sortie_mission *mission, sortie_error *error);

/* A mission that the caller destroys. It shares the map. */
SORTIE_API sortie_mission *sortie_mission_copy(const sortie_mission *mission, sortie_error *error);

SORTIE_API bool sortie_mission_set_rules(sortie_mission *mission, const sortie_rules *rules, sortie_error *error);

/* The rules that sortie_rules lacks. Each is a number; a switch is 0 or 1. */
typedef enum {
    SORTIE_EXIT_ON_TOUCH, /* no step leaves a goal; default 0 */
    SORTIE_PASS_THROUGH,  /* on a table, a route may cross places without stopping; default 0 */
    SORTIE_NOW, /* the clock at the start; default 0. The deadline, windows and stops are readings of that clock */
    SORTIE_DOCK_TIME,  /* added to every charging stop, before charging begins; it does not drain; default 0 */
    SORTIE_IDLE_DRAIN, /* how fast service and waiting drain the battery, from 0 to 1; default 1, as moving does */
    SORTIE_END_CHARGE, /* the least battery at the end, if that is more than the reserve; default 0 */
    SORTIE_FALLBACK,   /* if the mission is impossible, a result also has the next best thing; default 0 */
    SORTIE_TIME_STYLE, /* a sortie_time_style, which changes only how times are shown to people */
    SORTIE_SLOTS,      /* how many vehicles a charger holds at once; default 1; INFINITY for any number */
    SORTIE_POWER, /* watts drawn while moving, so that energy can be told as time, which is then seconds; default 0 */
    SORTIE_GOAL_IS_IMPLIED, /* none was given: the goal is a former start, so an audit is refused; default 0 */
    SORTIE_DOCKED, /* it starts on a charger, so a first stop that is to charge there takes no dock time; default 0 */
    SORTIE_TIME_MARGIN /* every deadline and window closes so much earlier, though no window before it opens; default 0
                        */
} sortie_rule;

typedef enum { SORTIE_PLAIN_TIMES, SORTIE_SECONDS, SORTIE_TIME_OF_DAY } sortie_time_style;

SORTIE_API bool sortie_mission_set(sortie_mission *mission, sortie_rule rule, double value, sortie_error *error);

/* NAN if there is no such rule. */
SORTIE_API double sortie_mission_get(const sortie_mission *mission, sortie_rule rule);

/* Adds a point, which must be on walkable floor unless it is a prize that is done. A mission has one start. Points may
 * share a cell. */
SORTIE_API bool sortie_mission_add(sortie_mission *mission, sortie_kind kind, const sortie_point *point,
                                   sortie_error *error);

/* How a level of the battery is measured. Watt-hours need SORTIE_POWER. */
typedef enum { SORTIE_LEVEL_TIME, SORTIE_LEVEL_SHARE /* from 0 to 1 */, SORTIE_LEVEL_WATT_HOURS } sortie_level_unit;

/* Charging from empty takes `time` to reach `level`. */
typedef struct {
    double level, time;
    sortie_level_unit unit;
} sortie_curve_point;

/* How fast a battery fills: straight between the points, from level 0 at time 0. Levels rise, and charging never speeds
 * up. It ends at the last level or at a full battery, whichever is lower. Zeros are a curve that is not given. */
typedef struct {
    const sortie_curve_point *points;
    int count;
    double power; /* in place of points: the watts put in, which need SORTIE_POWER */
} sortie_curve;

/* Whether it suits a vehicle with that battery and SORTIE_POWER. If not, `point`, which may be NULL, is set to the
 * index of the point at fault, or to 0. */
SORTIE_API bool sortie_curve_validate(const sortie_curve *curve, double battery, double power, int *point,
                                      sortie_error *error);

/* Takes the place of the rules' charge_time. */
SORTIE_API bool sortie_mission_set_curve(sortie_mission *mission, const sortie_curve *curve, sortie_error *error);

/* What a charger has of its own, which wins over the vehicle's and the mission's. Zeros are nothing. */
typedef struct {
    sortie_curve curve; /* a plain charge_time is one point, with a share of 1 */
    bool has_dock_time;
    double dock_time;
    double slots; /* as SORTIE_SLOTS */
} sortie_charger;

/* `index` is among the chargers. Those on one cell are one charger, and must agree. */
SORTIE_API bool sortie_mission_set_charger(sortie_mission *mission, int index, const sortie_charger *own,
                                           sortie_error *error);

/* As it was set. Its points last until the mission changes. */
SORTIE_API sortie_charger sortie_mission_charger(const sortie_mission *mission, int index);

/* A charger as a vehicle finds it. The last of the levels, which are times, is the most that it charges to. */
typedef struct {
    double levels[SORTIE_MAX_CURVE], times[SORTIE_MAX_CURVE];
    int count; /* from 1. With an endless battery there is one point, of INFINITY at time 0 */
    double dock_time, slots;
} sortie_charging;

/* Of a valid mission. `vehicle` is 0 without a fleet; a `charger` of -1 is one that has nothing of its own. */
SORTIE_API sortie_charging sortie_mission_charging(const sortie_mission *mission, int vehicle, int charger);

/* Service starts inside it, ends included. One that states no opening opens at -INFINITY, or at 0; only the first lets
 * SORTIE_TIME_MARGIN close it before time 0. */
typedef struct {
    double open, close;
} sortie_window;

/* Service starts in any one of them. With none, as at first, the prize is always open. */
SORTIE_API bool sortie_mission_set_windows(sortie_mission *mission, int prize, const sortie_window *windows, int count,
                                           sortie_error *error);

/* Sets `count`, and returns so many, by their openings and without the margin. They last until the mission changes. */
SORTIE_API const sortie_window *sortie_mission_windows(const sortie_mission *mission, int prize, int *count);

/* The same for just one. Of several it tells the first opening and the last close; of none, 0 and INFINITY. */
SORTIE_API bool sortie_mission_set_window(sortie_mission *mission, int prize, sortie_window window,
                                          sortie_error *error);
SORTIE_API sortie_window sortie_mission_window(const sortie_mission *mission, int prize);

enum { SORTIE_MISPLACED = -1 }; /* in place of the index of a prize that could not be added, and is never served */

/* The vehicle that serves the prize must have served these first, unless they are done. A circle is not valid. */
SORTIE_API bool sortie_mission_set_after(sortie_mission *mission, int prize, const int *earlier, int count,
                                         sortie_error *error);

/* Sets `count`, and returns so many indices. They last until the mission changes. */
SORTIE_API const int *sortie_mission_after(const sortie_mission *mission, int prize, int *count);

/* A set of skills: bit i stands for sortie_mission_skill(mission, i), which is NULL past the last. */
typedef uint64_t sortie_skills;
SORTIE_API const char *sortie_mission_skill(const sortie_mission *mission, int bit);

/* Keeps a prize or a charger for the vehicles that have all these skills. */
SORTIE_API bool sortie_mission_set_needed_skills(sortie_mission *mission, sortie_kind kind, int index,
                                                 const char *const *words, int count, sortie_error *error);
SORTIE_API sortie_skills sortie_mission_needed_skills(const sortie_mission *mission, sortie_kind kind, int index);

enum { SORTIE_EVERY_VEHICLE = -1 }; /* that has none of its own; without a fleet, the one that there is */

/* The skills that a vehicle has. */
SORTIE_API bool sortie_mission_set_skills(sortie_mission *mission, int vehicle, const char *const *words, int count,
                                          sortie_error *error);
SORTIE_API sortie_skills sortie_mission_skills(const sortie_mission *mission, int vehicle);

/* A prize that is done scores nothing, is not required, and is no stop of any route. So its cell need not be walkable.
 */
SORTIE_API bool sortie_mission_set_done(sortie_mission *mission, int prize, bool is_done, sortie_error *error);
SORTIE_API bool sortie_mission_is_done(const sortie_mission *mission, int prize);

/* Notes a required prize that cannot be added, as it is not on walkable floor. The mission is then impossible, and its
 * fallback names the prize among those that it drops. */
SORTIE_API bool sortie_mission_add_misplaced(sortie_mission *mission, const char *name, sortie_error *error);

/* The name of one; NULL past the last. */
SORTIE_API const char *sortie_mission_misplaced(const sortie_mission *mission, int index);

/* Doors and refills need a grid without stairs, one vehicle, instant charging and no rule of the clock. Each is also a
 * point of its kind, for sortie_mission_count and sortie_mission_point; a door is at its first cell. */

/* What a prize counts as at doors: its name, until this is set. */
SORTIE_API bool sortie_mission_set_key(sortie_mission *mission, int prize, const char *key, sortie_error *error);
SORTIE_API const char *sortie_mission_key(const sortie_mission *mission, int prize);

/* One may step onto it while holding `count` prizes of its key. Beside a diagonal step it is a wall, open or not. */
typedef struct {
    const char *name; /* or NULL */
    const sortie_position *cells;
    int cell_count;
    const char *key;
    int count;   /* from 1 */
    bool spends; /* the first step onto it uses those keys up, and it stays open. Doors of one key agree on this */
} sortie_door;

SORTIE_API bool sortie_mission_add_door(sortie_mission *mission, const sortie_door *door, sortie_error *error);

/* Its cells are centres. They and its texts last until the mission changes. */
SORTIE_API sortie_door sortie_mission_door(const sortie_mission *mission, int index);

/* A refill is used up the first time that a route stands on it. It adds so much to the battery, never past full;
 * INFINITY fills it. With an endless battery it is ignored. A cell has at most one. */
SORTIE_API bool sortie_mission_add_refill(sortie_mission *mission, const sortie_point *point, double adds,
                                          sortie_error *error);
SORTIE_API double sortie_mission_refill_adds(const sortie_mission *mission, int index);

/* One vehicle of a fleet. What is NULL, NAN or SORTIE_END_DEFAULT is the mission's own, as that stands at the solve. */
typedef struct {
    const char *name; /* if NULL, its number from 1 */
    const sortie_point *start;
    const sortie_point *goals;
    int goal_count;
    sortie_end end;
    double deadline, battery, charge, reserve, end_charge, charge_time;
    sortie_curve curve; /* takes the place of charge_time */
    unsigned shares;    /* as in sortie_rules, of the amounts that are its own */
    bool from_defaults; /* set by sortie_default_vehicle; as in sortie_rules */
    double speed;       /* 0 too is the mission's. It scales steps and tables, but not links */
    double ready;       /* the clock at which its route starts, if that is after SORTIE_NOW. Nothing drains before */
} sortie_vehicle;

/* One that is the mission's in every way. */
SORTIE_API sortie_vehicle sortie_default_vehicle(void);

/* Makes the mission one for a fleet, even of one. Every vehicle must end at its goal, and a prize counts once. Vehicles
 * queue for a charger's slots, and do not meet otherwise. */
SORTIE_API bool sortie_mission_add_vehicle(sortie_mission *mission, const sortie_vehicle *vehicle, sortie_error *error);

/* Gives a vehicle its own SORTIE_DOCK_TIME, SORTIE_IDLE_DRAIN, SORTIE_POWER or SORTIE_DOCKED. */
SORTIE_API bool sortie_mission_set_own(sortie_mission *mission, int vehicle, sortie_rule rule, double value,
                                       sortie_error *error);

/* In place of adding vehicles: makes the mission one for as many alike as help. It then has SORTIE_MAX_VEHICLES, and a
 * plan has routes for the first few, at least one. The others stay where they are. */
SORTIE_API bool sortie_mission_use_any_fleet(sortie_mission *mission, sortie_error *error);
SORTIE_API bool sortie_mission_has_any_fleet(const sortie_mission *mission);

/* 0 without a fleet. */
SORTIE_API int sortie_mission_vehicle_count(const sortie_mission *mission);
SORTIE_API const char *sortie_mission_vehicle_name(const sortie_mission *mission, int vehicle);

/* How many starts, or goals, the vehicle has in place of the mission's. */
SORTIE_API int sortie_mission_own_count(const sortie_mission *mission, int vehicle, sortie_kind kind);

/* A mission of its own for one vehicle, which the caller destroys. It has that vehicle's start, goals, skills and
 * rules, and all the chargers and prizes, of which none is required. Its SORTIE_NOW is when the vehicle is ready.
 * Whatever takes a plan takes the vehicle's route with it. */
SORTIE_API sortie_mission *sortie_mission_alone(const sortie_mission *mission, int vehicle, sortie_error *error);

/* How a vehicle stands, for planning again. */
typedef struct {
    sortie_position at;
    double charge; /* default NAN, which keeps it as it was */
    double ready;  /* in a fleet, as in sortie_vehicle; default NAN, for SORTIE_NOW */
    bool docked;   /* as SORTIE_DOCKED */
} sortie_state;

SORTIE_API sortie_state sortie_default_state(void);

/* Moves a vehicle's start. A route that was to end at its start still ends at the old one, which becomes its goal.
 * `vehicle` is 0 without a fleet. If it fails, nothing has changed. */
SORTIE_API bool sortie_mission_move_start(sortie_mission *mission, int vehicle, const sortie_state *state,
                                          sortie_error *error);

/* Has a solve begin from this order of prizes, and keep it unless it is illegal or beaten. Those that are done, or that
 * stand twice, are passed over. `vehicle` is 0 without a fleet. */
SORTIE_API bool sortie_mission_follow(sortie_mission *mission, int vehicle, const int *prizes, int count,
                                      sortie_error *error);

/* Remarks that cannot change the answer, such as those of a reader. The JSON of a plan lists them. */
SORTIE_API bool sortie_mission_add_warning(sortie_mission *mission, const char *message, sortie_error *error);

/* NULL past the last. It lasts until the mission changes. */
SORTIE_API const char *sortie_mission_warning(const sortie_mission *mission, int index);

/* Whether the map, the rules and the points make a whole mission. Solving and checking begin with this. */
SORTIE_API bool sortie_mission_validate(const sortie_mission *mission, sortie_error *error);

SORTIE_API const sortie_map *sortie_mission_map(const sortie_mission *mission);
SORTIE_API sortie_rules sortie_mission_rules(const sortie_mission *mission);
SORTIE_API int sortie_mission_count(const sortie_mission *mission, sortie_kind kind);

/* A point, at its cell's centre. `index` is below sortie_mission_count. The name lasts until the mission changes. */
SORTIE_API sortie_point sortie_mission_point(const sortie_mission *mission, sortie_kind kind, int index);

enum { SORTIE_GETS_THERE = 1, SORTIE_GETS_BACK = 2 };

/* Sets two bits for each cell or place in `reach` (width * height, row by row), with endless battery and time: whether
 * a way leads there from the start, and whether one leads from there to where the route may end. With a fleet they are
 * those of the vehicle that does best there. */
SORTIE_API bool sortie_mission_reach(const sortie_mission *mission, uint8_t *reach, sortie_error *error);

/* ---- Plans ----------------------------------------------------------------------------------------------------- */

typedef enum {
    SORTIE_OPTIMAL,    /* a route, proved the best */
    SORTIE_FEASIBLE,   /* a route, and bounds on how much better the best could be */
    SORTIE_INFEASIBLE, /* proved: there is no route */
    SORTIE_UNKNOWN     /* stopped with neither route nor proof */
} sortie_status;

typedef struct {
    sortie_kind kind;
    int point;        /* its index among the mission's points of that kind; -1 if it is none of them */
    const char *name; /* or NULL */
    sortie_position at;
    bool has_yaw;
    double yaw;
    int step; /* indexes the path; -1 without one */
    double arrive, depart;
    double battery;     /* on leaving; INFINITY if endless */
    sortie_position to; /* where a link leads */
} sortie_stop;

typedef enum {
    SORTIE_BLAME_NONE,        /* not looked for, or not settled within the limits */
    SORTIE_BLAME_UNREACHABLE, /* no route even with endless battery and time */
    SORTIE_BLAME_BATTERY,     /* none with endless time, even starting full */
    SORTIE_BLAME_CHARGE,      /* none with endless time */
    SORTIE_BLAME_DEADLINE,
    SORTIE_BLAME_WINDOW, /* none with endless time, though there is one without the windows */
    SORTIE_BLAME_SLOTS   /* there is one if chargers hold any number of vehicles, as all the other kinds suppose */
} sortie_blame;

typedef struct {
    sortie_blame kind;
    double needs;        /* the least battery, charge or deadline that works, rounded up to 0.001; NAN if unproved */
    const char *message; /* for people; never NULL in a plan from sortie_solve */
    const int *prizes;   /* for SORTIE_BLAME_WINDOW, as indices: with only their windows there is no route, and with any
                            one lifted there is. None if that is unproved */
    int prize_count;
} sortie_reason;

enum {
    SORTIE_BENT_RESERVE =
        1, /* down to 0, on the way to the nearest charger or goal, as neither can be reached with it */
    SORTIE_BENT_DEADLINE = 2 /* no goal can be reached in time, so it goes straight there */
};

typedef struct sortie_plan sortie_plan;

/* Score, time, bounds, stops, path and routes hold with a route; the reason and the fallback hold when infeasible. */
struct sortie_plan {
    sortie_status status;
    double score, score_bound; /* no route scores over score_bound */
    double time, time_bound;   /* no route that scores at least `score` takes less than time_bound */
    const sortie_stop *stops;  /* from the start to the goal */
    int stop_count;
    const sortie_position *path; /* every cell stood on; a wait repeats none. A table has no path */
    int path_length;
    sortie_reason reason;

    /* For a mission with vehicles, these take the place of the stops and the path: a plan for each vehicle, in order,
     * whose own score and time are its bounds too. A route's time counts from when its vehicle is ready. That of the
     * whole runs from SORTIE_NOW to the last finish, but does not wait for a vehicle that neither moves nor stops. */
    const sortie_plan *routes;
    int route_count;

    /* With SORTIE_FALLBACK: the plan with the most required prizes, then the best score, then the least time. NULL if
     * even that reaches no goal. */
    const sortie_plan *fallback;

    /* What a fallback does not keep: the names of required prizes, and SORTIE_BENT_* flags. */
    const char *const *dropped;
    int dropped_count;
    unsigned bent;

    /* The sum of the routes' times, and that of their time on the move. The bound of each is as time_bound is to time;
     * it is 0 unless the objective seeks that figure. */
    double total, total_bound;
    double travel, travel_bound;
};

typedef enum {
    SORTIE_DETAIL_PATH,  /* everything */
    SORTIE_DETAIL_STOPS, /* no path */
    SORTIE_DETAIL_TOTALS /* status, score, the times that the objective speaks of, and bounds; no stops or routes. The
                            fastest */
} sortie_detail;

/* A copy that belongs to the caller, with no more than that detail. It outlives the solver and the mission. */
SORTIE_API sortie_plan *sortie_plan_copy(const sortie_plan *plan, sortie_detail detail, sortie_error *error);

/* For a copy, or a plan that was loaded. */
SORTIE_API void sortie_plan_destroy(sortie_plan *plan);

/* Has a solve answer with nothing worse than this plan, however soon it is stopped, if the plan is then legal. */
SORTIE_API bool sortie_mission_keep_plan(sortie_mission *mission, const sortie_plan *plan, sortie_error *error);

/* ---- Solving --------------------------------------------------------------------------------------------------- */

typedef struct sortie_solver sortie_solver;

typedef struct {
    double seconds; /* since the solve began */
    bool has_route; /* the rest holds only with a route */
    double score, score_bound;
    double time; /* of the last to finish; or, once that is being sought, the sum that the objective counts */
} sortie_progress;

/* Called when a solve begins and then about every 20 ms, on any of its threads but never on two at once.
 * Return false to stop with the best plan so far. */
typedef bool sortie_callback(const sortie_progress *progress, void *context);

typedef struct {
    double time_limit;  /* seconds; default 10; INFINITY for none */
    int64_t work_limit; /* in units of roughly a microsecond; 0, the default, for none. With no time limit, the same
                           seed, work limit and threads give the same plan on the same build */
    uint64_t seed;      /* default 1 */
    int threads;        /* default 1; 0 for all cores */
    sortie_detail detail;
    sortie_callback *callback; /* or NULL */
    void *context;
    double spent;       /* seconds of the time limit that have gone before the call, such as on reading; default 0 */
    bool from_defaults; /* set by sortie_default_options. Without it, a time limit of 0 stands for the default */
    bool has_own_limit; /* the time limit was asked for, though it may equal the default; see sortie_audit */
} sortie_options;

SORTIE_API sortie_options sortie_default_options(void);

SORTIE_API sortie_solver *sortie_solver_create(void);
SORTIE_API void sortie_solver_destroy(sortie_solver *solver);

/* Plans any mission. `options` may be NULL. The plan belongs to the solver and lasts until the solver is used again;
 * its names belong to the mission. */
SORTIE_API const sortie_plan *sortie_solve(sortie_solver *solver, const sortie_mission *mission,
                                           const sortie_options *options, sortie_error *error);

/* Times a round as it is given: just these prizes, in this order. Of each stop only the kind and the point are read. If
 * it names chargers it may charge only there, and else wherever is quickest. A round that cannot keep the rules is
 * timed without those that it must break, so sortie_check on its plan names the first; the plan is infeasible only if
 * there is no way at all, and unknown if a limit ends the work. It has no bounds, and lasts as that of a solve does. A
 * round is one vehicle's, so for a fleet time each in the mission that it has alone. */
SORTIE_API const sortie_plan *sortie_time_round(sortie_solver *solver, const sortie_mission *mission,
                                                const sortie_stop *stops, int count, const sortie_options *options,
                                                sortie_error *error);

/* What one method did in a solve. */
typedef struct {
    const char *method;  /* its name, such as "anneal" */
    const char *outcome; /* for people: "finished", "stopped", "stalled" or "out of memory" */
    double seconds;
    int slices;         /* of time, that it was given */
    int routes, bounds; /* how often it improved the best route, and a bound */
} sortie_effort;

/* Each method that ran in the solver's last solve; NULL past the last. It lasts as the plan does. */
SORTIE_API const sortie_effort *sortie_solver_effort(const sortie_solver *solver, int index);

typedef struct {
    int count; /* the start, then the prizes, the chargers and the goals; then each vehicle's own start and goals */
    const double *times; /* count * count, row by row, for leaving at time 0; INFINITY where there is no way */
    bool complete;       /* false, with no times, if a limit or the callback stopped the work */
} sortie_table;

/* Travel times among a mission's points, whatever its battery and deadline. It lasts as a plan does. It
 * refuses vehicles with different speeds, or different goals under SORTIE_EXIT_ON_TOUCH, as their times differ. */
SORTIE_API const sortie_table *sortie_tabulate(sortie_solver *solver, const sortie_mission *mission,
                                               const sortie_options *options, sortie_error *error);

/* ---- Auditing levels ------------------------------------------------------------------------------------------- */

/* All that an audit found. It belongs to the caller, and outlives both the solver and the mission. What is read from it
 * lasts as long as it does. */
typedef struct sortie_report sortie_report;

/* Finds a level's par, the prizes that can never be taken, and the quickest way to get stuck. The last two are about a
 * player with endless battery and time, who takes every prize that he stands on. The mission must keep to the rules
 * that doors need, and have a goal or say where else it ends. `options` may be NULL; its limits and its callback cover
 * the whole audit. Under the default limits, the proof of the par gets a small, repeatable amount of work once a route
 * is known. Under any others, or with `has_own_limit`, it may use them up. */
SORTIE_API sortie_report *sortie_audit(sortie_solver *solver, const sortie_mission *mission,
                                       const sortie_options *options, sortie_error *error);
SORTIE_API void sortie_report_destroy(sortie_report *report);

typedef enum {
    SORTIE_SOUND,    /* it has a route, every prize can be taken, and there is no trap */
    SORTIE_FLAWED,   /* one of those fails */
    SORTIE_UNSETTLED /* a limit or the callback ended a search; what the report does hold is true */
} sortie_soundness;

SORTIE_API sortie_soundness sortie_report_status(const sortie_report *report);

enum { SORTIE_FINDING_PAR = 1, SORTIE_FINDING_UNREACHABLE = 2, SORTIE_FINDING_TRAP = 4 };

/* The findings whose searches were cut short. Any legal route settles the par. */
SORTIE_API unsigned sortie_report_unsettled(const sortie_report *report);

/* The plan of the mission with every value 0. If it is optimal, its time is the par; if feasible, the par lies
 * between its time and its bound; if infeasible, it says why. */
SORTIE_API const sortie_plan *sortie_report_par(const sortie_report *report);

/* Sets `count`, and returns so many indices among the mission's prizes: those proved never to be taken. */
SORTIE_API const int *sortie_report_unreachable(const sortie_report *report, int *count);

/* The quickest walk to a state from which the level cannot be finished, or NULL. Its stops, which have no names, are
 * the start, each key that he takes, the first step onto each door, and a wait where he is stuck. It has no score. */
SORTIE_API const sortie_plan *sortie_report_trap(const sortie_report *report);

typedef enum {
    SORTIE_CAUSE_NONE, /* there is none, or a limit ended the search for it */
    SORTIE_CAUSE_DOOR,
    SORTIE_CAUSE_ONE_WAY, /* floor */
    SORTIE_CAUSE_LINK,    /* one that is one-way or forced */
    SORTIE_CAUSE_EXIT,    /* a goal, under SORTIE_EXIT_ON_TOUCH */
    SORTIE_CAUSE_START,
    SORTIE_CAUSE_WALL
} sortie_cause_kind;

typedef struct {
    sortie_cause_kind kind;
    int point; /* the index of the door, or of the vehicle's goal; else -1 */
    sortie_position at;
} sortie_cause;

typedef struct {
    sortie_cause cause; /* what the last step did or forces: a door took a key, floor or a link has no way back, or an
                           exit ended the level; or the start, if that is hopeless */
    sortie_kind lost_kind; /* with `lost`: a required prize, or the end, that is then out of reach */
    int lost;              /* -1 if no one point is known to be */
    sortie_cause obstacle; /* what is in the way of that; after a key was spent, the door that then stays shut */
} sortie_why;

/* Why the trap is one. Without a trap it has no cause. */
SORTIE_API sortie_why sortie_report_why(const sortie_report *report);

/* What is in the way of the prize that stands at `index` in sortie_report_unreachable. */
SORTIE_API sortie_cause sortie_report_obstacle(const sortie_report *report, int index);

/* ---- Checking -------------------------------------------------------------------------------------------------- */

typedef struct {
    bool holds;
    int step;          /* where the first rule breaks: an index into the path or, on a table, the stops */
    char message[512]; /* that rule */
    int vehicle;       /* of a fleet: the one whose route breaks it, which the message names too; else -1 */
} sortie_verdict;

/* Replays a plan, anyone's, by the rules. It shares no code with the solver. It confirms that the routes are legal and
 * truly reported, not that they are the best. Prizes are matched by name. A fallback is allowed just what it says that
 * it drops and bends. */
SORTIE_API bool sortie_check(const sortie_mission *mission, const sortie_plan *plan, sortie_verdict *verdict,
                             sortie_error *error);

#ifdef __cplusplus
}
#endif

#endif
