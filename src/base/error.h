/* Filling in the caller's error, which may be NULL. These are false, so that a failure is one `return`. */
#pragma once

#include "base/format.h"

#include <sortie/sortie.h>

void error_set(sortie_error *error, sortie_code code, const char *format, ...) PRINTF_LIKE(3);

#define FAIL(error, ...) (error_set((error), SORTIE_BAD_INPUT, __VA_ARGS__), false)
#define FAIL_MEMORY(error) (error_set((error), SORTIE_NO_MEMORY, "out of memory"), false)

/* Names one rule as the fault of an error that has been set, or two that clash. */
static inline bool error_blame(sortie_error *error, const char *rule, const char *other) {
    if (error) error->rules[0] = rule, error->rules[1] = other;
    return false;
}

#define FAIL_RULE(error, rule, ...) (FAIL((error), __VA_ARGS__) || error_blame((error), (rule), NULL))
#define FAIL_CLASH(error, rule, other)                                                                                 \
    (FAIL((error), "%s and %s do not go together; remove one of them", (rule), (other)) ||                             \
     error_blame((error), (rule), (other)))

/* Whether a public function's argument is there; it fails if not. */
#define GIVEN(pointer, error) ((pointer) || FAIL((error), "the argument `%s` is NULL", #pointer))
