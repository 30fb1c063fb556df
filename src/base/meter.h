/* Limits and cancelling. Every loop that can run long spends work on a meter, and stops when that says so. */
#pragma once

#include <sortie/sortie.h>
#include <stdatomic.h>

/* Puts a score, its bound and a time in the caller's units. */
typedef void progress_describer(const void *context, int64_t score, int64_t score_bound, int64_t time,
                                sortie_progress *out);

/* What the callback is told next, and when. */
typedef struct {
    atomic_bool is_locked; /* guards the rest */
    double due;
    int64_t score, score_bound, time;
    sortie_progress progress;
    const void *context; /* for the describer */
} progress_news;

/* What all the threads of one solve share. */
typedef struct {
    const sortie_options *options;
    double began;
    double ends;                  /* on the meter's clock */
    _Atomic double halts;         /* in real seconds: at the time limit, or when the callback said so */
    const char *refusal;          /* why the work cannot be done at all, or NULL */
    progress_describer *describe; /* NULL unless the callback is being told of routes */
    progress_news news;           /* set only if there is a callback */
} limits;

/* One thread's account. Work is counted in rough nanoseconds. The meter's clock shows seconds: of work under a work
 * limit, so that runs repeat, and else real ones. */
typedef struct {
    limits *shared;
    int64_t work, next_poll;
    double until;            /* when the present slice of work ends */
    double grace;            /* real seconds for which it goes on after the others halt */
    const atomic_bool *quit; /* or NULL: another thread sets this to end the slice early */
    bool hides_routes;       /* from the callback, as they are those of an easier problem */
    bool stopped;
    bool starved; /* it stopped because memory ran out */
} meter;

/* Starts the clock, and makes the first call of the callback. */
void meter_start(meter *account, limits *shared, const sortie_options *options);

bool meter_poll(meter *account);

/* False when it is time to stop. */
static inline bool meter_spend(meter *account, int64_t work) {
    account->work += work;
    return account->work < account->next_poll || meter_poll(account);
}

double meter_clock(const meter *account);

static inline const sortie_options *meter_options(const meter *account) {
    return account->shared->options;
}

/* Seconds until the slice ends; may be infinite. */
double meter_left(const meter *account);

/* A meter for at most `seconds` of the work of `whole`. Hand it back with meter_merge. */
meter meter_slice(const meter *whole, double seconds);
void meter_merge(meter *whole, const meter *slice);

/* The same for a share of the time that `whole` has left. */
meter meter_share(const meter *whole, double share);

/* The same for work without which there would be no plan. Whatever slice it is taken from, it lasts until a quarter of
 * a second after the whole call should have ended. */
meter meter_overtime(const meter *from);

/* A meter that stops only if memory runs out, for finishing a plan that is already found. */
meter meter_unlimited(limits *shared);

/* Ends the slice as a limit would. It is false, so that giving up is one `return`. */
static inline bool meter_give_up(meter *account) {
    account->stopped = true;
    account->next_poll = 0;
    return false;
}

/* Stops the work for lack of memory. It is false, so that a failure is one `return`. */
static inline bool meter_out_of_memory(meter *account) {
    account->starved = true;
    return meter_give_up(account);
}

/* Stops all the work, as the mission cannot be solved. Only one thread may be running. */
static inline bool meter_refuse(meter *account, const char *why) {
    account->shared->refusal = why;
    return meter_give_up(account);
}

/* The routes and bounds that are noted from here on go to the callback; or, with NULL, none does. */
void meter_watch(meter *account, progress_describer *describe, const void *context);

/* What the callback will be told next. Only improvements count. */
void meter_note_route(meter *account, int64_t score, int64_t time);
void meter_note_bound(meter *account, int64_t score_bound);

/* So the next route counts as an improvement. Only one thread may be running. */
void meter_forget_route(meter *account);
