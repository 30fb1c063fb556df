/* Runs a handler on every mission of a file, spread over threads, and keeps the output in order. */
#pragma once

#include "request.h"

typedef struct {
    const request *asked;
    sortie_format format;
    sortie_mission *mission;
    long long number; /* in the file, from 1 */
    bool is_alone;    /* it is the only one, and has all the threads */
    sortie_options options;
    sortie_solver *solver;
    FILE *out;
    const sortie_inventory *inventory; /* of its map, if it is alone; or NULL */
} batch_item;

/* Returns an exit status. With EXIT_BAD it fills in the error, unless only the stream failed. */
typedef int batch_handler(const batch_item *item, sortie_error *error);

/* Writes the JSON that stands for a mission whose reading was stopped. False if the stream fails. */
typedef bool unread_writer(const batch_item *item);

/* Returns the worst exit status. If `needs_one`, a file of several missions is an error, as is an output file that
 * cannot be written or would replace an input. */
int batch_run(const request *asked, const char *path, batch_handler *handle, bool needs_one);

/* The same, for a command whose JSON is no plan. */
int batch_run_with(const request *asked, const char *path, batch_handler *handle, unread_writer *write_unread,
                   bool needs_one);

/* The same, for a command whose operands are JUDGE [FILE]. */
int batch_run_judge(request asked, batch_handler *handle, bool needs_one);
