#include "read/tiled/idle.h"

#include "read/tiled/tiled.h"

#include <assert.h>

/* The maps are gone through at most once for each mission of the file, and only as far as need be. */
typedef struct {
    int line; /* of the mission */
    int maps_tried;
    bool has_matched[MOST_RULES];
} rule_uses;

struct sortie_map_set {
    const char *const *paths;
    int count;
    VEC(rule_uses) uses;
};

sortie_map_set *sortie_map_set_create(const char *const *paths, int count) {
    sortie_map_set *set = paths && count >= 0 ? NEW(sortie_map_set, 1) : NULL;
    if (set) *set = (sortie_map_set){paths, count};
    return set;
}

void sortie_map_set_destroy(sortie_map_set *set) {
    if (set) VEC_FREE(set->uses);
    memory_free(set);
}

/* A map's own faults are told when its turn comes. False if time or memory runs out. */
static bool try_map(const char *path, const node *rules, mission_draft *draft, rule_uses *uses) {
    sortie_error fault = {SORTIE_OK};
    arena pool = {0};
    mission_draft quiet = {&(sortie_read_options){0}, &pool, draft->timer, &fault};
    slice text;
    tiled_level level;
    rule_book book = {0};
    if (draft_load(&quiet, path, true, (place){0}, &text) && is_tiled_map(text) &&
        level_load(text, path, &quiet, &level) && rules_open(&book, rules, &level, &quiet))
        rules_walk(&book, NULL, NULL);
    for (int i = 0; i < book.list.count; i++) uses->has_matched[i] |= book.list.at[i].has_matched;
    rules_close(&book);
    draft_free(&quiet);
    arena_free(&pool);
    return fault.code == SORTIE_NO_MEMORY ? FAIL_MEMORY(draft->error) : timer_check(draft->timer, draft->error);
}

static bool find_use(mission_draft *draft, const node *rules, int rule, bool *is_used) {
    sortie_map_set *set = draft->map_set;
    assert(rule < MOST_RULES);
    int i = 0;
    while (i < set->uses.count && set->uses.at[i].line != draft->where.line) i++;
    if (i == set->uses.count && !VEC_PUSH(set->uses, (rule_uses){draft->where.line})) return FAIL_MEMORY(draft->error);
    rule_uses *uses = &set->uses.at[i];
    for (; !uses->has_matched[rule] && uses->maps_tried < set->count; uses->maps_tried++)
        if (!try_map(set->paths[uses->maps_tried], rules, draft, uses)) return false;
    *is_used = uses->has_matched[rule];
    return true;
}

static bool has_floor(const rule_book *book) {
    for (int i = 0; i < book->list.count; i++)
        if (book->list.at[i].has_matched && book->list.at[i].role == IS_FLOOR) return true;
    return false;
}

static bool lacks_floor(const rule_book *book, tiled_role role) {
    return role == IS_FLOOR && !has_floor(book);
}

static bool matches_on_some_floor(const rule_book *book, int index) {
    FOR_EACH_BOOK (each, book)
        if (each->list.at[index].has_matched) return true;
    return false;
}

/* A word on any floor that the rule only just misses, or NULL. */
static const char *find_meant(const rule_book *book, int index) {
    FOR_EACH_BOOK (each, book)
        if (each->list.at[index].meant) return each->list.at[index].meant;
    return NULL;
}

/* Whether this very map is nothing without it. */
static bool is_needed(const rule_book *book, tiled_role role, const key_values *keys) {
    return (role == IS_START && !keys->of[KEY_START]) || (role == IS_GOAL && !keys->of[KEY_GOAL]) ||
           lacks_floor(book, role);
}

/* Many a level has no door or no mud, so such a rule is a fault only if it looks mistyped. */
static bool report_rule(const rule_book *book, int index, const key_values *keys) {
    mission_draft *draft = book->draft;
    const tiled_rule *rule = &book->list.at[index];
    const char *meant = find_meant(book, index);
    bool is_vital = is_needed(book, rule->role, keys), is_doubted = rule->role == IS_WALL || meant;
    bool looks_around = !is_vital && is_doubted && draft->map_set, is_used = false;
    if (looks_around && !find_use(draft, keys->of[KEY_TILED], index, &is_used)) return false;
    if (is_used) return true;
    char advice[160] = "`sortie inspect` on the map lists what it holds";
    if (meant) format_text(advice, sizeof advice, "did you mean '%.60s'? If not, give that a rule", meant);
    sortie_error fault;
    error_set(&fault, SORTIE_BAD_INPUT,
              "this rule for `%s` matches nothing in %s that an earlier rule does not take; %s", role_word(rule->role),
              looks_around                                           ? "any of the maps"
              : book->next != book && !lacks_floor(book, rule->role) ? "any of the floors"
                                                                     : book->level->where.file,
              advice);
    if (is_vital || is_doubted) return draft_report(draft, &fault, rule->entry->where);
    warn_at(draft->options, rule->entry->where, "%s", fault.message);
    return true;
}

bool idle_rules_report(const rule_book *book, const key_values *keys) {
    for (int i = 0; i < book->list.count; i++) {
        const tiled_rule *rule = &book->list.at[i];
        bool is_idle = lacks_floor(book, rule->role) || (book->floor == 0 && !matches_on_some_floor(book, i));
        if (is_idle && !rule_takes_the_rest(rule) && !report_rule(book, i, keys)) return false;
    }
    return true;
}
