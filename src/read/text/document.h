/* YAML, and so JSON, into trees of nodes. */
#pragma once

#include "base/memory.h"
#include "read/text/node.h"
#include "read/text/timer.h"

#include <yaml.h>

enum { DOCUMENT_MOST_DEPTH = 16, DOCUMENT_MOST_NODES = 2000000, DOCUMENT_MOST_ANCHORS = 1000 };

#define DOCUMENT_ENDINGS ".yaml .yml .json"

/* Whether a text looks like YAML or JSON, and whether its first line is a whole JSON object. */
bool is_document(slice text);
bool begins_with_json_line(slice text);

typedef struct {
    const char *name;
    const node *value;
} document_anchor;

/* All zeros is a closed stream. */
typedef struct {
    yaml_parser_t parser;
    bool is_open, is_flag;
    VEC(char) text;
    place origin;
    slice unparsed;
    slice unread; /* the text from line `lines_read`, for finding how far blocks are indented */
    size_t lines_read;
    arena *pool;
    read_timer *timer; /* or NULL */
    int line;          /* of the text, from 1, on which the document in hand begins; 0 before it does */
    int weight;
    VEC(const node *) stack;
    VEC(document_anchor) anchors;
} document_stream;

/* `origin` is where the text begins. Close the stream even if this fails. */
bool document_open(document_stream *stream, slice text, place origin, read_timer *timer, sortie_error *error);
void document_close(document_stream *stream);

/* Sets `root` to the next document that is not empty, or NULL. After an error the stream cannot go on. */
bool document_next(document_stream *stream, arena *pool, const node **root, sortie_error *error);

/* The length of the text before the first document that begins after line `after`, counted from 1; and the lines in it.
 */
size_t document_find_next(slice text, int after, int *lines);

/* The one document of a text; an error if there is none, or more. A place with no line is a flag's. */
bool document_parse(slice text, place origin, read_timer *timer, arena *pool, const node **root, sortie_error *error);
