/* A command line, understood. */
#pragma once

#include <sortie/io.h>

/* In order of precedence over several missions: 2, then 3, then 1. */
enum { EXIT_ROUTE = 0, EXIT_IMPOSSIBLE = 1, EXIT_BAD = 2, EXIT_GAVE_UP = 3 };

typedef enum {
    FLAG_JSON,
    FLAG_NO_PATH,
    FLAG_VERBOSE,
    FLAG_PICTURE,
    FLAG_WAYPOINTS,
    FLAG_VIA,
    FLAG_FROM,
    FLAG_FORMAT,
    FLAG_CASE,
    FLAG_TIME_LIMIT,
    FLAG_WORK_LIMIT,
    FLAG_SEED,
    FLAG_THREADS,
    FLAG_CASES,
    FLAG_SIZE,
    FLAG_MIN_SIZE,
    FLAG_TIMEOUT,
    FLAG_SAVE,
    FLAG_COUNT,
    FLAG_KEYS = FLAG_COUNT /* every key of a mission */
} flag;

#define TAKES(name) (1U << FLAG_##name)

typedef struct request request;

typedef struct {
    const char *name, *operands, *summary, *details;
    int least_operands, most_operands;
    unsigned flags;
    int (*run)(const request *asked);
} command;

struct request {
    const char *const *operands; /* NULL after the last */
    const char *map;             /* the one in hand, of those that follow a file of rules */
    sortie_map_set *maps;        /* all of those, if there are several */
    bool has_more_maps;          /* besides that one */
    bool json, no_path, via, verbose, wants_help;
    bool catches_interrupts; /* the command's handler does */
    const char *picture, *waypoints;
    const char *from;    /* an earlier plan */
    const char *save;    /* for a failing input */
    double timeout;      /* of one run of a program under test */
    long long only_case; /* from 1; 0 for all */
    sortie_read_options reading;
    sortie_options solving;
    sortie_generator generating;
};

/* `settings` and `operands` are zeros, with room for all the arguments. On a fault, says so and returns false. */
bool request_parse(const command *verb, int count, char **arguments, sortie_setting *settings, const char **operands,
                   request *asked);

void request_print_help(const command *verb);

/* The format of a judge named on the command line. */
bool request_judge(const char *name, sortie_format *format);
