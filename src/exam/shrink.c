/* Cases are dropped as in delta debugging (Zeller and Hildebrandt, 2002), and then each that is left is edited.
 * Starting a program may cost more than all its work, so the edits of a lone case are tried many to a run. */
#include "exam/shrink.h"

#include "base/numbers.h"
#include "exam/edits.h"

enum { SHAKES = 8 };

/* A run is taken to hang after this share of the timeout, or this many times the quickest run if that is longer. */
static const double HASTY_SHARE = 0.05, HASTY_MARGIN = 4;

static bool copy_cases(sitting *exam, puzzle_vec *copy) {
    int count = exam->cases.count;
    *copy = (puzzle_vec){NEW(puzzle, count), count, count};
    if (copy->at) memcpy(copy->at, exam->cases.at, count * sizeof *copy->at);
    else sitting_out_of_memory(exam);
    return copy->at;
}

static bool try_without(sitting *exam, int first, int count) {
    puzzle_vec rest;
    if (count <= 0 || count >= exam->cases.count || !sitting_goes_on(exam)) return false;
    if (!copy_cases(exam, &rest)) return false;
    rest.count -= count;
    memmove(rest.at + first, rest.at + first + count, (rest.count - first) * sizeof *rest.at);
    bool fails = sitting_try(exam, rest.at, rest.count);
    VEC_FREE(rest);
    return fails;
}

static void drop_cases(sitting *exam) {
    int suspect = exam->failure.suspect;
    for (int count = 1; count <= MIN(2, suspect + 1) && count < exam->cases.count && sitting_goes_on(exam); count++)
        if (sitting_try(exam, exam->cases.at + suspect + 1 - count, count)) break;
    suspect = exam->failure.suspect;
    if (suspect) try_without(exam, suspect + 1, exam->cases.count - suspect - 1);
    for (int count = exam->cases.count; count > 1;) {
        count = (MIN(count, exam->cases.count) + 1) / 2;
        for (int first = 0; first < exam->cases.count;)
            if (!try_without(exam, first, MIN(count, exam->cases.count - first))) first += count;
    }
}

/* Whether one of these fails alone. */
static bool try_together(sitting *exam, const puzzle *edits, int count) {
    if (!count || !sitting_goes_on(exam)) return false;
    if (count == 1) return sitting_try(exam, edits, 1);
    attempt tried = sitting_run(exam, edits, count);
    bool all_pass = tried.verdict == SORTIE_TEST_ACCEPTED;
    int suspect = tried.suspect, half = count / 2;
    attempt_free(&tried);
    return !all_pass && (try_together(exam, edits + suspect, 1) || try_together(exam, edits, half) ||
                         try_together(exam, edits + half, count - half));
}

static bool try_in_place(sitting *exam, int index, const puzzle *edit) {
    puzzle was = exam->cases.at[index];
    exam->cases.at[index] = *edit;
    if (sitting_try(exam, exam->cases.at, exam->cases.count)) return true;
    exam->cases.at[index] = was;
    return false;
}

static bool edit_case(sitting *exam, int index, editor *list) {
    puzzle_vec edits = {0};
    if (!sitting_goes_on(exam)) return false;
    if (!list(&exam->cases.at[index], &exam->random, &edits)) sitting_out_of_memory(exam);
    bool goes_singly = exam->cases.count > 1 || exam->failure.verdict == SORTIE_TEST_TIME_LIMIT, fails = false;
    int most = goes_singly ? 1 : judge_terms_of(exam->tester->judge).most_cases;
    for (int i = 0; i < edits.count && !fails && sitting_goes_on(exam); i += most)
        fails = goes_singly ? try_in_place(exam, index, &edits.at[i])
                            : try_together(exam, edits.at + i, MIN(most, edits.count - i));
    VEC_FREE(edits);
    return fails;
}

static bool shake(sitting *exam) {
    for (int i = 0; i < SHAKES && exam->cases.count == 1 && exam->failure.verdict == SORTIE_TEST_WRONG_ANSWER; i++)
        if (edit_case(exam, 0, list_shaken_cuts)) return true;
    return false;
}

/* What one case leaves in an array may have to lie just so under the next. */
static bool cut_all_cases(sitting *exam) {
    bool fails = false;
    for (int i = 0; i < 2 * LONGEST_PROMISED_SIDE && !fails && exam->cases.count > 1 && sitting_goes_on(exam); i++) {
        puzzle_vec rest;
        if (!copy_cases(exam, &rest)) return false;
        fails = cut_alike(&rest, i % 2, i / 2) && sitting_try(exam, rest.at, rest.count);
        VEC_FREE(rest);
    }
    return fails;
}

static void edit_cases(sitting *exam) {
    for (bool is_simpler = true; is_simpler;) {
        is_simpler = false;
        for (int i = exam->cases.count - 1; i >= 0; i--) {
            while (edit_case(exam, i, list_cuts)) is_simpler = true;
            while (edit_case(exam, i, list_tidyings)) is_simpler = true;
        }
        drop_cases(exam);
        is_simpler = is_simpler || cut_all_cases(exam) || shake(exam);
    }
}

/* Each time-out costs a whole timeout, so the stage is first done with a short one. The result stands only if the
 * program then overruns the real timeout too, as one that hangs does. */
static bool shrink_hastily(sitting *exam, void (*stage)(sitting *)) {
    sitting hasty = *exam;
    double now = wall_clock();
    hasty.timeout = MAX(HASTY_SHARE * exam->timeout, HASTY_MARGIN * exam->quickest);
    hasty.ends = now + (exam->ends - exam->timeout - now) / 2;
    if (exam->failure.verdict != SORTIE_TEST_TIME_LIMIT || hasty.timeout >= exam->timeout) return false;
    hasty.failure = (attempt){SORTIE_TEST_TIME_LIMIT, .suspect = exam->failure.suspect};
    if (!copy_cases(exam, &hasty.cases)) return false;
    stage(&hasty);
    exam->is_stopped = hasty.is_stopped;
    exam->is_broken = hasty.is_broken;
    bool is_done = sitting_goes_on(&hasty);
    bool stands = !exam->is_stopped && (!hasty.failure.input || sitting_try(exam, hasty.cases.at, hasty.cases.count));
    VEC_FREE(hasty.cases);
    attempt_free(&hasty.failure);
    return stands && is_done;
}

void shrink(sitting *exam) {
    if (!shrink_hastily(exam, drop_cases)) drop_cases(exam);
    if (!shrink_hastily(exam, edit_cases)) edit_cases(exam);
}
