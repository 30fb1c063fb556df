/* Lists of names as people type them: [a, b], "a, b", "a; b", "a|b" and, where each is known, "a b". */
#pragma once

#include "read/draft/draft.h"

#include <jansson.h>

typedef VEC(const char *) word_list;

/* Appends the words of a value, to a list that the caller frees. `known` is NULL, or has as its keys the words that are
 * expected: one of those is never split, and is never taken for "none". */
bool words_read(const node *value, const char *what, const json_t *known, word_list *words, mission_draft *draft);

bool words_have(const word_list *words, const char *word);
