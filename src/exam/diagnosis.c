#include "exam/diagnosis.h"

#include "base/numbers.h"
#include "exam/inputs.h"

#include <stdlib.h>

enum { LEAST_WRONG_ANSWERS = 6, LEAST_CASES = 60, MOST_RUNS = 10, UNREADABLE = -2 };

/* Reads the next answer, whatever white space is round it. */
static int read_answer(sortie_format judge, const char **output) {
    const char *text = *output;
    char *end;
    if (judge == SORTIE_FORMAT_HDU1044) {
        text += strcspn(text, ":");
        text += strspn(text, ": \r\n");
        if (!strncmp(text, "Impossible", strlen("Impossible"))) return *output = text, -1;
        if (strncmp(text, "The best score is", strlen("The best score is")) != 0) return UNREADABLE;
        text += strlen("The best score is");
    }
    long long answer = strtoll(text, &end, 10);
    *output = end;
    return end > text && answer >= -1 && answer <= INT32_MAX ? (int)answer : UNREADABLE;
}

static void weigh(diagnosis *notes, const puzzle_vec *cases, const attempt *tried) {
    if (tried->verdict > SORTIE_TEST_PRESENTATION_ERROR) {
        *notes = (diagnosis){0};
        return;
    }
    const char *output = tried->got;
    for (const puzzle *map = cases->at; map < cases->at + cases->count; map++) {
        int answer = read_answer(map->judge, &output);
        notes->wrong_answers += answer != mistaken_answer(map, NO_MISTAKE, 0);
        for (mistake fault = 0; fault < MISTAKE_COUNT; fault++)
            for (int order = 0; notes->orders[fault] >> order; order++)
                if (notes->orders[fault] >> order & 1 && mistaken_answer(map, fault, order) != answer)
                    notes->orders[fault] &= ~(1U << order);
    }
}

/* Returns how many there are. */
static int list_fitting(const diagnosis *notes, mistake *fitting) {
    int count = 0;
    for (mistake fault = 0; fault < MISTAKE_COUNT; fault++)
        if (notes->orders[fault]) fitting[count++] = fault;
    return count;
}

diagnosis diagnosis_begin(sitting *exam) {
    diagnosis notes = {0};
    sortie_format judge = exam->tester->judge;
    if (exam->failure.verdict != SORTIE_TEST_WRONG_ANSWER) return notes;
    for (mistake fault = 0; fault < MISTAKE_COUNT; fault++)
        if (mistake_applies(fault, judge))
            notes.orders[fault] = judge == SORTIE_FORMAT_HDU1044 ? 1 : (1U << DIRECTION_ORDERS) - 1;
    weigh(&notes, &exam->cases, &exam->failure);
    puzzle_vec cases = {0};
    if (!VEC_RESIZE(cases, judge_terms_of(judge).most_cases)) sitting_out_of_memory(exam);
    for (int run = 0; run < MOST_RUNS && sitting_goes_on(exam); run++) {
        mistake fitting[MISTAKE_COUNT];
        int count = list_fitting(&notes, fitting);
        bool is_clear = count == 1 && notes.wrong_answers >= LEAST_WRONG_ANSWERS && run * cases.count >= LEAST_CASES;
        if (!count || is_clear) break;
        for (int i = 0; i < cases.count; i++)
            cases.at[i] =
                telling_case(&exam->random, judge, i % 3 ? fitting[i / 3 % count] : some_mistake(&exam->random, judge));
        attempt tried = sitting_run(exam, cases.at, cases.count);
        weigh(&notes, &cases, &tried);
        attempt_free(&tried);
    }
    VEC_FREE(cases);
    return notes;
}

/* These are plain to see in one output. */
static const char *name_layout(const attempt *failure) {
    size_t at = shared_length(failure->expected, failure->got);
    const char *right = failure->expected + at, *yours = failure->got + at;
    if (!*right && !strcmp(yours, "\n")) return "You print an empty line after the last case; there is none.";
    if (!*yours && !strcmp(right, "\n")) return "Your last line has no newline at its end.";
    if (*right == '\n' && *yours == 'C' && at && right[-1] == '\n') return "You print no empty line between cases.";
    return NULL;
}

const char *diagnosis_end(diagnosis *notes, const sitting *exam) {
    if (exam->failure.verdict == SORTIE_TEST_PRESENTATION_ERROR) return name_layout(&exam->failure);
    mistake fitting[MISTAKE_COUNT];
    bool is_enough = notes->wrong_answers >= LEAST_WRONG_ANSWERS;
    weigh(notes, &exam->cases, &exam->failure);
    return is_enough && list_fitting(notes, fitting) == 1 ? mistake_words(fitting[0]) : NULL;
}
