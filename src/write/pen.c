#include "write/pen.h"

#include "base/calendar.h"
#include "base/formula.h"
#include "base/memory.h"

#include <csv.h>
#include <jansson.h>
#include <math.h>
#include <string.h>

void put(pen *writer, const char *text) {
    writer->failed |= fputs(text, writer->out) == EOF;
}

void put_format(pen *writer, const char *format, ...) {
    char text[2048];
    va_list arguments;
    va_start(arguments, format);
    format_list(text, sizeof text, format, arguments);
    va_end(arguments);
    put(writer, text);
}

/* Takes up to 24 bytes, with no terminator, and returns the end. */
static char *spell(char *text, double number, int digits) {
    if (fabs(number) < 1e15 && number == (double)(long long)number) return format_whole(text, (long long)number);
    return text + format_text(text, 25, "%.*g", digits, number);
}

static void put_digits(pen *writer, double number, int digits) {
    char text[32];
    *spell(text, number, digits) = '\0';
    put(writer, text);
}

/* A dated reading has ten digits before its point. */
void put_number(pen *writer, double number) {
    put_digits(writer, number, is_dated(number) ? 16 : 10);
}

void put_score(pen *writer, double score) {
    put_digits(writer, score, score < 1e12 ? 15 : 17);
}

/* Rounded to a nanometre, which hides the noise of the frame's arithmetic. */
void put_position(pen *writer, sortie_position at) {
    char text[64] = "[", *end = spell(text + 1, round(at.x * 1e9) / 1e9, 15);
    end = spell(stpcpy(end, ", "), round(at.y * 1e9) / 1e9, 15);
    stpcpy(end, "]");
    put(writer, text);
}

/* With `spare` bytes in front; NULL if memory runs out. */
static char *copy_text(pen *writer, const char *text, int spare) {
    char *copy = NEW(char, spare + strlen(text) + 1);
    writer->failed |= !copy;
    if (copy) memcpy(copy + spare, text, strlen(text) + 1);
    return copy;
}

void put_printable(pen *writer, const char *text) {
    char *copy = copy_text(writer, text, 0);
    if (!copy) return;
    make_printable(copy);
    put(writer, copy);
    memory_free(copy);
}

/* Writes a character of UTF-8 in quotes, and returns its length. What a terminal or a YAML reader would not take as it
 * is gets an escape, but never a pair of them, which YAML does not have. */
static size_t put_quoted_character(pen *writer, const char *text) {
    char shown[5] = {text[0]};
    size_t length = 1;
    unsigned code = (unsigned char)text[0];
    for (; (text[length] & 0xc0) == 0x80; length++) {
        shown[length] = text[length];
        code = code << 6 | (text[length] & 0x3f);
    }
    if (length > 1) code &= (1U << (5 * length + 1)) - 1;
    if (length < 4) make_printable(shown);
    if (shown[0] != text[0]) put_format(writer, "\\u%04X", code);
    else if (code == '"' || code == '\\') put_format(writer, "\\%s", shown);
    else put(writer, shown);
    return length;
}

void put_json_string(pen *writer, const char *text) {
    char *copy = copy_text(writer, text, 0);
    if (!copy) return;
    json_t *as_utf8 = json_string(copy);
    if (!as_utf8) make_printable(copy);
    json_decref(as_utf8);
    put(writer, "\"");
    for (const char *rest = copy; *rest;) rest += put_quoted_character(writer, rest);
    put(writer, "\"");
    memory_free(copy);
}

/* As make_printable, but for the control characters that a cell can hold and that do a terminal no harm. */
static void make_fit_for_cell(char *text) {
    for (char *end = text; *text;) {
        size_t length = strcspn(text, "\t\n\x7f");
        char kept = text[length];
        text[length] = '\0';
        make_printable(text);
        size_t shown = strlen(text);
        end = (char *)memmove(end, text, shown) + shown;
        text += length + (kept != '\0');
        if (kept) *end++ = kept;
        if (!*text) *end = '\0';
    }
}

void put_csv_cell(pen *writer, const char *text) {
    char *copy = copy_text(writer, text, 1);
    if (!copy) return;
    copy[0] = '\'';
    make_fit_for_cell(copy + 1);
    const char *cell = is_like_formula(copy + 1) ? copy : copy + 1;
    bool needs_quotes = strpbrk(cell, ",;\"\t\n") || cell[0] == ' ' || (cell[0] && cell[strlen(cell) - 1] == ' ');
    if (needs_quotes) writer->failed |= csv_fwrite(writer->out, cell, strlen(cell)) != 0;
    else put(writer, cell);
    memory_free(copy);
}
