/* Pieces of text, and the words and numbers that people type. */
#pragma once

#include "base/arena.h"
#include "base/format.h"
#include "base/memory.h"

typedef struct {
    const char *at;
    size_t length;
} slice;

/* For "%.*s", cut short so that a message stays readable. */
#define QUOTED(text) (int)((text).length <= 60 ? (text).length : whole_characters((text).at, 60)), (text).at

static inline bool is_blank(char c) {
    return (unsigned char)c <= ' ';
}

static inline bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

static inline bool is_letter(char c) {
    return (c | 0x20) >= 'a' && (c | 0x20) <= 'z';
}

slice slice_of(const char *text);
slice slice_after(slice text, size_t skipped);
slice slice_trim_end(slice text);
slice slice_trim(slice text);

bool begins_with(slice text, const char *beginning);

/* These ignore the case of letters. */
bool slice_is(slice text, const char *word);
bool slice_ends_with(slice text, const char *ending);
int word_index(slice word, const char *words, char separator); /* -1 if it is none of them */
bool is_among(slice word, const char *words);                  /* which spaces separate */

/* Whether the path has one of the endings, which spaces separate. */
bool has_ending(const char *path, const char *endings);

/* Takes the next line off `rest`, whether it ends in LF, CRLF or CR. False if nothing is left. */
bool take_line(slice *rest, slice *line);

/* Takes the next run of characters that are not blank; it is empty if there is none. */
slice take_word(slice *rest);

/* The same for the next trimmed piece between any of the marks. */
slice take_piece(slice *rest, const char *marks);

/* The same for the next run of letters in "red_key", "Red key" or "RedKey". */
slice take_name_part(slice *rest);

/* Takes a decimal number off the front, after any blanks. Infinity, NaN and hexadecimal are not numbers here. */
bool take_number(slice *rest, double *number);

/* Whether the text, blanks aside, is just a number; or a whole one that fits an int. */
bool parse_number(slice text, double *number);
bool parse_int(slice text, int *number);

/* The value of a `key: value` among the first lines of a text, in any letter case; `at` is NULL if there is none. A
 * NULL key stands for any of three letters or more. */
slice find_early_key(slice text, const char *key);

/* Whether at most `edits` insertions, deletions, changes or swaps turn one into the other, letter case aside. */
bool is_within_edits(const char *a, const char *b, int edits);

/* Whether `typed` looks like a slip for `word`. */
bool is_near_miss(const char *typed, const char *word);

bool is_utf8(slice text);

/* Copies with a terminator; NULL if memory runs out. */
char *arena_copy(arena *pool, slice text);
char *arena_format(arena *pool, const char *format, ...) PRINTF_LIKE(2);

typedef VEC(char) byte_vec;

/* False if memory runs out. */
bool byte_vec_append(byte_vec *bytes, const void *more, size_t size);
