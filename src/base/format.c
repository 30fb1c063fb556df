#include "base/format.h"

#include <locale.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The C libraries that we build on hand out the C locale without allocating, so this cannot fail. */
static locale_t enter_c_locale(void) {
    return uselocale(newlocale(LC_ALL_MASK, "C", (locale_t)0));
}

static void leave_c_locale(locale_t previous) {
    freelocale(uselocale(previous));
}

int format_list(char *buffer, size_t size, const char *format, va_list arguments) {
    locale_t previous = enter_c_locale();
    int length = vsnprintf(buffer, size, format, arguments);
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

/* The length of the printable character at `text`, or 0. */
static int printable_length(const unsigned char *text) {
    if (text[0] < 0x80) return text[0] >= ' ' && text[0] != 0x7f;
    if (text[0] < 0xc2 || text[0] > 0xf4) return 0;
    int length = 2 + (text[0] >= 0xe0) + (text[0] >= 0xf0);
    unsigned code = text[0] & (0xffU >> (length + 1));
    for (int i = 1; i < length; i++) {
        if ((text[i] & 0xc0) != 0x80) return 0;
        code = code << 6 | (text[i] & 0x3f);
    }
    static const unsigned least[] = {[2] = 0xa0, [3] = 0x800, [4] = 0x10000};
    return code >= least[length] && code <= 0x10ffff && (code < 0xd800 || code > 0xdfff) ? length : 0;
}

void make_printable(char *text) {
    while (*text) {
        int length = printable_length((const unsigned char *)text);
        if (length) text += length;
        else *text++ = '?';
    }
}
