/* Testing a program: look for a failure, name it, and shrink it. */
#include "base/error.h"
#include "exam/diagnosis.h"
#include "exam/inputs.h"
#include "exam/shrink.h"

#include <math.h>

/* Of the time limit, so that a late failure can still be shrunk. */
static const double SEARCH_SHARE = 0.7;

typedef struct {
    sortie_test_result shown; /* first, so that it stands for the whole */
    attempt failure;
} owned_result;

/* Whether the program passed every run. The first is made however short the time. */
static bool passes_all(sitting *exam) {
    puzzle_vec cases = {0};
    int run = 0, runs = judge_terms_of(exam->tester->judge).runs;
    for (; run < runs && (!run || sitting_goes_on(exam)); run++) {
        if (!inputs_for_run(&exam->random, exam->tester->judge, run, &cases)) sitting_out_of_memory(exam);
        if (exam->is_stopped || sitting_try(exam, cases.at, cases.count) || exam->is_stopped) break;
        exam->passed += cases.count;
    }
    VEC_FREE(cases);
    return run == runs;
}

static sortie_test_result examine(sitting *exam) {
    const sortie_tester *tester = exam->tester;
    sortie_test_result result = {tester->judge, .timeout = tester->timeout};
    double began = wall_clock();
    exam->ends = began + SEARCH_SHARE * tester->time_limit;
    result.is_complete = passes_all(exam);
    result.cases = exam->passed;
    if (!exam->failure.verdict) {
        result.verdict = exam->is_stopped ? SORTIE_TEST_STOPPED : SORTIE_TEST_ACCEPTED;
        result.input = result.expected = result.got = result.remarks = "";
        return result;
    }
    result.cases += exam->cases.count;
    exam->ends = began + tester->time_limit;
    diagnosis notes = diagnosis_begin(exam);
    shrink(exam);
    result.is_complete = sitting_goes_on(exam);
    result.mistake = diagnosis_end(&notes, exam);
    result.verdict = exam->failure.verdict;
    result.input = exam->failure.input;
    result.input_cases = exam->cases.count;
    result.expected = exam->failure.expected;
    result.got = exam->failure.got;
    result.remarks = exam->failure.remarks;
    return result;
}

static bool is_valid(const sortie_tester *tester, sortie_error *error) {
    if (!GIVEN(tester, error) || !GIVEN(tester->run, error)) return false;
    if (!sortie_format_is_judge(tester->judge))
        return FAIL(error, "only a program for one of the judges can be tested");
    return (tester->timeout > 0 && tester->time_limit >= 0) ||
           FAIL(error, "the timeout must be above 0, and the time limit no less than 0");
}

sortie_test_result *sortie_test(const sortie_tester *tester, sortie_error *error) {
    if (!is_valid(tester, error)) return NULL;
    sortie_error unwanted;
    sitting exam = {tester,         error ? error : &unwanted,  sortie_solver_create(), sortie_mission_create(),
                    {tester->seed}, .timeout = tester->timeout, .quickest = INFINITY};
    owned_result *result = NEW(owned_result, 1);
    if (result && exam.solver && exam.mission) {
        result->shown = examine(&exam);
        result->failure = exam.failure;
    } else {
        sitting_out_of_memory(&exam);
    }
    VEC_FREE(exam.cases);
    sortie_mission_destroy(exam.mission);
    sortie_solver_destroy(exam.solver);
    if (!exam.is_broken) return (sortie_test_result *)result;
    sortie_test_result_destroy((sortie_test_result *)result);
    return NULL;
}

void sortie_test_result_destroy(sortie_test_result *result) {
    if (result) attempt_free(&((owned_result *)result)->failure);
    memory_free(result);
}
