/* One test of one program: running it on cases, judging its output, and keeping the failure. */
#pragma once

#include "base/random.h"
#include "base/wall_clock.h"
#include "exam/puzzle.h"

typedef struct {
    sortie_test_verdict verdict;
    char *input, *expected, *got, *remarks;
    int suspect; /* the case in whose answer the outputs first differ */
} attempt;

typedef struct {
    const sortie_tester *tester;
    sortie_error *error;
    sortie_solver *solver;
    sortie_mission *mission;
    rng random;
    double ends, timeout; /* of the present stage, and of a run in it */
    double quickest;      /* the seconds of any run */
    bool is_stopped;      /* by the runner, or because it is broken */
    bool is_broken;       /* the error says why */
    int64_t passed;
    puzzle_vec cases; /* the smallest that are known to fail */
    attempt failure;  /* on those */
} sitting;

/* Whether another run may begin. */
bool sitting_goes_on(const sitting *exam);

/* False, so that a failure is one `return`. */
bool sitting_out_of_memory(sitting *exam);

/* The verdict is SORTIE_TEST_STOPPED if there is none. Free it with attempt_free. */
attempt sitting_run(sitting *exam, const puzzle *cases, int count);

void attempt_free(attempt *tried);

/* Runs the cases, and keeps them if the program fails as it did before, or for the first time. */
bool sitting_try(sitting *exam, const puzzle *cases, int count);

/* Where two texts first differ. */
size_t shared_length(const char *a, const char *b);

/* The case, from 0, whose answer has that byte of a judge's output. */
int case_at(sortie_format judge, const char *output, size_t offset);

/* A reader of a judge's input. */
sortie_reader *open_cases(sortie_format judge, const char *input, sortie_error *error);
