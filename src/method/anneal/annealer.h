/* The routes of a fleet, or of one vehicle, under local search, with the prices at which they trade score against time
 * and battery. */
#pragma once

#include "base/random.h"
#include "method/anneal/chain.h"

/* Of one move. Slots past MOST_TOUCHED are not noted, which only leaves them unpolished. */
enum { MOST_TOUCHED = 256, MOST_SWAPPED = 128, MOST_CHARGERS_ADDED = 24 };

/* Whether a prize may come and go by its worth, must stay on a route, or must stay off. What a key is worth shows only
 * in the whole route, so it comes and goes by chance. */
typedef enum { OPTIONAL, NEEDED, BARRED, KEY } prize_role;

/* What a vehicle's route comes to by the rules, and what that takes off the merit. */
typedef struct {
    ticks length;
    ticks overload; /* every fault, as time: an overdrawn battery, a missed window, a prize out of order */
    double cost;
} tally;

typedef struct {
    double price;         /* of its time, in score, where it just meets its limit */
    ticks limit;          /* its budget; or, where only time matters, the time of the last to finish if that is less */
    ticks unseen_time;    /* beyond the chain's length: charging and waiting */
    tally present, tried; /* before a move, and after */
} vehicle_terms;

/* A route as it stood after the last round, for other annealers to borrow from. */
typedef struct {
    int *sites, count; /* with -1 after each vehicle's */
    int *place_of;     /* by prize; true only if that place has it */
} lent_route;

typedef struct annealer {
    _Alignas(64) chain route; /* annealers of different threads share no cache line */
    rng random;
    uint8_t *roles; /* by prize: a prize_role */
    bool is_under_way;
    bool grows_slowly;                        /* it once took too long to grow a route */
    bool seeks_time;                          /* the prizes are settled, none is optional, and only time matters */
    vehicle_terms *terms;                     /* by vehicle */
    double width;                             /* the time over which a price doubles, or halves */
    double overload_price;                    /* the cost of overload, in time */
    int touched[MOST_TOUCHED], touched_count; /* the slots round which the present move has changed the route */
    int *sites, *positions, *backup;          /* scratch, by slot */
    ticks *turned;                            /* scratch, by slot */

    lent_route lent;
    const struct annealer *lenders;
    int lender_count;

    int64_t work;                 /* not yet spent on a meter */
    int64_t scheduling_allowance; /* work that may yet go on exact schedules */
    tour_route best;
    tour_route trial; /* scratch, for a route that may become the best */
    queue_desk desk;
} annealer;

static inline void annealer_touch(annealer *self, int slot) {
    if (self->touched_count < MOST_TOUCHED) self->touched[self->touched_count++] = slot;
}

/* Hands the work so far to the meter. False when it is time to stop. */
static inline bool annealer_spend(annealer *self, meter *account) {
    int64_t work = self->work;
    self->work = 0;
    self->scheduling_allowance += work;
    return meter_spend(account, work);
}

/* The moves, a file each. */

typedef struct {
    int after; /* -1 if no place was found */
    ticks added;
    double cost;  /* in time, with any overload */
    double loss;  /* the same at the vehicle's price */
    bool is_late; /* it makes the route miss a window, or miss it by more */
} insertion;

/* The cheapest place for a prize beside its nearest neighbours on the route, or at the first `gaps` touched slots. If
 * it has no neighbour on the route and `anywhere` is set, the whole route is tried. */
insertion cheapest_insertion(annealer *self, int prize, int gaps, double overload_price, bool anywhere);

/* Puts in those that are missing, in a random order. False if the meter stops it. */
bool add_needed_prizes(annealer *self, meter *account);

/* Makes a first route: the needed prizes, some far anchors, and then the best bargains. It has no chargers. False if
 * the meter stops it before it has all the needed ones. */
bool grow_route(annealer *self, int anchors, meter *account);

void ruin_and_recreate(annealer *self);

/* Replaces a stretch of the route by a lender's; false if it finds none. */
bool borrow_stretch(annealer *self);

/* Sets `lent`. No annealer may be running. */
void annealer_lend(annealer *self);

/* Has two vehicles swap all that follows a prize and a neighbour of it, if that does not cost much. */
void swap_tails(annealer *self, int prize);

/* With queues: has a vehicle charge at another time. False if it changes nothing. */
bool stagger_charging(annealer *self);

/* Adds chargers to the overloaded trips among the touched slots, and drops those that do not pay. */
void add_chargers(annealer *self);
void drop_chargers(annealer *self);

/* Adds chargers to every overloaded trip of a vehicle. */
void add_chargers_everywhere(annealer *self, int vehicle, meter *account);

/* Shortens the order of the first `count` of `self->sites`, which are a vehicle's prizes. Returns whether it did. */
bool untangle(annealer *self, int vehicle, int count, meter *account);
