/* A file of Tiled's as a tree with the tags and attributes of TMX, whether it is written in XML or in JSON. */
#pragma once

#include "base/memory.h"
#include "read/text/place.h"
#include "read/text/text.h"
#include "read/text/timer.h"

enum { ELEMENT_MOST_DEPTH = 64, ELEMENT_MOST_COUNT = 2000000 };

typedef struct element {
    const char *tag;
    const char *attributes; /* names and values in turn, each with its terminator, up to an empty name */
    const char *text;       /* tiles that are listed, as elements or as an array, are CSV here */
    place where;            /* JSON has no lines */
    struct element *parent, *first, *last, *next;
} element;

/* NOLINTNEXTLINE(bugprone-macro-parentheses): `child` is declared here */
#define FOR_EACH_CHILD(child, of) for (const element *child = (of) ? (of)->first : NULL; child; (child) = (child)->next)

bool element_is(const element *one, const char *tag);

int element_count(const element *of, const char *tag);

/* These are NULL if there is none, or if `of` is NULL. */
const element *element_child(const element *of, const char *tag);
const char *element_attribute(const element *of, const char *name);

/* Grows trees from the top down. A failure is sticky, and makes the calls that follow do nothing. */
typedef struct {
    arena *pool;
    read_timer *timer;
    sortie_error *error;
    place where;
    element *root, *open;
    int depth, count; /* the count runs on over several trees */
    byte_vec attributes, text;
    bool failed;
} tree_builder;

/* Gives an attribute to the element that is opened next. */
void tree_attribute(tree_builder *tree, const char *name, const char *value);
void tree_open(tree_builder *tree, const char *tag);

/* Only an element with no children keeps its text. */
void tree_text(tree_builder *tree, slice text);
void tree_close(tree_builder *tree);

/* Pays for parsing so many bytes. False after any failure, which the end of the time is too. */
bool tree_spend(tree_builder *tree, size_t bytes);

void tree_refuse(tree_builder *tree, const char *format, ...) PRINTF_LIKE(2);
void tree_lacks_memory(tree_builder *tree);

void tree_from_xml(tree_builder *tree, slice text);

/* `tag` is the root's, unless the file gives its own type. */
void tree_from_json(tree_builder *tree, slice text, const char *tag);

/* Reads XML of any kind. NULL if it fails. */
const element *tree_read_xml(tree_builder *tree, slice text, const char *file);

/* Reads either syntax, and fails unless the root has that tag. */
const element *tree_read(tree_builder *tree, slice text, const char *file, const char *tag);
