#include "read/draft/words.h"

#include <string.h>

static const char SEPARATORS[] = ",;|\n", JOINERS[] = " +&/";

typedef struct {
    const char *what;
    const json_t *known;
    word_list *words;
    mission_draft *draft;
} word_reader;

static bool is_known(const word_reader *reader, slice word) {
    return json_object_getn(reader->known, word.at, word.length) != NULL;
}

/* A column of numbers is often saved with decimals, so 3.0 and 3 may stand for each other. */
static bool add_word(const word_reader *reader, slice word) {
    const char *copy = arena_copy(reader->draft->pool, word);
    double number;
    if (copy && !is_known(reader, word) && parse_number(word, &number)) {
        const char *twin = slice_ends_with(word, ".0")
                               ? arena_copy(reader->draft->pool, (slice){word.at, word.length - 2})
                               : arena_format(reader->draft->pool, "%s.0", copy);
        if (!twin || is_known(reader, slice_of(twin))) copy = twin;
    }
    return (copy && VEC_PUSH(*reader->words, copy)) || FAIL_MEMORY(reader->draft->error);
}

static bool joins_known_words(const word_reader *reader, slice piece) {
    int count = 0;
    for (slice word; (word = take_piece(&piece, JOINERS)).length; count++)
        if (!is_known(reader, word) && !slice_is(word, "and") && !slice_is(word, "or")) return false;
    return count > 1;
}

static bool add_piece(const word_reader *reader, slice piece, const node *value) {
    if (is_known(reader, piece) || !joins_known_words(reader, piece)) return add_word(reader, piece);
    bool is_choice = memchr(piece.at, '/', piece.length);
    for (slice word; (word = take_piece(&piece, JOINERS)).length;)
        if (!is_known(reader, word)) is_choice |= slice_is(word, "or");
        else if (!add_word(reader, word)) return false;
    return !is_choice || FAIL_AT(reader->draft->error, value->where,
                                 "%s is '%.60s', which may be a choice, but all that it lists are needed; put commas "
                                 "between them, or keep one",
                                 reader->what, value->text);
}

static bool add_value(const word_reader *reader, const node *value, bool is_alone) {
    sortie_error *error = reader->draft->error;
    slice rest = slice_of(value->text);
    if (value->kind == NODE_MAPPING || !is_utf8(rest) || (value->kind == NODE_TEXT && !rest.length))
        return node_refuse(value, reader->what, "a list of names, such as [a, b]", error);
    for (int i = 0; i < value->count; i++)
        if (!add_value(reader, value->items[i], value->is_repeats)) return false;
    if (rest.length && is_known(reader, rest)) return add_word(reader, rest);
    if (is_alone && node_is_any(value, "none|-|\u2013|\u2014|n/a")) return true;
    if (is_alone && !reader->known && strchr(value->text, ' ') && !strpbrk(value->text, SEPARATORS))
        return FAIL_AT(error, value->where,
                       "%s is '%.60s', which may be one or several; put commas between them, or write [%.60s]",
                       reader->what, value->text, value->text);
    for (slice piece; (piece = take_piece(&rest, SEPARATORS)).length;)
        if (!draft_spend(reader->draft, VALUE_WORK) || !add_piece(reader, piece, value)) return false;
    return true;
}

bool words_read(const node *value, const char *what, const json_t *known, word_list *words, mission_draft *draft) {
    return !value || add_value(&(word_reader){what, known, words, draft}, value, true);
}

bool words_have(const word_list *words, const char *word) {
    for (int i = 0; i < words->count; i++)
        if (!strcmp(words->at[i], word)) return true;
    return false;
}
