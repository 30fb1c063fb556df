#include "commands.h"
#include "report.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>

static const command *const COMMANDS[] = {&SOLVE, &CHECK,   &AUDIT,   &INSPECT,  &TABLE, &TEST,
                                          &JUDGE, &EXPLAIN, &EXTRACT, &GENERATE, NULL};

static void print_overview(FILE *out) {
    fputs("Sortie plans the best route across a grid map, with a battery, chargers, prizes and a deadline.\n\n"
          "Usage: sortie COMMAND [OPTION]...\n\n",
          out);
    for (const command *const *verb = COMMANDS; *verb; verb++)
        fprintf(out, "  %-9s %-15s %s\n", (*verb)->name, (*verb)->operands, (*verb)->summary);
    fputs("\nsortie COMMAND --help tells more; sortie --version gives the version.\n"
          "Exit status: 0 a route, 1 proved impossible, 2 bad input or usage, 3 gave up.\n",
          out);
}

static int run(const command *verb, int count, char **arguments) {
    request asked;
    sortie_setting *settings = calloc(count, sizeof *settings);
    const char **operands = calloc(count + 1, sizeof *operands);
    bool has_room = settings && operands;
    bool is_understood =
        has_room ? request_parse(verb, count, arguments, settings, operands, &asked) : complain("out of memory");
    int status = is_understood ? EXIT_ROUTE : EXIT_BAD;
    if (has_room && is_understood) {
        if (asked.wants_help) request_print_help(verb);
        else status = verb->run(&asked);
    }
    free(settings);
    free(operands);
    return status;
}

static int dispatch(int count, char **arguments) {
    if (count < 2) {
        print_overview(stderr);
        return EXIT_BAD;
    }
    bool wants_help = !strcmp(arguments[1], "--help") || !strcmp(arguments[1], "-h") || !strcmp(arguments[1], "help");
    const char *name = arguments[wants_help && count > 2 ? 2 : 1];
    for (const command *const *verb = COMMANDS; *verb; verb++) {
        if (strcmp(name, (*verb)->name) != 0) continue;
        if (!wants_help) return run(*verb, count - 1, arguments + 1);
        request_print_help(*verb);
        return EXIT_ROUTE;
    }
    if (wants_help) print_overview(stdout);
    else if (!strcmp(name, "--version")) printf("sortie %s\n", sortie_version());
    else if (!complain("there is no command '%s'; see sortie --help", name)) return EXIT_BAD;
    return EXIT_ROUTE;
}

int main(int count, char **arguments) {
    signal(SIGXFSZ, SIG_IGN); /* a write then fails, and its temporary file can be removed */
    int status = dispatch(count, arguments);
    bool is_flushed = fflush(stdout) == 0;
    if (is_flushed && !ferror(stdout)) return status;
    complain("cannot write the output%s%s", is_flushed ? "" : ": ", is_flushed ? "" : strerror(errno));
    return EXIT_BAD;
}
