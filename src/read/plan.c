/* Loading plans, and bare lists of stops. */
#include "read/plan.h"

#include "read/text/source.h"
#include "view/ground.h"
#include "view/kinds.h"

#include <math.h>

sortie_stop unknown_stop(sortie_kind kind) {
    return (sortie_stop){kind,          .point = -1,   .at = {NAN, NAN}, .step = -1,
                         .arrive = NAN, .depart = NAN, .battery = NAN,   .to = {NAN, NAN}};
}

bool plan_name_floor(loaded_plan *loaded, sortie_position *at, const char *name, sortie_error *error) {
    if (!name || !*name) return true;
    named_floor *added = TAKE(&loaded->whole.pool, named_floor, 1);
    if (!added || !(name = arena_copy(&loaded->whole.pool, slice_of(name)))) return FAIL_MEMORY(error);
    *added = (named_floor){at, name, loaded->floors};
    loaded->floors = added;
    return true;
}

bool read_stop_kind(const char *word, sortie_kind *kind, sortie_error *error) {
    FOR_EACH_KIND (each, KINDS_OF_STOP) {
        *kind = *each;
        if (word && slice_is(slice_of(word), stop_kind_name(*kind))) return true;
    }
    return FAIL(error, "kind must be start, prize, charge, wait, refill, door, link or goal");
}

static bool copy_text(slice given, loaded_plan *loaded, slice *text, sortie_error *error) {
    source input;
    bool is_text = source_open_text(&input, given, loaded->name, error);
    if (is_text) *text = (slice){arena_copy(&loaded->whole.pool, source_rest(&input)), source_rest(&input).length};
    source_close(&input);
    return is_text && (text->at || FAIL_MEMORY(error));
}

/* `given` is the file's text, or NULL. */
static bool read_file(const char *path, const slice *given, bool takes_lists, loaded_plan *loaded,
                      sortie_error *error) {
    slice text;
    if (!(loaded->name = arena_copy(&loaded->whole.pool, slice_of(path)))) return FAIL_MEMORY(error);
    if (given ? !copy_text(*given, loaded, &text, error)
              : !load_file(path, true, (place){0}, NULL, NULL, &loaded->whole.pool, &text, error))
        return false;
    slice trimmed = slice_trim(text);
    if (takes_lists && trimmed.length && trimmed.at[0] != '{') return plan_list_read(text, path, loaded, error);
    return plan_json_read(text, path, takes_lists, loaded, error);
}

static sortie_plan *load(const char *path, const slice *text, bool takes_lists, sortie_error *error) {
    if (!GIVEN(path, error)) return NULL;
    loaded_plan *loaded = NEW(loaded_plan, 1);
    if (loaded) loaded->whole.is_loaded = true;
    if (loaded ? read_file(path, text, takes_lists, loaded, error) : FAIL_MEMORY(error)) return &loaded->whole.plan;
    sortie_plan_destroy((sortie_plan *)loaded);
    return NULL;
}

sortie_plan *sortie_plan_load(const char *path, sortie_error *error) {
    return load(path, NULL, false, error);
}

sortie_plan *sortie_round_load(const char *path, sortie_error *error) {
    return load(path, NULL, true, error);
}

sortie_plan *sortie_round_load_text(const char *text, size_t size, const char *name, sortie_error *error) {
    return size && !GIVEN(text, error) ? NULL : load(name, &(slice){text ? text : "", size}, true, error);
}

/* A bare plan has no path, steps or times. But on a table, which has no paths, a plan in JSON that names its stops from
 * the start on is whole. Only a list has the status SORTIE_UNKNOWN. */
bool sortie_plan_is_bare(const sortie_plan *plan, const sortie_mission *mission) {
    if (!plan || plan->path_length || plan->stop_count < 1) return false;
    for (int i = 0; i < plan->stop_count; i++)
        if (plan->stops[i].step >= 0 || !isnan(plan->stops[i].arrive)) return false;
    return plan->status == SORTIE_UNKNOWN || ground_of(mission)->has_cells || plan->stops[0].kind != SORTIE_START;
}
