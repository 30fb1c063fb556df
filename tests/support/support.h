/* What most tests need. */
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include "base/memory.h"
#include "base/numbers.h"
#include "base/random.h"

#include <cmocka.h>
#include <math.h>
#include <sortie/io.h>
#include <string.h>

#define assert_close(got, wanted) assert_close_at((got), (wanted), __FILE__, __LINE__)
#define assert_contains(text, part) assert_contains_at((text), (part), __FILE__, __LINE__)

/* To one part in a million. */
void assert_close_at(double got, double wanted, const char *file, int line);
void assert_contains_at(const char *text, const char *part, const char *file, int line);

/* How many seeds to try: the usual number, or SORTIE_TEST_PERCENT of it. */
int instances(int usual);

/* The one solver of a test program, on AVX2 if asked and the processor has it. */
sortie_solver *solver_with(bool avx2);

/* Solves, and has the checker replay any routes, and those of a fallback. `options` may be NULL, for no limits. */
const sortie_plan *solve_checked(sortie_solver *solver, const sortie_mission *mission, const sortie_options *options);

/* The figure that an objective seeks after the score, which is the time if it seeks none; and that figure's bound. */
double cost_of(const sortie_plan *plan, sortie_objective objective);
double cost_bound_of(const sortie_plan *plan, sortie_objective objective);

/* Options under which a solve repeats. */
sortie_options limited_to(int64_t work);

/* The first mission of a text, which lasts until the next call; NULL, with last_error() set, if it is bad. */
sortie_mission *read_text(const char *name, const char *text, const sortie_setting *settings, int setting_count);

/* Of a mission file's text, which must be good. */
const sortie_plan *solve_text(const char *text);

/* Requires that a text is refused, with an error line that contains `part`. */
void assert_refused(const char *name, const char *text, const char *part);

/* As lines such as "m.yaml:2:1: ...", from the last read_text. */
const char *last_error(void);
const char *last_warnings(void);

/* Writes a file into a folder of this program's own, which is the working folder and is removed at exit. */
void put_bytes(const char *name, const void *bytes, size_t size);
void put_file(const char *name, const char *text);

/* A stream whose text, once it is closed by captured(), lasts until the next capture. */
FILE *capture(void);
const char *captured(FILE *stream);
