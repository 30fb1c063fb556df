#include "read/text/slips.h"

#include "base/format.h"
#include "base/numbers.h"

#include <string.h>

enum { MOST_OPEN = 32, LONGEST_SHOWN = 40 };

typedef struct {
    const char *at;
    bool has_colon; /* its entry in hand has */
} open_bracket;

typedef struct {
    slice rest;
    open_bracket open[MOST_OPEN];
    int depth;
    int owner_indent; /* of the line whose value the brackets are; -1 if they begin their line */
    int text_indent;  /* lines that are indented further go on with a text; -1 if none can */
    bool was_block;   /* that text began with | or > */
    text_slip slip;
} slip_scan;

/* It is false, so that stopping at a slip is one `return`. */
#define BLAME(scan, where, ...)                                                                                        \
    (format_text((scan)->slip.advice, sizeof(scan)->slip.advice, __VA_ARGS__), (scan)->slip.at = (where), false)

static char closer_of(char bracket) {
    return bracket == '{' ? '}' : ']';
}

static bool blame_bracket(slip_scan *scan) {
    const char *bracket = scan->open[scan->depth - 1].at;
    return BLAME(scan, bracket, "this %c is never closed; type %c where it should end", *bracket, closer_of(*bracket));
}

static bool ends_word(slice line, size_t index) {
    return index + 1 >= line.length || is_blank(line.at[index + 1]);
}

/* Of a text that begins with a quote; 0 if that is not closed where a value could end. */
static size_t quoted_length(slice text) {
    for (size_t i = 1; i < text.length; i++) {
        bool is_escape = text.at[0] == '"' ? text.at[i] == '\\' : text.at[i] == '\'' && text.at[i + 1] == '\'';
        if (is_escape) i++;
        else if (text.at[i] == text.at[0]) return ends_word(text, i) || strchr(",:]}", text.at[i + 1]) ? i + 1 : 0;
    }
    return 0;
}

static bool open_one(slip_scan *scan, const char *bracket) {
    const open_bracket *around = scan->depth ? &scan->open[scan->depth - 1] : NULL;
    if (around && *around->at == '{' && !around->has_colon) return blame_bracket(scan);
    if (scan->depth == MOST_OPEN) return false;
    scan->open[scan->depth++] = (open_bracket){bracket};
    return true;
}

static bool close_one(slip_scan *scan, const char *bracket) {
    if (*bracket != closer_of(*scan->open[scan->depth - 1].at)) return blame_bracket(scan);
    scan->depth--;
    return true;
}

/* Reads the marks in and round a line's value. Sets whether a colon outside all brackets ends a key. */
static bool scan_value(slip_scan *scan, slice line, bool *has_key) {
    bool begins = true; /* a key or a value may begin here */
    for (size_t i = 0; i < line.length; i++) {
        const char *at = line.at + i;
        if (is_blank(*at)) continue;
        if (*at == '#' && (!i || is_blank(at[-1]))) break;
        bool was_quoted = i && (at[-1] == '"' || at[-1] == '\''), is_mark = true;
        if (begins && (*at == '"' || *at == '\'')) {
            size_t length = quoted_length((slice){at, (size_t)(scan->rest.at + scan->rest.length - at)});
            if (!length) return BLAME(scan, at, "this %c is never closed; type another where the text ends", *at);
            if ((i += length - 1) >= line.length) return false; /* it runs over lines, which is not followed here */
            is_mark = false;
        } else if ((*at == '{' || *at == '[') && (begins || scan->depth)) {
            if (!open_one(scan, at)) return false;
        } else if ((*at == '}' || *at == ']') && scan->depth) {
            if (!close_one(scan, at)) return false;
            is_mark = false;
        } else if (*at == ',' && scan->depth) {
            scan->open[scan->depth - 1].has_colon = false;
        } else if (*at == ':' && (ends_word(line, i) || (was_quoted && scan->depth))) {
            bool *has_colon = scan->depth ? &scan->open[scan->depth - 1].has_colon : has_key;
            if (*has_colon)
                return BLAME(scan, at, "a second colon follows one key; %s, or put quotes round the text",
                             scan->depth ? "type a comma before this key" : "begin a new line for this key");
            *has_colon = true;
        } else {
            is_mark = false;
        }
        begins = is_mark;
    }
    return true;
}

/* A line that stands where a key is due, and has none. */
static bool blame_keyless(slip_scan *scan, slice line) {
    int word = 0;
    while ((size_t)word < line.length && (is_letter(line.at[word]) || line.at[word] == '_')) word++;
    slice value = slice_trim(slice_after(line, MIN(word + 1U, line.length)));
    int shown = (int)MIN(value.length, LONGEST_SHOWN);
    if (word > 1 && word < LONGEST_SHOWN && ((size_t)word == line.length || strchr(": =", line.at[word])))
        return BLAME(scan, line.at, "%s; write `%.*s: %.*s`",
                     line.at[word] == ':' ? "a space must follow the colon" : "a colon must follow the key", word,
                     line.at, shown, value.at);
    return BLAME(scan, line.at, "%s",
                 scan->was_block ? "this line is outside the block above; indent it as far as that block's first row"
                                 : "this line has no key; write `key: value`, and begin a map with `grid: |`");
}

static bool scan_line(slip_scan *scan, slice whole) {
    slice line = slice_trim(whole);
    int indent = (int)strspn(whole.at, " ");
    if (!line.length || (scan->text_indent >= 0 && indent > scan->text_indent && scan->was_block)) return true;
    if (line.at[0] == '#' || line.at[0] == '%' || !strncmp(line.at, "---", 3)) return true;
    if (!scan->depth && whole.at[indent] == '\t')
        return BLAME(scan, whole.at + indent, "YAML is not indented with tabs; type spaces in their place");
    bool has_key = false, is_item = line.at[0] == '-' && ends_word(line, 0);
    if (scan->depth && (is_item || (indent <= scan->owner_indent && !strchr("]}", line.at[0]))))
        return blame_bracket(scan);
    if (scan->depth) return scan_value(scan, line, &has_key);
    while (line.length && line.at[0] == '-' && ends_word(line, 0)) line = slice_trim(slice_after(line, 1));
    bool is_bracketed = line.length && strchr("[{", line.at[0]);
    scan->owner_indent = is_bracketed && !is_item ? -1 : indent;
    if (!scan_value(scan, line, &has_key)) return false;
    if (!has_key && !is_item && !is_bracketed)
        return indent > scan->text_indent && scan->text_indent >= 0 ? true : blame_keyless(scan, line);
    const char *mark = memchr(line.at, ':', line.length);
    slice value = slice_trim(slice_after(line, has_key && mark ? (size_t)(mark + 1 - line.at) : 0));
    scan->was_block = value.length && strchr("|>", value.at[0]);
    scan->text_indent = scan->was_block || !value.length ? indent : -1;
    return true;
}

text_slip slips_find(slice text, const char *fault) {
    slip_scan scan = {text, .text_indent = -1};
    slice line;
    bool goes_on = true;
    while (goes_on && scan.rest.at <= fault && take_line(&scan.rest, &line)) goes_on = scan_line(&scan, line);
    if (goes_on && scan.depth && fault >= text.at + text.length) (void)blame_bracket(&scan);
    return scan.slip;
}
