/* The points. Marks on one cell are fanned out, and names are given where there is room. */
#include "draw/scene.h"

#include <math.h>
#include <string.h>
#include <strings.h>

enum {
    MOST_ALL_NAMED = 40,
    MOST_NAMES = 80,
    MOST_FANNED = 300,
    MOST_TAGGED = 12,
    MOST_NAME_WIDTH = 160,
    NAME_HEIGHT = 14
};
static const double LEAST_NUMBERED_SIZE = 5, RING_SIZE = 1.6;

typedef struct {
    prize_look look; /* of other points too, which have only its kind */
    sortie_position at;
    const char *name;
    int number;
    reach_class reach;
    bool stands_out; /* large enough to be read, however small the rest */
    double radius;
    const door_key *key; /* of a door, or of a prize that opens one */
    int door;
} pin;

typedef struct {
    const scene *view;
    pin *pins;
    int count;
    box names[MOST_NAMES];
    int name_count;
} board;

/* In a crowd, only every so many stops keep their number. */
static void size_pin(const scene *view, pin *one) {
    int every = view->marker_size >= LEAST_NUMBERED_SIZE ? 1 : (int)round_step(fmax(1, view->team->stop_count / 12.0));
    mark kind = one->look.kind;
    bool is_rare_key = one->key && one->key->prizes <= MOST_TAGGED && view->team->keys.count <= MOST_NAMES;
    one->stands_out = marks_an_end(kind) || (kind == MARK_DOOR ? view->team->keys.count <= MOST_NAMES : is_rare_key) ||
                      one->look.clashes || (kind == MARK_STOP && one->number % every == 0) ||
                      (kind == MARK_CHARGER && sortie_mission_count(view->mission, SORTIE_CHARGER) <= MOST_FANNED);
    one->radius = one->stands_out ? fmax(view->marker_size, every > 1 ? 9 : 7.5) : view->marker_size;
}

/* As is the name "A" or "a2" by the tag "a". */
static bool is_told_by_tag(const char *name, const door_key *key) {
    return strcasecmp((char[]){symbol_in(name), '\0'}, key->tag) == 0;
}

/* A vehicle lends its colour to a start or goal of its own, and its name to one that has none. */
static pin pin_of(const scene *view, const crew_point *listed) {
    static const mark KINDS[] = {[SORTIE_START] = MARK_START,
                                 [SORTIE_CHARGER] = MARK_CHARGER,
                                 [SORTIE_GOAL] = MARK_GOAL,
                                 [SORTIE_REFILL] = MARK_REFILL,
                                 [SORTIE_DOOR] = MARK_DOOR};
    sortie_point point = point_of(listed);
    pin made = {
        {.kind = KINDS[listed->kind]}, on_page(view, point.at), point.name, .reach = reach_of_point(view, listed)};
    if (listed->kind == SORTIE_PRIZE)
        made.look = view->prizes.looks[listed->index], made.number = view->prizes.numbers[listed->index];
    if (listed->kind == SORTIE_REFILL && stops_at(view->routes->plan, SORTIE_REFILL, listed->index))
        made.look.kind = MARK_USED_REFILL;
    made.key = key_of(view->team, listed);
    made.door = listed->index;
    if (made.key && is_told_by_tag(made.name, made.key)) made.name = NULL;
    if (listed->vehicle >= 0) made.look.tint = view->routes[listed->vehicle].tint;
    if (listed->vehicle >= 0 && !made.name) made.name = view->routes[listed->vehicle].name;
    size_pin(view, &made);
    return made;
}

/* Those that come first keep their places. */
static void list_pins(board *all) {
    static const sortie_kind ORDER[] = {SORTIE_START,   SORTIE_DOOR,   SORTIE_GOAL,
                                        SORTIE_CHARGER, SORTIE_REFILL, SORTIE_PRIZE};
    for (const sortie_kind *kind = ORDER; kind < ORDER + COUNT_OF(ORDER); kind++)
        FOR_EACH_POINT (listed, all->view->team)
            if (listed->kind == *kind) all->pins[all->count++] = pin_of(all->view, listed);
}

/* How far it reaches from its middle. */
static double extent(const pin *one) {
    if (one->look.clashes) return 1.9 * one->radius;
    if (one->reach != IN_REACH) return RING_SIZE * one->radius;
    return one->look.kind == MARK_CHARGER || one->look.is_ringed ? 1.3 * one->radius : one->radius;
}

static const pin *covered_by(const pin *pins, const pin *own) {
    for (const pin *other = pins; other < own; other++)
        if (hypot(other->at.x - own->at.x, other->at.y - own->at.y) < 0.85 * (other->radius + own->radius))
            return other;
    return NULL;
}

static void fan_out(board *all) {
    for (pin *one = all->pins; one < all->pins + all->count && one < all->pins + MOST_FANNED; one++) {
        const pin *other = all->count <= MOST_FANNED || one->stands_out ? covered_by(all->pins, one) : NULL;
        if (!other) continue;
        double away = extent(other) + extent(one), angle = atan2(one->at.y - other->at.y, one->at.x - other->at.x);
        for (int turn = 0; turn < 6 && covered_by(all->pins, one); turn++)
            one->at = (sortie_position){other->at.x + away * cos(angle - turn * M_PI / 3),
                                        other->at.y + away * sin(angle - turn * M_PI / 3)};
    }
}

static bool overlap(box one, box other) {
    return one.x < other.x + other.width && other.x < one.x + one.width && one.y < other.y + other.height &&
           other.y < one.y + one.height;
}

/* How much a name would hide there; INFINITY on another name. */
static double cost_of_place(const board *all, box place) {
    box frame = all->view->view;
    double cost = place.y < frame.y || place.y + place.height > frame.y + frame.height ? 2 : 0;
    for (int i = 0; i < all->name_count; i++)
        if (overlap(place, all->names[i])) return INFINITY;
    for (const pin *one = all->pins; one < all->pins + all->count; one++) {
        double radius = one->radius;
        if (overlap(place, (box){one->at.x - radius, one->at.y - radius, 2 * radius, 2 * radius}))
            cost += one->stands_out ? 1 : 0.1;
    }
    return cost;
}

/* Under the mark, or on the side of it where least is in the way; never past the frame's sides. */
static void draw_name(board *all, const pin *own) {
    cairo_t *cr = all->view->cr;
    box frame = all->view->view, best = {0};
    double width = text_width(cr, own->name) + 4, gap = fmax(extent(own), trap_extent(all->view, own->at)) + 2,
           least = INFINITY;
    const sortie_position corners[] = {{-width / 2, gap},
                                       {-width / 2, -gap - NAME_HEIGHT},
                                       {gap, -NAME_HEIGHT / 2.0},
                                       {-gap - width, -NAME_HEIGHT / 2.0}};
    for (int i = 0; i < 4; i++) {
        box place = {fmax(fmin(own->at.x + corners[i].x, frame.x + frame.width - width), frame.x),
                     own->at.y + corners[i].y, width, NAME_HEIGHT};
        double cost = cost_of_place(all, place);
        if (cost < least) least = cost, best = place;
    }
    if (isinf(least)) return;
    all->names[all->name_count++] = best;
    draw_label(cr, best, own->look.kind == MARK_DONE ? FAINT_INK : INK, own->name);
}

/* The order in which names get room. */
typedef enum { NAME_OF_TROUBLE, NAME_OF_PLACE, NAME_OF_SKIPPED, NAME_OF_OTHER, NAME_RANKS } name_rank;

static name_rank rank_of(const pin *one) {
    mark kind = one->look.kind;
    if (one->look.clashes || one->reach != IN_REACH || (kind == MARK_SKIPPED && one->look.is_ringed))
        return NAME_OF_TROUBLE;
    if (kind == MARK_CHARGER || kind == MARK_DOOR || marks_an_end(kind)) return NAME_OF_PLACE;
    return kind == MARK_SKIPPED ? NAME_OF_SKIPPED : NAME_OF_OTHER;
}

/* A start or a goal is often the other too, or a dock, which then gives the name. */
static bool shares_its_name(const board *all, const pin *own) {
    for (const pin *other = own + 1; marks_an_end(own->look.kind) && other < all->pins + all->count; other++)
        if (other->name && strcmp(other->name, own->name) == 0 &&
            hypot(other->at.x - own->at.x, other->at.y - own->at.y) < 2 * (extent(other) + extent(own)))
            return true;
    return false;
}

/* A rank is named whole or not at all. */
static void draw_names(board *all) {
    int counts[NAME_RANKS] = {0};
    const pin *end = all->pins + all->count;
    for (const pin *one = all->pins; one < end; one++) counts[rank_of(one)] += one->name != NULL;
    set_font(all->view->cr, 11, false);
    limit_text(all->view->cr, MOST_NAME_WIDTH);
    for (name_rank rank = 0; rank < NAME_RANKS; rank++) {
        if (all->name_count + counts[rank] > (rank == NAME_OF_OTHER ? MOST_ALL_NAMED : MOST_NAMES)) continue;
        for (const pin *one = all->pins; one < end; one++)
            if (one->name && rank_of(one) == rank && !shares_its_name(all, one)) draw_name(all, one);
    }
}

static void draw_pin(const scene *view, const pin *one) {
    cairo_t *cr = view->cr;
    if (one->look.kind != MARK_DOOR) draw_prize(cr, one->look, one->at, one->radius, one->stands_out ? one->number : 0);
    if (!one->key) return;
    uint32_t colour = key_colour(view->team, one->key);
    if (one->look.kind == MARK_DOOR)
        draw_lock(cr, sortie_mission_door(view->mission, one->door), one->key->tag, colour, one->at, one->radius);
    else draw_key_tag(cr, one->key->tag, colour, one->at, one->radius);
}

/* Chargers come last, so that nothing hides them. */
static void draw_marks(const board *all) {
    static const mark LAYERS[MARKS] = {MARK_DOOR,  MARK_REFILL, MARK_USED_REFILL, MARK_DONE,  MARK_SKIPPED,
                                       MARK_PRIZE, MARK_STOP,   MARK_GOAL,        MARK_START, MARK_CHARGER};
    cairo_t *cr = all->view->cr;
    const pin *end = all->pins + all->count;
    for (int stands_out = 0; stands_out <= 1; stands_out++)
        for (const mark *layer = LAYERS; layer < LAYERS + MARKS; layer++)
            for (const pin *one = all->pins; one < end; one++)
                if (one->look.kind == *layer && one->stands_out == stands_out) draw_pin(all->view, one);
    for (const pin *one = all->pins; one < end; one++)
        draw_reach_ring(cr, one->reach, one->at, RING_SIZE * one->radius);
}

cairo_status_t points_draw(const scene *view) {
    board all = {.view = view, .pins = NEW(pin, view->team->points.count + 1)};
    if (!all.pins) return CAIRO_STATUS_NO_MEMORY;
    list_pins(&all);
    fan_out(&all);
    draw_names(&all);
    draw_marks(&all);
    memory_free(all.pins);
    return CAIRO_STATUS_SUCCESS;
}
