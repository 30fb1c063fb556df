#include "read/text/document.h"

#include "base/numbers.h"
#include "read/text/slips.h"

#include <jansson.h>
#include <stdlib.h>
#include <string.h>

bool is_document(slice text) {
    text = slice_trim(text);
    return (text.length && text.at[0] == '{') || find_early_key(text, NULL).at;
}

bool begins_with_json_line(slice text) {
    slice line;
    text = slice_trim(text);
    if (!take_line(&text, &line) || line.at[0] != '{') return false;
    int depth = 0;
    bool is_quoted = false;
    for (size_t i = 0; i < line.length; i++) {
        if (line.at[i] == '"') is_quoted = !is_quoted;
        else if (is_quoted) i += line.at[i] == '\\';
        else depth += (line.at[i] == '{') - (line.at[i] == '}');
    }
    return depth == 0;
}

static long surrogate_at(const char *text, long least) {
    char digits[5] = "", *end;
    if (text[0] != '\\' || text[1] != 'u') return -1;
    strncat(digits, text + 2, 4);
    long code = strtol(digits, &end, 16) - least;
    return end == digits + 4 && code >= 0 && code < 0x400 ? code : -1;
}

/* JSON writes a character past U+FFFF as two escapes, which YAML 1.1 lacks. Rewrites each pair as one,
 * if a double quote comes before it on its line: elsewhere a backslash is only a backslash. */
static size_t join_surrogates(char *text) {
    char *out = text;
    bool follows_quote = false;
    for (const char *in = text; *in;) {
        follows_quote = *in == '"' || (follows_quote && *in != '\n');
        long high = follows_quote ? surrogate_at(in, 0xd800) : -1, low = high < 0 ? -1 : surrogate_at(in + 6, 0xdc00);
        if (low >= 0) {
            out += format_text(out, 11, "\\U%08lx", 0x10000 + (high << 10) + low);
            in += 12;
            continue;
        }
        if (in[0] == '\\' && in[1] == '\\') *out++ = *in++;
        *out++ = *in++;
    }
    return out - text;
}

/* libyaml asks for a few thousand bytes at a time, so it can be stopped even within a long value; but not between two
 * documents, where there would be none to pass over. */
static int feed_parser(void *context, unsigned char *buffer, size_t most, size_t *size) {
    enum { BYTE_WORK = 30 };
    document_stream *stream = context;
    *size = MIN(most, stream->unparsed.length);
    memcpy(buffer, stream->unparsed.at, *size);
    stream->unparsed = slice_after(stream->unparsed, *size);
    return timer_spend(stream->timer, (int64_t)*size * BYTE_WORK, NULL) || !stream->line;
}

bool document_open(document_stream *stream, slice text, place origin, read_timer *timer, sortie_error *error) {
    timer_resume(timer);
    *stream = (document_stream){.origin = origin, .timer = timer, .is_flag = !origin.line};
    if (!VEC_RESERVE(stream->text, text.length + 1) || !yaml_parser_initialize(&stream->parser))
        return FAIL_MEMORY(error);
    stream->is_open = true;
    memcpy(stream->text.at, text.at, text.length);
    stream->text.at[text.length] = '\0';
    if (strstr(stream->text.at, "\\u")) text.length = join_surrogates(stream->text.at);
    size_t lead = strspn(stream->text.at, " \t\r\n"); /* JSON may begin with tabs, which YAML may not */
    bool is_bracketed = stream->text.at[lead] == '{' || stream->text.at[lead] == '[';
    for (size_t i = 0; is_bracketed && i < lead; i++)
        if (stream->text.at[i] == '\t') stream->text.at[i] = ' ';
    stream->unread = (slice){stream->text.at, text.length};
    stream->text.count = (int)text.length;
    stream->unparsed = stream->unread;
    yaml_parser_set_input(&stream->parser, feed_parser, stream);
    return true;
}

void document_close(document_stream *stream) {
    if (stream->is_open) yaml_parser_delete(&stream->parser);
    stream->is_open = false;
    VEC_FREE(stream->text);
    VEC_FREE(stream->stack);
    VEC_FREE(stream->anchors);
}

static place place_of(const document_stream *stream, yaml_mark_t mark) {
    if (stream->is_flag) return stream->origin;
    return (place){stream->origin.file, stream->origin.line + (int)mark.line, 1 + (int)mark.column};
}

static place place_at(const document_stream *stream, size_t offset) {
    yaml_mark_t mark = {0};
    for (size_t i = 0; i < offset && i < (size_t)stream->text.count; i++)
        mark = stream->text.at[i] == '\n' ? (yaml_mark_t){0, mark.line + 1, 0}
                                          : (yaml_mark_t){0, mark.line, mark.column + 1};
    return place_of(stream, mark);
}

/* Looks near a syntax error for what comes with pasted text. Returns whether it set the error. */
static bool blame_stray_text(const document_stream *stream, place fault, sortie_error *error) {
    static const struct {
        const char *text, *advice;
        bool begins_word;
    } STRAYS[] = {{"\xc2\xa0", "this no-break space looks like a space, but is none to YAML or JSON; type it again"},
                  {"```", "this Markdown fence is no part of YAML or JSON; remove it", true},
                  {"//", "a comment begins with #, not with //", true}};
    const char *text = stream->text.at;
    for (int i = 0; i < COUNT_OF(STRAYS); i++) {
        const char *found = strstr(text, STRAYS[i].text);
        while (found && STRAYS[i].begins_word && found > text && !is_blank(found[-1]))
            found = strstr(found + 1, STRAYS[i].text);
        if (!found) continue;
        place suspect = place_at(stream, found - text);
        if (abs(suspect.line - fault.line) <= 1) return !FAIL_AT(error, suspect, "%s", STRAYS[i].advice);
    }
    return false;
}

/* Returns whether it set the error. */
static bool blame_slip(const document_stream *stream, yaml_mark_t fault, sortie_error *error) {
    slice text = {stream->text.at, (size_t)stream->text.count}, rest = text, line;
    for (size_t i = 0; i < fault.line && take_line(&rest, &line); i++) continue;
    bool is_at_the_end = !slice_trim(slice_after(rest, MIN(fault.column, rest.length))).length;
    text_slip slip = slips_find(text, is_at_the_end ? text.at + text.length : rest.at);
    return slip.at && !FAIL_AT(error, place_at(stream, slip.at - text.at), "%s", slip.advice);
}

static bool next_event(document_stream *stream, yaml_event_t *event, sortie_error *error) {
    yaml_parser_t *parser = &stream->parser;
    if (yaml_parser_parse(parser, event)) return true;
    if (stream->line && stream->timer && stream->timer->is_out) return timer_check(stream->timer, error);
    if (parser->error == YAML_MEMORY_ERROR) return FAIL_MEMORY(error);
    if (parser->error == YAML_READER_ERROR)
        return FAIL_AT(error, place_at(stream, parser->problem_offset), "%s; save the file as plain UTF-8 text",
                       parser->problem);
    if (blame_stray_text(stream, place_of(stream, parser->problem_mark), error) ||
        blame_slip(stream, parser->problem_mark, error))
        return false;
    return FAIL_AT(
        error, place_of(stream, parser->problem_mark),
        "this is not valid YAML or JSON: %s%s%s; check brackets and quotes, indent with spaces and not tabs, "
        "put quotes round symbols, and begin a map with `grid: |`",
        parser->problem, parser->context ? " " : "", parser->context ? parser->context : "");
}

/* libyaml does not tell, but the first line of a block is its line in the file less the indent. */
static int block_indent(document_stream *stream, const yaml_event_t *event) {
    slice value = {(const char *)event->data.scalar.value, event->data.scalar.length}, row = {0}, line = {0};
    size_t wanted = event->start_mark.line + 1;
    while (take_line(&value, &row) && !row.length) wanted++;
    while (stream->lines_read <= wanted && take_line(&stream->unread, &line)) stream->lines_read++;
    return line.length > row.length ? (int)(line.length - row.length) : 0;
}

static bool read_scalar(document_stream *stream, const yaml_event_t *event, node **made, sortie_error *error) {
    slice text = {(const char *)event->data.scalar.value, event->data.scalar.length};
    place where = place_of(stream, event->start_mark);
    if (memchr(text.at, 0, text.length)) return FAIL_AT(error, where, "the text has a NUL character; remove it");
    if (!(*made = node_new_text(stream->pool, text, where))) return FAIL_MEMORY(error);
    (*made)->is_plain = event->data.scalar.style == YAML_PLAIN_SCALAR_STYLE;
    if (event->data.scalar.style == YAML_LITERAL_SCALAR_STYLE) (*made)->block_indent = 1 + block_indent(stream, event);
    return true;
}

static bool is_merge(const node *key, const node *value) {
    return key->is_plain && !strcmp(key->text, "<<") && value->kind != NODE_TEXT;
}

/* Adds the keys on the stack, from `first` up, to the set `taken`. */
static bool take_keys(const document_stream *stream, int first, json_t *taken, sortie_error *error) {
    for (int i = first; i < stream->stack.count; i += 2)
        if (json_object_set_new_nocheck(taken, stream->stack.at[i]->text, json_null())) return FAIL_MEMORY(error);
    return true;
}

/* Pushes the entries of a mapping whose keys are not yet `taken`. */
static bool merge_mapping(document_stream *stream, const node *from, json_t *taken, sortie_error *error) {
    if (from->kind != NODE_MAPPING) return node_refuse(from, "what << merges", "a mapping, such as *name", error);
    int first = stream->stack.count;
    for (int i = 0; i < from->count; i += 2)
        if (!json_object_get(taken, from->items[i]->text) &&
            !(VEC_PUSH(stream->stack, from->items[i]) && VEC_PUSH(stream->stack, from->items[i + 1])))
            return FAIL_MEMORY(error);
    return take_keys(stream, first, taken, error);
}

/* Replaces each `<<` of the mapping that begins at `base` with the entries that it brings. The mapping's own keys win,
 * and then those merged first. */
static bool expand_merges(document_stream *stream, int base, sortie_error *error) {
    const node **items = stream->stack.at;
    int end = stream->stack.count, kept = base;
    while (kept < end && !is_merge(items[kept], items[kept + 1])) kept += 2;
    if (kept == end) return true;
    json_t *taken = json_object();
    bool merged = taken ? take_keys(stream, base, taken, error) : FAIL_MEMORY(error);
    for (int i = kept; merged && i < stream->stack.count; i += 2) {
        const node *key = stream->stack.at[i], *value = stream->stack.at[i + 1];
        if (!is_merge(key, value)) {
            stream->stack.at[kept++] = key;
            stream->stack.at[kept++] = value;
        } else if (value->kind == NODE_MAPPING) merged = merge_mapping(stream, value, taken, error);
        else
            for (int j = 0; merged && j < value->count; j++)
                merged = merge_mapping(stream, value->items[j], taken, error);
    }
    stream->stack.count = kept;
    json_decref(taken);
    return merged;
}

static bool read_node(document_stream *stream, int depth, const node **value, sortie_error *error);

static bool read_group(document_stream *stream, node_kind kind, place where, int depth, node **made,
                       sortie_error *error) {
    if (depth == DOCUMENT_MOST_DEPTH)
        return FAIL_AT(error, where, "lists and mappings are nested past the limit of %d", DOCUMENT_MOST_DEPTH);
    int base = stream->stack.count, weight_before = stream->weight;
    for (const node *item;;) {
        if (!read_node(stream, depth + 1, &item, error)) return false;
        if (!item) break;
        if (!VEC_PUSH(stream->stack, item)) return FAIL_MEMORY(error);
    }
    if (kind == NODE_MAPPING && !expand_merges(stream, base, error)) return false;
    if (!(*made = node_new_group(stream->pool, kind, stream->stack.count - base, where))) return FAIL_MEMORY(error);
    for (int i = base; i < stream->stack.count; i++) (*made)->items[i - base] = stream->stack.at[i];
    (*made)->weight += stream->weight - weight_before;
    stream->stack.count = base;
    return true;
}

static bool follow_alias(document_stream *stream, const char *name, place where, const node **value,
                         sortie_error *error) {
    for (int i = stream->anchors.count; i-- > 0;)
        if (!strcmp(stream->anchors.at[i].name, name)) {
            *value = stream->anchors.at[i].value;
            stream->weight += (*value)->weight + (int)(strlen((*value)->text) / 64);
            return true;
        }
    return FAIL_AT(error, where, "there is no anchor for *%.60s; put quotes round text that begins with *", name);
}

static bool read_fresh(document_stream *stream, const yaml_event_t *event, int depth, const node **value,
                       sortie_error *error) {
    place where = place_of(stream, event->start_mark);
    bool is_scalar = event->type == YAML_SCALAR_EVENT, is_list = event->type == YAML_SEQUENCE_START_EVENT;
    node *made = NULL;
    if (is_scalar ? !read_scalar(stream, event, &made, error)
                  : !read_group(stream, is_list ? NODE_LIST : NODE_MAPPING, where, depth, &made, error))
        return false;
    made->is_flag = stream->is_flag;
    stream->weight++;
    *value = made;
    const yaml_char_t *anchor = is_scalar ? event->data.scalar.anchor
                                : is_list ? event->data.sequence_start.anchor
                                          : event->data.mapping_start.anchor;
    if (!anchor) return true;
    if (stream->anchors.count == DOCUMENT_MOST_ANCHORS)
        return FAIL_AT(error, where, "there are more anchors than the limit of %d", DOCUMENT_MOST_ANCHORS);
    const char *name = arena_copy(stream->pool, slice_of((const char *)anchor));
    return (name && VEC_PUSH(stream->anchors, (document_anchor){name, made})) || FAIL_MEMORY(error);
}

/* Sets `value` to NULL at the end of a group. */
static bool read_node(document_stream *stream, int depth, const node **value, sortie_error *error) {
    yaml_event_t event;
    *value = NULL;
    if (!next_event(stream, &event, error)) return false;
    place where = place_of(stream, event.start_mark);
    bool read = true;
    if (event.type == YAML_ALIAS_EVENT)
        read = follow_alias(stream, (const char *)event.data.alias.anchor, where, value, error);
    else if (event.type != YAML_SEQUENCE_END_EVENT && event.type != YAML_MAPPING_END_EVENT)
        read = read_fresh(stream, &event, depth, value, error);
    yaml_event_delete(&event);
    return read && (stream->weight <= DOCUMENT_MOST_NODES ||
                    FAIL_AT(error, where, "the document, with its aliases expanded, is past the limit of %d values",
                            DOCUMENT_MOST_NODES));
}

bool document_next(document_stream *stream, arena *pool, const node **root, sortie_error *error) {
    stream->pool = pool;
    stream->line = 0;
    timer_resume(stream->timer);
    for (*root = NULL; !*root;) {
        yaml_event_t event;
        if (!next_event(stream, &event, error)) return false;
        yaml_event_type_t type = event.type;
        if (type == YAML_DOCUMENT_START_EVENT) stream->line = 1 + (int)event.end_mark.line;
        yaml_event_delete(&event);
        if (type == YAML_STREAM_END_EVENT || type == YAML_NO_EVENT) break;
        if (type != YAML_DOCUMENT_START_EVENT) continue;
        stream->weight = stream->anchors.count = stream->stack.count = 0;
        if (!read_node(stream, 0, root, error)) return false;
        if (*root && (*root)->kind == NODE_TEXT && !(*root)->text[0]) *root = NULL;
    }
    return true;
}

size_t document_find_next(slice text, int after, int *lines) {
    slice rest = text, line;
    for (*lines = 0; take_line(&rest, &line); ++*lines)
        if (*lines >= after && !strncmp(line.at, "---", 3) && (line.length == 3 || is_blank(line.at[3])))
            return (size_t)(line.at - text.at);
    return text.length;
}

bool document_parse(slice text, place origin, read_timer *timer, arena *pool, const node **root, sortie_error *error) {
    document_stream stream;
    const node *second = NULL;
    bool parsed = document_open(&stream, text, origin, timer, error) && document_next(&stream, pool, root, error) &&
                  document_next(&stream, pool, &second, error);
    document_close(&stream);
    if (!parsed) return false;
    if (second) return FAIL_AT(error, second->where, "a second document begins here; keep one");
    return *root || FAIL_AT(error, origin, "there is nothing here to read");
}
