#include "exam/sitting.h"

#include "base/error.h"
#include "base/numbers.h"

#include <math.h>
#include <stdlib.h>

static const char SPACE[] = " \t\r\n\v\f";

bool sitting_goes_on(const sitting *exam) {
    return !exam->is_stopped && wall_clock() < exam->ends;
}

bool sitting_out_of_memory(sitting *exam) {
    exam->is_stopped = exam->is_broken = true;
    return FAIL_MEMORY(exam->error);
}

/* Whether two texts differ in white space at most. */
static bool have_same_words(const char *a, const char *b) {
    for (;;) {
        a += strspn(a, SPACE);
        b += strspn(b, SPACE);
        size_t length = strcspn(a, SPACE);
        if (length != strcspn(b, SPACE) || memcmp(a, b, length) != 0) return false;
        if (!length) return true;
        a += length;
        b += length;
    }
}

size_t shared_length(const char *a, const char *b) {
    size_t length = 0;
    while (a[length] && a[length] == b[length]) length++;
    return length;
}

int case_at(sortie_format judge, const char *output, size_t offset) {
    int lines = 0;
    for (size_t i = 0; i < offset && output[i + 1]; i++) lines += output[i] == '\n';
    return judge == SORTIE_FORMAT_HDU1044 ? lines / 3 : lines;
}

sortie_reader *open_cases(sortie_format judge, const char *input, sortie_error *error) {
    return sortie_reader_open_text(input, strlen(input), "input", &(sortie_read_options){.format = judge}, error);
}

/* They are those of `sortie judge`. NULL if memory runs out. */
static char *right_answers(sitting *exam, const char *input, int count) {
    char *text = NULL;
    size_t size;
    sortie_options options = sortie_default_options();
    options.detail = SORTIE_DETAIL_TOTALS;
    options.threads = 1;
    options.time_limit = INFINITY;
    sortie_reader *reader = open_cases(exam->tester->judge, input, NULL);
    FILE *out = open_memstream(&text, &size);
    bool is_whole = reader && out;
    for (int number = 1; is_whole && number <= count; number++)
        is_whole = sortie_reader_next(reader, exam->mission, NULL) == SORTIE_READ_MISSION &&
                   sortie_write_judge_answer(out, exam->tester->judge, number,
                                             sortie_solve(exam->solver, exam->mission, &options, NULL));
    sortie_reader_destroy(reader);
    if (out && fclose(out) == 0 && is_whole) return text;
    free(text);
    return NULL;
}

/* A NUL becomes '?', which is in no right answer. */
static char *as_text(const char *bytes, size_t size) {
    char *text = NEW(char, size + 1);
    for (size_t i = 0; text && i < size; i++) text[i] = *(bytes[i] ? &bytes[i] : "?");
    return text;
}

static sortie_test_verdict compare(const attempt *tried) {
    return !strcmp(tried->expected, tried->got)           ? SORTIE_TEST_ACCEPTED
           : have_same_words(tried->expected, tried->got) ? SORTIE_TEST_PRESENTATION_ERROR
                                                          : SORTIE_TEST_WRONG_ANSWER;
}

attempt sitting_run(sitting *exam, const puzzle *cases, int count) {
    attempt tried = {SORTIE_TEST_STOPPED, puzzles_as_text(cases, count)};
    if (tried.input) tried.expected = right_answers(exam, tried.input, count);
    if (!tried.expected) return sitting_out_of_memory(exam), tried;
    sortie_test_run run = {tried.input, exam->timeout, exam->passed, exam->failure.verdict};
    double began = wall_clock();
    exam->is_broken = !exam->tester->run(&run, exam->tester->context, exam->error);
    exam->is_stopped = exam->is_broken || run.ending == SORTIE_TEST_STOPPED;
    if (exam->is_stopped) return tried;
    double seconds = wall_clock() - began;
    exam->quickest = MIN(exam->quickest, seconds);
    tried.got = as_text(run.output, run.output_size);
    tried.remarks = memory_copy_text(run.remarks ? run.remarks : "");
    if (!tried.got || !tried.remarks) return sitting_out_of_memory(exam), tried;
    tried.verdict = run.ending ? run.ending : compare(&tried);
    tried.suspect = case_at(cases->judge, tried.expected, shared_length(tried.expected, tried.got));
    return tried;
}

void attempt_free(attempt *tried) {
    free(tried->input);
    free(tried->expected);
    memory_free(tried->got);
    memory_free(tried->remarks);
    *tried = (attempt){0};
}

bool sitting_try(sitting *exam, const puzzle *cases, int count) {
    attempt tried = sitting_run(exam, cases, count);
    bool fails = exam->failure.verdict ? tried.verdict == exam->failure.verdict : tried.verdict && !exam->is_stopped;
    if (fails && !VEC_RESIZE(exam->cases, count)) fails = sitting_out_of_memory(exam);
    if (fails) {
        memmove(exam->cases.at, cases, count * sizeof *cases);
        SWAP(attempt, exam->failure, tried);
    }
    attempt_free(&tried);
    return fails;
}
