/* What a player can still do if he plays well: finish the level, or take a prize. */
#pragma once

#include "audit/catalogue.h"
#include "audit/regions.h"

typedef struct {
    int state;
    int first_exit; /* its untried ones are the rest of `exits` */
} crossroads;

typedef struct {
    int held;
    int64_t stamp; /* of the spread for which that was counted */
} key_count;

typedef struct {
    const audited_level *level;
    meter *account;
    bool *is_sought; /* by region, in a search for prizes; NULL in one for the finish */
    int sought;

    catalogue states;
    VEC(bool) succeeds; /* by state that is not on the trail */
    VEC(crossroads) trail;
    int_vec exits;

    mark_word *marks, *hoped;
    int *found, found_count; /* the regions of the last spread */
    int64_t *stamps, stamp;  /* by region: the last spread that found it */
    key_count *counts;       /* by key */
} prospects;

/* False, with the meter stopped, if memory runs out. Close it either way. */
bool prospects_open(prospects *self, audited_level *level, meter *account);
void prospects_close(prospects *self);

/* For a player who stands there with these marks. Answers are remembered. False, too, if the meter stops. */
bool prospects_can_finish(prospects *self, int place, const mark_word *marks);

/* Finds at least all the regions that such a player can ever visit, and puts their prizes in `hoped`. Until the next
 * question, prospects_may_reach tells which they are. */
void prospects_hope(prospects *self, int place, const mark_word *marks);

static inline bool prospects_may_reach(const prospects *self, int region) {
    return self->stamps[region] == self->stamp;
}

/* Sets `may_take` for each prize of the mission. If the meter stops, it is false only where that is proved. */
void prospects_find_prizes(audited_level *level, bool *may_take, meter *account);
