/* Solving by chosen methods alone, and judging what they say against a known answer. */
#pragma once

#include "solve/solver.h"
#include "support/brute.h"
#include "support/support.h"

/* The exact search, with those that a mission with no prize needs. */
extern const method *const SUBSETS[];

/* Only the plan's figures last. The seed chooses the kernels and the threads. */
sortie_plan solve_by(const method *const *methods, const sortie_mission *mission, int seed, int64_t work);

/* Of the first problem of the last solve_by; none if that needed no method. */
unsigned last_traits(void);

brute_answer answer_by_subsets(const sortie_mission *mission, int seed);

bool is_proved(const sortie_plan *plan);
bool is_best(const sortie_plan *plan, brute_answer best);

/* Wherever it stopped, nothing that it says is untrue. */
void check_sound(const sortie_plan *plan, brute_answer best, int seed);

/* Nothing that it says rules out a plan that is known to be legal, but may not be the best. */
void check_against_known(const sortie_plan *plan, brute_answer known, int seed);

/* Checks solves of more and more work. Returns whether one was proved before that passed `most_work`. */
bool proves_within(const method *const *methods, const sortie_mission *mission, brute_answer best, int seed,
                   int64_t most_work);

void check_proves(const method *const *methods, const sortie_mission *mission, brute_answer best, int seed);
