/* Running someone's program, with no shell, so that nothing of it is left afterwards. */
#pragma once

#include <sortie/io.h>

enum { OUTPUT_LIMIT = 1 << 20, REMARKS_SIZE = 2048 };

typedef struct {
    const char *const *arguments; /* NULL after the last */
    char output[OUTPUT_LIMIT + 1];
    char remarks[REMARKS_SIZE + 80]; /* its standard error, cut short in the middle, and how it ended */
} child;

/* As a sortie_test_runner. Ctrl-C ends the run, if interrupts are caught. */
bool child_run(child *program, sortie_test_run *run, sortie_error *error);
