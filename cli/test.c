#include "child.h"
#include "commands.h"
#include "interrupt.h"
#include "report.h"
#include "terminal.h"
#include "whole_file.h"

#include <limits.h>
#include <stdlib.h>
#include <unistd.h>

typedef struct {
    child program;
    bool shows_progress;
    int runs;
} examinee;

static bool run_once(sortie_test_run *run, void *context, sortie_error *error) {
    examinee *pupil = context;
    if (pupil->shows_progress)
        fprintf(stderr, "\rrun %d  %lld cases right%s\33[K", ++pupil->runs, (long long)run->cases_passed,
                run->found ? "  shrinking a failure" : "");
    return child_run(&pupil->program, run, error);
}

static bool write_input(FILE *out, const void *input, sortie_error *error) {
    (void)error;
    return fputs(input, out) != EOF;
}

static int tell(const request *asked, const sortie_test_result *result) {
    sortie_text_style style = terminal_style(result->judge);
    sortie_error error;
    bool is_told =
        asked->json ? sortie_write_test_json(stdout, result) : sortie_write_test_text(stdout, result, &style);
    if (!is_told && !ferror(stdout)) complain("out of memory");
    if (asked->save && result->input_cases && !write_whole_file(asked->save, write_input, result->input, &error))
        return report_error(&error);
    if (!is_told) return EXIT_BAD;
    return result->input_cases ? EXIT_IMPOSSIBLE : result->verdict == SORTIE_TEST_STOPPED ? EXIT_GAVE_UP : EXIT_ROUTE;
}

static bool may_save(const request *asked) {
    for (const char *const *word = asked->operands + 1; *word; word++)
        if (is_file(*word) && is_one_file(asked->save, *word))
            return complain("--save would overwrite %s, which is part of the command", *word);
    return check_writable(asked->save);
}

static int run(const request *asked) {
    sortie_tester tester = {.seed = asked->generating.seed,
                            .timeout = asked->timeout,
                            .time_limit = asked->solving.time_limit,
                            .run = run_once};
    if (!request_judge(asked->operands[0], &tester.judge) || (asked->save && !may_save(asked))) return EXIT_BAD;
    examinee *pupil = tester.context = calloc(1, sizeof *pupil);
    if (!pupil) return complain("out of memory"), EXIT_BAD;
    pupil->program.arguments = asked->operands + 1;
    pupil->shows_progress = is_terminal(STDERR_FILENO);
    catch_interrupts();
    sortie_error error;
    sortie_test_result *result = sortie_test(&tester, &error);
    if (pupil->shows_progress) fputs("\r\33[K", stderr);
    free(pupil);
    int status = result ? tell(asked, result) : report_error(&error);
    sortie_test_result_destroy(result);
    return status;
}

const command TEST = {"test",
                      "JUDGE -- CMD...",
                      "Find a small input on which your program is wrong",
                      "JUDGE is hdu1072, hdu1044 or hdu1180. The command is run with no shell, as in\n"
                      "  sortie test hdu1044 -- python3 mine.py\n"
                      "Exit status: 0 accepted, 1 a failure, 2 it cannot be run, 3 interrupted.",
                      2,
                      INT_MAX,
                      TAKES(JSON) | TAKES(SEED) | TAKES(TIME_LIMIT) | TAKES(TIMEOUT) | TAKES(SAVE),
                      run};
