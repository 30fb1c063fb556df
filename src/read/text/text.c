#include "read/text/text.h"

#include "base/numbers.h"

#include <jansson.h>
#include <limits.h>
#include <math.h>
#include <string.h>

slice slice_of(const char *text) {
    return (slice){text, strlen(text)};
}

slice slice_after(slice text, size_t skipped) {
    return (slice){text.at + skipped, text.length - skipped};
}

slice slice_trim_end(slice text) {
    while (text.length && is_blank(text.at[text.length - 1])) text.length--;
    return text;
}

static slice trim_start(slice text) {
    while (text.length && is_blank(text.at[0])) text = slice_after(text, 1);
    return text;
}

slice slice_trim(slice text) {
    return slice_trim_end(trim_start(text));
}

static int lower(char c) {
    return is_letter(c) ? c | 0x20 : c;
}

static bool are_same_letters(const char *a, const char *b, size_t length) {
    for (size_t i = 0; i < length; i++)
        if (lower(a[i]) != lower(b[i])) return false;
    return true;
}

bool begins_with(slice text, const char *beginning) {
    return text.length >= strlen(beginning) && !memcmp(text.at, beginning, strlen(beginning));
}

bool slice_is(slice text, const char *word) {
    return text.length == strlen(word) && are_same_letters(text.at, word, text.length);
}

int word_index(slice word, const char *words, char separator) {
    for (int index = 0; *words; index++) {
        size_t length = 0;
        while (words[length] && words[length] != separator) length++;
        if (length == word.length && are_same_letters(words, word.at, length)) return index;
        words += length + (words[length] != '\0');
    }
    return -1;
}

bool is_among(slice word, const char *words) {
    return word_index(word, words, ' ') >= 0;
}

bool slice_ends_with(slice text, const char *ending) {
    size_t length = strlen(ending);
    return text.length >= length && slice_is(slice_after(text, text.length - length), ending);
}

bool take_line(slice *rest, slice *line) {
    enum { STRETCH = 4096 }; /* so that a file without one of the two ends is not searched through for every line */
    if (!rest->length) return false;
    const char *end = NULL;
    for (size_t from = 0; !end && from < rest->length; from += STRETCH) {
        size_t length = MIN(STRETCH, rest->length - from);
        const char *feed = memchr(rest->at + from, '\n', length);
        end = memchr(rest->at + from, '\r', feed ? (size_t)(feed - rest->at) - from : length);
        if (!end) end = feed;
    }
    *line = (slice){rest->at, end ? (size_t)(end - rest->at) : rest->length};
    bool is_pair = end && *end == '\r' && line->length + 1 < rest->length && end[1] == '\n';
    *rest = slice_after(*rest, line->length + (end != NULL) + is_pair);
    return true;
}

slice take_word(slice *rest) {
    slice word = {trim_start(*rest).at, 0};
    *rest = trim_start(*rest);
    while (word.length < rest->length && !is_blank(word.at[word.length])) word.length++;
    *rest = slice_after(*rest, word.length);
    return word;
}

slice take_piece(slice *rest, const char *marks) {
    slice piece = {0};
    while (rest->length && !piece.length) {
        size_t length = 0;
        while (length < rest->length && !strchr(marks, rest->at[length])) length++;
        piece = slice_trim((slice){rest->at, length});
        *rest = slice_after(*rest, length + (length < rest->length));
    }
    return piece;
}

static bool is_small(char c) {
    return c >= 'a' && c <= 'z';
}

slice take_name_part(slice *rest) {
    while (rest->length && !is_letter(*rest->at)) *rest = slice_after(*rest, 1);
    slice part = {rest->at, rest->length > 0};
    while (part.length < rest->length && is_letter(part.at[part.length]) &&
           (is_small(part.at[part.length]) || !is_small(part.at[part.length - 1])))
        part.length++;
    *rest = slice_after(*rest, part.length);
    return part;
}

bool has_ending(const char *path, const char *endings) {
    const char *dot = strrchr(path, '.');
    return dot && is_among(slice_of(dot), endings);
}

/* The length of the number at the front, if it has only digits, at most 15, and a point; or else 0. Such digits and
 * their power of ten are both exact, so one division rounds as strtod does (Clinger, 1990). */
static size_t scan_short_number(slice text, double *number) {
    enum { MOST_DIGITS = 15 };
    uint64_t whole = 0, power = 1;
    size_t length = 0, digits = 0;
    for (bool has_point = false; length < text.length; length++) {
        char next = text.at[length];
        if (next == '.' && !has_point) {
            has_point = true;
            continue;
        }
        if (next == 'e' || next == 'E' || digits > MOST_DIGITS) return 0;
        if (!is_digit(next)) break;
        whole = 10 * whole + (uint64_t)(next - '0');
        power *= has_point ? 10 : 1;
        digits++;
    }
    *number = (double)whole / (double)power;
    return digits && digits <= MOST_DIGITS ? length : 0;
}

bool take_number(slice *rest, double *number) {
    slice text = trim_start(*rest);
    size_t length = scan_short_number(text, number);
    if (length) {
        *rest = slice_after(text, length);
        return true;
    }
    char digits[64];
    for (; length < text.length && (is_digit(text.at[length]) || strchr("+-.eE", text.at[length])); length++) {
        if (length == sizeof digits - 1) return false;
        digits[length] = text.at[length];
    }
    digits[length] = '\0';
    const char *end;
    *number = scan_double(digits, &end) + 0.0;
    if (end == digits || !isfinite(*number)) return false;
    *rest = slice_after(text, end - digits);
    return true;
}

bool parse_number(slice text, double *number) {
    return take_number(&text, number) && !trim_start(text).length;
}

bool parse_int(slice text, int *number) {
    double parsed;
    if (!parse_number(text, &parsed) || parsed != floor(parsed) || fabs(parsed) > INT_MAX) return false;
    *number = (int)parsed;
    return true;
}

/* The word of three letters or more before a colon at the start of a line; empty if there is none. */
static slice key_of(slice line) {
    slice word = {line.at, 0};
    while (word.length < line.length && (is_letter(line.at[word.length]) || line.at[word.length] == '_')) word.length++;
    slice rest = slice_trim(slice_after(line, word.length));
    return word.length >= 3 && rest.length && rest.at[0] == ':' &&
                   (rest.length == 1 || is_blank(rest.at[1]) || is_digit(rest.at[1]))
               ? word
               : (slice){line.at, 0};
}

slice find_early_key(slice text, const char *key) {
    enum { LINES_TO_SEE = 100 };
    slice rest = slice_trim(text), line;
    for (int i = 0; i < LINES_TO_SEE && take_line(&rest, &line); i++) {
        slice found = key_of(line = slice_trim(line));
        if (key ? slice_is(found, key) : found.length > 0)
            return slice_trim(slice_after(trim_start(slice_after(line, found.length)), 1));
    }
    return (slice){0};
}

bool is_within_edits(const char *a, const char *b, int edits) {
    while (*a && lower(*a) == lower(*b)) a++, b++;
    if (!*a || !*b) return strlen(a) + strlen(b) <= (size_t)edits;
    if (edits-- == 0) return false;
    return is_within_edits(a + 1, b, edits) || is_within_edits(a, b + 1, edits) ||
           is_within_edits(a + 1, b + 1, edits) ||
           (a[0] == b[1] && a[1] == b[0] && is_within_edits(a + 2, b + 2, edits));
}

bool is_near_miss(const char *typed, const char *word) {
    size_t length = strlen(word);
    return is_within_edits(typed, word, length > 5 ? 2 : length > 2 ? 1 : 0);
}

bool is_utf8(slice text) {
    while (text.length && (unsigned char)text.at[0] < 0x80) text = slice_after(text, 1);
    if (!text.length) return true;
    json_t *string = json_stringn(text.at, text.length);
    json_decref(string);
    return string != NULL;
}

char *arena_copy(arena *pool, slice text) {
    char *copy = TAKE(pool, char, text.length + 1);
    if (!copy) return NULL;
    if (text.length) memcpy(copy, text.at, text.length);
    copy[text.length] = '\0';
    return copy;
}

char *arena_format(arena *pool, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    size_t size = (size_t)format_list(NULL, 0, format, arguments) + 1;
    va_end(arguments);
    char *text = TAKE(pool, char, size);
    va_start(arguments, format);
    if (text) format_list(text, size, format, arguments);
    va_end(arguments);
    return text;
}

bool byte_vec_append(byte_vec *bytes, const void *more, size_t size) {
    if (!VEC_RESERVE(*bytes, (size_t)bytes->count + size)) return false;
    if (size) memcpy(bytes->at + bytes->count, more, size);
    bytes->count += (int)size;
    return true;
}
