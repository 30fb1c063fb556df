#include "read/tables/time_text.h"

#include <string.h>

enum { BYTE_WORK = 5 };

static bool has_unquoted(slice line, char mark) {
    bool is_quoted = false;
    for (size_t i = 0; i < line.length; i++) {
        if (line.at[i] == mark && !is_quoted) return true;
        is_quoted ^= line.at[i] == '"';
    }
    return false;
}

/* The mark that the first lines have. A comma yields to the others, since it may be in numbers and prose. */
static char find_separator(slice text) {
    enum { LINES_TO_SEE = 100, LONGEST = 1 << 20, PROSE_LINES = 2 };
    static const char MARKS[] = ";\t|,";
    int with[4] = {0}, spaced = 0;
    slice line;
    text.length = MIN(text.length, LONGEST);
    for (int seen = 0; seen < LINES_TO_SEE && take_line(&text, &line); seen++) {
        bool has_mark = false;
        for (int i = 0; i < COUNT_OF(with); i++)
            if (has_unquoted(line, MARKS[i])) has_mark = true, with[i]++;
        spaced += !has_mark && has_unquoted(slice_trim(line), ' ');
    }
    for (int i = 0; i < 3; i++)
        if (with[i] > 1 && 2 * with[i] >= with[3]) return MARKS[i];
    return with[3] <= PROSE_LINES && spaced > with[3] ? ' ' : ',';
}

static bool has_only(slice line, const char *marks) {
    for (size_t i = 0; i < line.length; i++)
        if (!strchr(marks, line.at[i])) return false;
    return true;
}

static bool has_run(slice line) {
    for (size_t i = 2; i < line.length; i++)
        if (strchr("-_=", line.at[i]) && line.at[i] == line.at[i - 1] && line.at[i] == line.at[i - 2]) return true;
    return false;
}

/* Takes off what numpy puts before a header, and Markdown before a row. Of a rule it leaves nothing. */
static slice without_lead(slice line, char separator, bool has_begun) {
    if (line.length < 2) return line;
    bool is_marked =
        (line.at[0] == '#' || line.at[0] == '%') && !slice_is((slice){line.at, MIN(line.length, 4)}, "#N/A");
    if (is_marked && line.at[1] == ' ') return slice_after(line, 2);
    /* The mark may be the corner, or begin every name. */
    if (is_marked)
        return slice_after(line,
                           !has_begun && line.at[1] != separator && !memchr(line.at + 1, line.at[0], line.length - 1));
    bool is_rule = has_only(line, "-_=+:| ") && has_run(line);
    if (is_rule) return slice_after(line, line.length);
    return slice_after(line, separator == '|' && line.at[0] == '|' && line.at[line.length - 1] == '|');
}

static bool speaks_of_time(slice line) {
    for (slice word; (word = take_word(&line)).length;)
        if (is_among(word, "time times in")) return true;
    return false;
}

/* Whether the line is a single cell of text; or, where spaces separate cells, words about time. */
static bool is_prose(slice line, char separator) {
    while (line.length && (is_blank(line.at[line.length - 1]) || line.at[line.length - 1] == separator)) line.length--;
    if (has_unquoted(line, separator == ' ' ? ',' : separator)) return false;
    if (separator == ' ' && has_unquoted(slice_trim(line), ' ')) return speaks_of_time(line);
    return !has_only(line, "0123456789.,:eE+- ") || !line.length;
}

/* Returns the end of the copy. */
static char *copy_with_commas(slice line, char *out) {
    bool is_quoted = false;
    line = slice_trim(line);
    for (size_t i = 0; i < line.length; i++) {
        is_quoted ^= line.at[i] == '"';
        if (line.at[i] != ' ' || is_quoted) *out++ = line.at[i];
        else if (line.at[i - 1] != ' ') *out++ = ',';
    }
    return out;
}

/* Takes a line, and those after it that a quoted cell runs on into. Adds their number to `lines`. */
static bool take_record(slice *text, char separator, slice *record, int *lines) {
    if (!take_line(text, record)) return false;
    bool is_quoted = false, was_closed = false;
    for (slice line = *record;; ++*lines) {
        for (size_t i = 0; i < line.length; i++) {
            bool toggles = line.at[i] == '"' && (is_quoted || was_closed || !i || line.at[i - 1] == separator);
            is_quoted ^= toggles;
            was_closed = toggles;
        }
        record->length = (size_t)(line.at - record->at) + line.length;
        if (!is_quoted || !take_line(text, &line)) return true;
    }
}

bool time_text_tidy(slice *text, const char *path, table_unit *unit, char *found, mission_draft *draft) {
    char separator = find_separator(*text), *copy = TAKE(draft->pool, char, text->length + 2), *out = copy;
    if (!copy) return FAIL_MEMORY(draft->error);
    *found = separator == ' ' ? ',' : separator;
    bool has_begun = false;
    place where = {path, 1, 0};
    for (slice line; take_record(text, separator, &line, &where.line); where.line++, *out++ = '\n') {
        if (!draft_spend(draft, BYTE_WORK * (1 + (int64_t)line.length))) return false;
        bool is_comment = line.length > 1 && line.at[0] == '#' && line.at[1] == ' ';
        line = without_lead(line, separator, has_begun);
        /* Within the table, a name alone may be a row of blanks. */
        bool is_sentence = memchr(line.at, ' ', line.length) && (separator == ' ' || !has_unquoted(line, separator));
        bool is_note = is_prose(line, separator) && (!has_begun || is_comment || is_sentence);
        if (is_note && !note_unit(line, where, unit, draft->error)) return false;
        if (is_note) continue;
        has_begun = true;
        if (separator == ' ' && !has_unquoted(line, ',')) out = copy_with_commas(line, out);
        else out = (char *)memcpy(out, line.at, line.length) + line.length;
    }
    *out = '\0';
    *text = (slice){copy, (size_t)(out - copy)};
    return true;
}
