/* What the parts of a picture share: the subject, its place on the page, and the pens. */
#pragma once

#include "base/format.h"
#include "view/crew.h"

#include <cairo.h>
#include <sortie/sortie.h>

typedef struct {
    double x, y, width, height;
} box;

typedef enum { IN_REACH, NO_WAY_THERE, NO_WAY_BACK, REACH_CLASSES } reach_class;

typedef struct {
    uint8_t *bits; /* of sortie_mission_reach; NULL if there is a route, or no start */
    int stranded;  /* vehicles that cannot finish. If none can, nothing is marked for lacking a way back */
    int cells[REACH_CLASSES], points[REACH_CLASSES];
} reach_marks;

/* A route and how it is painted. */
typedef struct {
    const sortie_mission *mission;
    const sortie_plan *plan;
    sortie_rules rules;
    uint32_t colour;
    uint32_t tint;     /* of its marks; 0 for their usual ink */
    bool shows_charge; /* which then gives the colour instead */
    int dashes;        /* 0 for a solid line */
    int track;         /* counted outwards, where routes run side by side */
    char name[72];
} painted_route;

typedef enum {
    MARK_START,
    MARK_GOAL,
    MARK_CHARGER,
    MARK_STOP,
    MARK_PRIZE,
    MARK_SKIPPED,
    MARK_DONE,
    MARK_REFILL,
    MARK_USED_REFILL,
    MARK_DOOR,
    MARKS,
} mark;

/* How a prize is shown, on the map and on the timeline alike. */
typedef struct {
    mark kind;
    bool is_ringed; /* as required; where all are, the key says so, and only those left out have a ring */
    bool clashes, has_window;
    uint32_t tint; /* of the vehicle that it belongs to, or 0 */
} prize_look;

typedef struct {
    prize_look *looks; /* by prize */
    int *numbers;      /* by prize, as number_prizes gives them */
    int count, marked[MARKS], ringed, clashing, windows;
    bool are_all_required;
} prize_marks;

/* A vehicle's time on a charger, or in its queue. */
typedef struct {
    const painted_route *route;
    const sortie_stop *stop;
    int charger, cell;
    int row; /* among those of all chargers */
} charger_stay;

typedef struct {
    VEC(charger_stay) stays; /* by charger; those that hold it come first, and then by time */
    int rows;
} charger_lanes;

/* A floor, or a map that has none, and its place on the page. */
typedef struct {
    sortie_floor floor;
    int index;
    box cells; /* the part of the map that is shown */
    box view;  /* where on the page */
    double cell_size, name_room;
} panel;

#define FOR_EACH_PANEL(part, view)                                                                                     \
    for (const panel *part = (view)->panels; /* NOLINT(bugprone-macro-parentheses) */                                  \
         (part) < (view)->panels + (view)->panel_count; (part)++)

typedef struct {
    cairo_t *cr;
    const sortie_mission *mission;
    const sortie_plan *answer; /* NULL if the mission is shown alone */
    const sortie_plan *plan;   /* the answer or its fallback, for its totals */
    const crew *team;
    const painted_route *routes; /* by member */
    const sortie_map *map;
    sortie_map_info info;
    reach_marks reach;
    prize_marks prizes;
    charger_lanes chargers;
    panel *panels; /* by floor */
    int panel_count;
    box view;         /* round them all */
    double cell_size; /* the least of theirs */
    double marker_size;
} scene;

/* Colours are 0xRRGGBB. Shape or lightness always says what colour says. */
enum {
    PAPER = 0xffffff,
    INK = 0x1b1f24,
    FAINT_INK = 0x636c76,
    RULE = 0xdde1e6,
    WALL = 0x3b4149,
    UNEXPLORED = 0xc3c7cd,
    MARGIN = 0xe3e8f0,
    KEEPOUT = 0xf2c4a8,
    SLOW_FLOOR = 0xc9b27c,
    ONE_WAY_FLOOR = 0xd9efe8,
    ONE_WAY = 0x3f9c82,
    NO_WAY_THERE_FLOOR = 0xa995d6,
    NO_WAY_BACK_FLOOR = 0xfbcfe3,
    ZONE = 0x7a6a3f,
    LINK = 0xb0568c,
    ROUTE = 0x0072b2,
    CHARGER = 0xf0e442,
    CHARGING = 0xfaf3a5,
    REFILL = 0x009e73,
    WINDOW = 0xc5dff0,
    SPARE = 0xf3e6b3, /* the margin */
    CLASH = 0xf6c9a8,
    WAITING = 0xaab1ba,
    QUEUE = 0xfdfbe4,
    ALERT = 0xd55e00
};

typedef enum { LEFT, CENTRE, RIGHT } alignment;

uint32_t blend(uint32_t from, uint32_t to, double share);
void set_colour(cairo_t *cr, uint32_t colour);

/* INK or PAPER, whichever shows better on that colour. */
uint32_t ink_on(uint32_t colour);

enum { VEHICLE_COLOURS = 7 };

/* Gives each member's route its look. */
void paint_routes(const crew *team, painted_route *routes);

/* The route of an audit's par, beside the walk into its trap. Its plan has no path if there is none. */
painted_route paint_par(const scene *view);

#define FOR_EACH_ROUTE(route, view)                                                                                    \
    for (const painted_route *route = (view)->routes; /* NOLINT(bugprone-macro-parentheses) */                         \
         (route) < (view)->routes + (view)->team->count; (route)++)

/* Until the dash is next set, lines of that width have the route's, as it is `along` its length. */
void set_dashes(cairo_t *cr, const painted_route *route, double width, double along);

/* From dark blue at a full battery to light orange at an empty one, or else the route's own colour. */
uint32_t route_colour(const painted_route *route, double battery);

void fill_box(cairo_t *cr, box area, uint32_t colour);

/* Fills the present path, and gives it an edge of that width. */
void fill_and_edge(cairo_t *cr, uint32_t fill, uint32_t edge, double width);

/* Prepares a context for the calls below. */
cairo_status_t text_open(cairo_t *cr);

void set_font(cairo_t *cr, double size, bool is_bold);

/* Until the font is next set, text that is wider ends in an ellipsis. */
void limit_text(cairo_t *cr, double width);

double text_width(cairo_t *cr, const char *text);

/* `y` is the middle of the line. Returns the width. */
double draw_text(cairo_t *cr, double x, double y, alignment side, uint32_t colour, const char *text);

/* Text in the middle of a pale box, which keeps it clear of the map. */
void draw_label(cairo_t *cr, box area, uint32_t colour, const char *text);

void draw_line(cairo_t *cr, sortie_position from, sortie_position to, uint32_t colour, double width);
void draw_dotted_line(cairo_t *cr, sortie_position from, sortie_position to, uint32_t colour);

/* A filled arrowhead in the present colour, and the open one of one-way floor. */
void draw_arrow(cairo_t *cr, sortie_position at, double angle, double size);
void draw_chevron(cairo_t *cr, sortie_position at, double angle, double size);

/* A dashed arc; and one with a ring at each end, for a link whose ends are on the page. */
void draw_jump(cairo_t *cr, sortie_position from, sortie_position to, uint32_t colour, double width, bool has_arrow);
void draw_wrapping_edge(cairo_t *cr, sortie_position from, sortie_position to);
void draw_link(cairo_t *cr, sortie_link link, double radius);

/* Strokes the present path as the edge of a zone. */
void stroke_zone(cairo_t *cr);

/* The largest of 1, 2, 5, 10, 20 and so on that is at most `most`. */
double round_step(double most);

const panel *panel_at(const scene *view, sortie_position at);

/* The centre on the page of the cell that holds a position. */
sortie_position on_page(const scene *view, sortie_position at);

/* Where exactly a position is on the page, even one that is off its floor. */
sortie_position project(const scene *view, sortie_position at);

static inline bool marks_an_end(mark kind) {
    return kind == MARK_START || kind == MARK_GOAL;
}

static inline bool marks_a_refill(mark kind) {
    return kind == MARK_REFILL || kind == MARK_USED_REFILL;
}

void draw_mark(cairo_t *cr, mark kind, sortie_position at, double radius);

/* A prize's mark with its ring and, if its window clashes, its halo. A stop shows `number`, if that is not 0. */
void draw_prize(cairo_t *cr, prize_look look, sortie_position at, double radius, int number);

/* A key and its doors share a colour and a tag. */
uint32_t key_colour(const crew *team, const door_key *key);

/* The small label on the shoulder of a prize's mark, which is at `at`. */
void draw_key_tag(cairo_t *cr, const char *tag, uint32_t colour, sortie_position at, double radius);

/* A padlock with what the door asks for: "a", "3a" if it counts, and "−a" if it spends. */
void draw_lock(cairo_t *cr, sortie_door door, const char *tag, uint32_t colour, sortie_position at, double radius);

/* Fills in the scene's prizes, whose arrays the caller frees. */
bool prizes_mark(scene *view, sortie_error *error);

/* Fills in the lanes of the chargers that vehicles share, whose stays the caller frees. */
bool charger_lanes_find(scene *view, sortie_error *error);

/* A box with stripes of that colour. */
void draw_queue(cairo_t *cr, box area, uint32_t colour);

/* Fills in the scene's reach, whose bits the caller frees. */
bool reach_find(scene *view, crew *team, sortie_error *error);
reach_class reach_of_cell(const scene *view, int x, int y);
reach_class reach_of_point(const scene *view, const crew_point *point);

/* Struck through for no way there, dashed for no way back, and nothing for what is in reach. */
void draw_reach_ring(cairo_t *cr, reach_class reach, sortie_position at, double radius);

void draw_trap(cairo_t *cr, sortie_position at, double radius);

/* How far that mark reaches from a place on the page, if it is centred there; else 0. */
double trap_extent(const scene *view, sortie_position at);

/* Rows of samples with captions, which wrap. */
typedef struct {
    cairo_t *cr;
    box area;
    sortie_position next;
} key_row;

/* Returns the middle of the swatch. */
sortie_position add_swatch(key_row *line, uint32_t colour, const char *caption);

/* The stretch of the mission's clock that the charts share, and where it lies across the page. */
typedef struct {
    double begin, end;
    double left, width;
} time_axis;

time_axis time_axis_fit(const scene *view, double left, double width);

/* A time beyond the axis is put at its end. */
double time_on_page(const time_axis *axis, double time);

/* Rules from `top` to `bottom` with readings under them, and a deadline that all share, with its caption at
 * `caption_y`. */
void time_axis_draw(const scene *view, const time_axis *axis, double top, double bottom, double caption_y);

/* INFINITY unless every vehicle has the same. */
double shared_deadline(const scene *view);

/* The band from one time to another, wide enough to be seen however short it is. */
box time_span(const time_axis *axis, double from, double to, double top, double height);

/* A dashed line for a rule that must not be crossed. */
void draw_limit(cairo_t *cr, sortie_position from, sortie_position to);

/* The parts, a file each. */
double panels_place(scene *view, box area); /* of no height; returns where they end, with their axes */
void panel_draw_name(const scene *view, const panel *part);
box ground_crop(const scene *view, sortie_floor floor);
cairo_status_t ground_draw(const scene *view, const panel *part);
void axes_draw(const scene *view, const panel *part);
void ways_draw(const scene *view, const panel *part);
void links_draw(const scene *view);
void doors_draw(const scene *view);
void routes_draw(const scene *view);
cairo_status_t points_draw(const scene *view);
void flaws_draw(const scene *view);
double key_draw(const scene *view, box area); /* returns the height that it took */
bool has_strip(const scene *view);
void strip_draw(const scene *view, const time_axis *axis, box area);
double charger_lanes_height(const scene *view);
void charger_lanes_draw(const scene *view, const time_axis *axis, double left, double top);
double timeline_height(const scene *view); /* 0 if there is nothing to show */
void timeline_draw(const scene *view, const time_axis *axis, box area);
