/* Where a job has few prizes in reach, a set of them is a word, with a bit for each by its place in the reach. */
#pragma once

#include "method/method.h"

#include <assert.h>

enum { MOST_IN_A_SET = 31 };

typedef struct {
    uint32_t all, required;
    uint32_t followers;              /* the prizes that must come after some other, */
    uint32_t earlier[MOST_IN_A_SET]; /* and for each, those others */
} prize_sets;

static inline prize_sets sets_of(const tour_job *job) {
    const tour_problem *problem = job->problem;
    const int *prizes = job->reach.prizes, count = job->reach.count;
    assert(count <= MOST_IN_A_SET);
    prize_sets sets = {(1U << count) - 1};
    for (int i = 0; i < count; i++) {
        sets.required |= (uint32_t)problem->required[prizes[i]] << i;
        if (!tour_has(problem, TRAIT_ORDER)) continue;
        FOR_EACH_KIN (earlier, problem, prizes[i], INWARD)
            for (int k = 0; k < count; k++) sets.earlier[i] |= (uint32_t)(prizes[k] == *earlier) << k;
        sets.followers |= (uint32_t)(sets.earlier[i] != 0) << i;
    }
    return sets;
}

static inline int64_t set_value(const tour_job *job, uint32_t set) {
    int64_t value = 0;
    for (; set; set &= set - 1) value += job->problem->value[job->reach.prizes[__builtin_ctz(set)]];
    return value;
}
