/* The usual slips of the hand in YAML and JSON. libyaml stops where it can go no further, which is often lines later.
 */
#pragma once

#include "read/text/text.h"

typedef struct {
    const char *at; /* where the broken thing begins; NULL if no slip was found */
    char advice[200];
} text_slip;

/* The first in a text that libyaml refused at `fault`. It looks no further than the end of that line. */
text_slip slips_find(slice text, const char *fault);
