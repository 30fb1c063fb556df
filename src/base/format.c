#include "base/format.h"

#include "base/locales.h"

#include <math.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>

/* The C libraries that we build on hand out the C locale without allocating, so this cannot fail. */
static locale_t enter_c_locale(void) {
    return uselocale(newlocale(LC_ALL_MASK, "C", (locale_t)0));
}

static void leave_c_locale(locale_t previous) {
    freelocale(uselocale(previous));
}

/* Of the character that begins with this byte. */
static int character_length(unsigned char lead) {
    return lead < 0xc2 || lead > 0xf4 ? 1 : 2 + (lead >= 0xe0) + (lead >= 0xf0);
}

size_t whole_characters(const char *text, size_t length) {
    for (int back = 1; back <= 3 && (size_t)back <= length; back++)
        if ((text[length - back] & 0xc0) != 0x80)
            return character_length((unsigned char)text[length - back]) > back ? length - back : length;
    return length;
}

/* How many bytes the format makes before `end`. */
static size_t length_before(const char *end, const char *format, va_list arguments) {
    char part[512] = "";
    if (end - format >= (ptrdiff_t)sizeof part) return 0;
    va_list copy;
    va_copy(copy, arguments);
    int length = vsnprintf(NULL, 0, memcpy(part, format, end - format), copy);
    va_end(copy);
    return length;
}

/* Removes the piece of a character that a conversion such as %.60s has left. Returns how many bytes went. */
static size_t mend_cuts(char *text, const char *format, va_list arguments) {
    size_t removed = 0;
    for (const char *mark = format; (mark = strchr(mark, '%')); mark += 2) {
        if (mark[1] != '.') continue;
        char *letter;
        size_t precision = strtoul(mark + 2, &letter, 10);
        if (*letter != 's') continue;
        size_t begin = length_before(mark, format, arguments), end = length_before(letter + 1, format, arguments);
        if (end != begin + precision || end - removed > strlen(text)) continue;
        char *piece = text + begin - removed;
        size_t kept = whole_characters(piece, precision);
        memmove(piece + kept, piece + precision, strlen(piece + precision) + 1);
        removed += precision - kept;
    }
    return removed;
}

int format_list(char *buffer, size_t size, const char *format, va_list arguments) {
    locale_t previous = enter_c_locale();
    va_list copy;
    va_copy(copy, arguments);
    int length = vsnprintf(buffer, size, format, copy);
    va_end(copy);
    if (size && length > 0) {
        bool fits = (size_t)length < size;
        if (!fits) buffer[whole_characters(buffer, size - 1)] = '\0';
        size_t removed = mend_cuts(buffer, format, arguments);
        if (fits) length -= (int)removed;
    }
    leave_c_locale(previous);
    return length;
}

int format_text(char *buffer, size_t size, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    int length = format_list(buffer, size, format, arguments);
    va_end(arguments);
    return length;
}

double scan_double(const char *text, const char **end) {
    char *stop;
    locale_t previous = enter_c_locale();
    double number = strtod(text, &stop);
    leave_c_locale(previous);
    *end = stop;
    return number;
}

char *format_whole(char *buffer, long long number) {
    unsigned long long rest = number < 0 ? -(unsigned long long)number : (unsigned long long)number;
    if (number < 0) *buffer++ = '-';
    char *end = buffer + 1;
    for (unsigned long long probe = rest; probe >= 10; probe /= 10) end++;
    for (char *digit = end; digit > buffer; rest /= 10) *--digit = (char)('0' + rest % 10);
    return end;
}

short_number format_short(double number) {
    short_number shown;
    if (fabs(number) < 0.001 && fabs(number) > 1e-9) format_text(shown.text, sizeof shown.text, "%.3g", number);
    else format_text(shown.text, sizeof shown.text, "%.15g", round(number * 1000) / 1000 + 0.0);
    return shown;
}

short_number format_hours(double seconds, int hour_digits) {
    if (!(seconds >= 0 && seconds < 1e15)) return format_short(seconds);
    short_number shown;
    long long whole = llround(seconds);
    format_text(shown.text, sizeof shown.text, "%0*lld:%02lld:%02lld", hour_digits, whole / 3600, whole / 60 % 60,
                whole % 60);
    return shown;
}

/* The code point at `text`, or -1 if the bytes are not UTF-8. */
static int decode(const unsigned char *text) {
    static const int LEAST[] = {[2] = 0x80, [3] = 0x800, [4] = 0x10000};
    int length = character_length(text[0]), code = text[0] & (0xff >> (length + 1));
    if (length == 1) return text[0] < 0x80 ? text[0] : -1;
    for (int i = 1; i < length; i++) {
        if ((text[i] & 0xc0) != 0x80) return -1;
        code = code << 6 | (text[i] & 0x3f);
    }
    return code >= LEAST[length] && code <= 0x10ffff && (code < 0xd800 || code > 0xdfff) ? code : -1;
}

static bool is_printable(int code) {
    bool is_control = code < ' ' || (code >= 0x7f && code < 0xa0);
    bool breaks_or_turns_the_line = (code >= 0x2028 && code <= 0x202e) || (code >= 0x2066 && code <= 0x2069);
    bool is_noncharacter = (code >= 0xfdd0 && code <= 0xfdef) || (code & 0xfffe) == 0xfffe;
    return !is_control && !breaks_or_turns_the_line && !is_noncharacter;
}

void make_printable(char *text) {
    char *out = text;
    while (*text) {
        int code = decode((const unsigned char *)text), length = code < 0 ? 1 : character_length((unsigned char)*text);
        if (is_printable(code)) out = (char *)memmove(out, text, length) + length;
        else *out++ = '?';
        text += length;
    }
    *out = '\0';
}

int terminal_width(const char *text) {
    int width = 0;
    while (text[width] && !(text[width] & 0x80)) width++;
    if (!text[width]) return width;
    locale_t unicode = newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0), previous = uselocale(unicode);
    for (text += width; *text; text += character_length((unsigned char)*text))
        width += abs(wcwidth((wchar_t)decode((const unsigned char *)text))); /* -1 for what it does not know */
    uselocale(previous);
    if (unicode) freelocale(unicode);
    return width;
}
