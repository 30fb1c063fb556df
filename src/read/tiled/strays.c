#include "read/tiled/strays.h"

#include "read/tiled/guess.h"
#include "view/inventory.h"

void strays_note(stray_list *strays, const thing *one) {
    int i = 0;
    while (i < strays->group_count && !guess_is_alike(&strays->groups[i].first, one)) i++;
    strays->count++;
    if (i == MOST_STRAY_GROUPS) return;
    if (i == strays->group_count) strays->groups[strays->group_count++].first = *one;
    strays->groups[i].count++;
}

typedef struct {
    char text[sizeof((sortie_error){0}.message)];
} phrase;

#define APPEND(to, ...) format_text((to)->text + strlen((to)->text), sizeof(to)->text - strlen((to)->text), __VA_ARGS__)

/* False if memory runs out. */
static bool describe_group(const thing *first, int count, phrase *said) {
    json_t *rule = guess_rule_for(first), *value;
    const char *key;
    if (!rule) return false;
    json_object_foreach (rule, key, value) {
        phrase quoted = {""};
        const char *text = json_string_value(value);
        bool is_bare = text && is_bare_word(text);
        if (!is_bare) json_dumpb(value, quoted.text, sizeof quoted.text - 1, JSON_ENCODE_ANY);
        APPEND(said, "%s%s: %s", said->text[0] ? ", " : "{", key, is_bare ? text : quoted.text);
    }
    json_decref(rule);
    const char *noun = first->object ? "object" : "tile";
    if (count > 1) APPEND(said, "} for %d %ss", count, noun);
    else APPEND(said, "} for %.30s", thing_name(first)[0] ? thing_name(first) : first->object ? "an object" : "a tile");
    if (!first->object) APPEND(said, " with collision shapes");
    APPEND(said, "%s at [%.0f, %.0f]", count > 1 ? ", as" : "", first->cell.x, first->cell.y);
    return true;
}

bool strays_report(const stray_list *strays, const tiled_level *level, place where, mission_draft *draft) {
    enum { ROOM_FOR_THE_END = 100 };
    if (!strays->count) return true;
    phrase all = {""};
    int left = strays->count;
    APPEND(&all, "no rule matches %d thing%s in %.200s; add these, with the right `is`:", left, left > 1 ? "s" : "",
           level->where.file);
    for (int i = 0; i < strays->group_count; i++) {
        phrase said = {""};
        if (!describe_group(&strays->groups[i].first, strays->groups[i].count, &said)) return FAIL_MEMORY(draft->error);
        if (strlen(all.text) + strlen(said.text) + ROOM_FOR_THE_END > sizeof all.text) continue;
        APPEND(&all, " %s;", said.text);
        left -= strays->groups[i].count;
    }
    if (left) APPEND(&all, " and rules for %d more;", left);
    sortie_error fault;
    error_set(&fault, SORTIE_BAD_INPUT, "%s or end with {is: ignore} to pass over the rest", all.text);
    return draft_report(draft, &fault, where);
}
