/* Drafts rules from the words that designers commonly use. Each function fails only if memory runs out. */
#pragma once

#include "read/tiled/level.h"

#include <jansson.h>

/* Adds to a count among those of a JSON object, which may be NULL from a failure. */
bool tally_add(json_t *counts, const char *name, int uses);

/* The object of that name within it, which is made if need be. */
json_t *tally_part(json_t *whole, const char *name);

/* Notes so many uses of a thing in `guesses`, an object that starts empty. */
bool guess_note(json_t *guesses, const thing *one, int uses);

/* A rule that matches the thing, by its class, else its name, else its layer; a tile's asks for collision shapes. */
json_t *guess_rule_for(const thing *one);

/* Whether that is the same for both. */
bool guess_is_alike(const thing *a, const thing *b);

/* Appends entries of `tiled`, which leave no object and no tile with collision shapes unmatched. */
bool guess_rules(json_t *guesses, json_t *rules);
