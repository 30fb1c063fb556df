/* The times and the charge of a fleet whose courses are given, as a linear program (Froger, Jabali, Mendoza and
 * Laporte, 2022). A vehicle may leave a charger and dock again any number of times, so what is timed is a *spell*: all
 * its stays there in a row, with the breaks between them. A spell pays for one docking, and charges as if its breaks
 * came first, which is never worse. If no other vehicle needs the breaks, it can be one long stay. */
#pragma once

#include "method/turns/courses.h"
#include "method/turns/simplex.h"

enum { MOST_TURN_VEHICLES = 4, MOST_SPELLS = 20, MOST_DEMANDS = 48 };
enum { ANY_PIECE = -1, NO_GAIN = -2, LAST_PART = -1 };

typedef struct {
    int8_t piece; /* of the curve, on which it begins; that after the last is the part which takes no time */
    int16_t next; /* the spell that has been split off to follow it */
} spell_choice;

/* When a spell begins is 2 * its index, and when it ends the next number. */
typedef int8_t spell_event;

/* Between two events there must be room for so long, and for a share of the time for which some spells hold a slot. */
typedef struct {
    spell_event from, to;
    int8_t slots;
    uint32_t spells;
    ticks least;
} demand;

/* What has been settled by branching. The first spells are the courses' visits to chargers, in order. */
typedef struct {
    const course *courses[MOST_TURN_VEHICLES];
    spell_choice spells[MOST_SPELLS];
    demand demands[MOST_DEMANDS];
    int spell_count, demand_count;
} turn_choices;

typedef struct {
    const tour_problem *alone;
    const tour_charger *charger;
    int node, visit;
    ticks dock_time;
    ticks forced;              /* for so long it must charge at once, to reach its reserve before it may wait */
    int column;                /* the first of its own */
    linear_form begins, drain; /* on docking */
} timed_spell;

typedef struct {
    const tour_problem *problem;
    double scale; /* ticks in a unit of the program */
    simplex program;
    timed_spell spells[MOST_SPELLS];
    visit visits[MOST_TURN_VEHICLES * MOST_COURSE_NODES + MOST_SPELLS];
    int visit_count;
} turn_timing;

/* Finds the least time that counts, if that is at most `most_cost`; or, where it is travel that counts, any. */
simplex_outcome timing_solve(turn_timing *self, const turn_choices *choices, ticks most_cost);

/* What a spell comes to in the solution, in ticks. */
typedef struct {
    double begins, ends, held;
    double drain;    /* on docking */
    double overdraw; /* by which it charges faster or further than its curve allows */
} spell_figures;

spell_figures timing_read(const turn_timing *self, int index);

/* How many pieces a spell may begin on. */
static inline int timing_pieces(const tour_charger *charger) {
    return charger->pieces + (charger->at_once < NEVER);
}
