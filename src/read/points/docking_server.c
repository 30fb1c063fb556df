#include "read/points/docking_server.h"

#include "read/text/document.h"

/* The parameter `group`.`name`, be it nested or written with the dot; or NULL. */
static const node *parameter(const node *parameters, const char *group, const char *name) {
    char dotted[256];
    format_text(dotted, sizeof dotted, "%s.%s", group, name);
    const node *nested = node_get(node_get(parameters, group), name);
    return nested ? nested : node_get(parameters, dotted);
}

static const node *database_of(const node *parameters) {
    const node *path = node_get(parameters, "dock_database");
    return path && path->text[0] && !node_is_null(path) ? path : NULL;
}

typedef struct {
    bool has_parameters;
    const node *with_docks[2]; /* the first two sets of parameters that give docks */
    const node *with_plugins;
} survey;

/* A node's parameters may stand under any namespaces and wildcards. */
static void survey_nodes(const node *tree, bool is_parameters, survey *found) {
    if (is_parameters || node_get(tree, "dock_plugins") || database_of(tree)) {
        found->has_parameters = true;
        bool has_docks = node_get(tree, "docks") || database_of(tree);
        if (has_docks) found->with_docks[found->with_docks[0] != NULL] = tree;
        if (node_get(tree, "dock_plugins") && (has_docks || !found->with_plugins)) found->with_plugins = tree;
        return;
    }
    for (int i = 0; tree->kind == NODE_MAPPING && i < tree->count; i += 2)
        survey_nodes(tree->items[i + 1], node_is(tree->items[i], "ros__parameters"), found);
}

const node *docking_server_plugin(const node *root, const node *type) {
    survey found = {0};
    survey_nodes(root, false, &found);
    const node *types = node_get(found.with_plugins, "dock_plugins");
    if ((!type || !type->text[0]) && types && types->count == 1) type = types->items[0];
    const node *own = type ? parameter(found.with_docks[0], type->text, "plugin") : NULL;
    return own || !type ? own : parameter(found.with_plugins, type->text, "plugin");
}

static bool load_database(const node *named, mission_draft *draft, const node **docks) {
    const char *path;
    slice text;
    const node *root;
    if (!node_path(named, "dock_database", draft->pool, &path, draft->error) ||
        !draft_load(draft, path, true, named->where, &text) ||
        !document_parse(text, (place){path, 1, 1}, draft->timer, draft->pool, &root, draft->error))
        return false;
    return (*docks = node_get(root, "docks")) || FAIL_AT(draft->error, root->where, "the database has no key docks");
}

/* NULL if memory runs out. */
static const node *gather_dock(const node *parameters, const node *name, arena *pool) {
    static const char *const KEYS[] = {"type",         "frame",     "pose",  "charge_time",
                                       "charge_power", "dock_time", "slots", "skills"};
    if (node_get(parameters, name->text)) return node_get(parameters, name->text);
    node *dock = node_new_group(pool, NODE_MAPPING, 2 * COUNT_OF(KEYS), name->where);
    if (dock) dock->count = 0;
    for (int i = 0; dock && i < COUNT_OF(KEYS); i++) {
        const node *value = parameter(parameters, name->text, KEYS[i]);
        if (!value) continue;
        dock->items[dock->count++] = node_new_text(pool, slice_of(KEYS[i]), value->where);
        dock->items[dock->count++] = value;
    }
    return dock;
}

bool docking_server_find_docks(const node *root, mission_draft *draft, const node **docks) {
    place where = root->where;
    survey found = {0};
    survey_nodes(root, false, &found);
    const node *parameters = found.with_docks[0], *names = node_get(parameters, "docks");
    *docks = names;
    if (!found.has_parameters) return true;
    if (!parameters)
        return FAIL_AT(draft->error, where,
                       "these ROS parameters have no points; give the docking server docks or a dock_database");
    if (found.with_docks[1])
        return FAIL_AT(draft->error, found.with_docks[1]->where,
                       "these parameters give docks, and so do those on line %d; keep those of one robot",
                       parameters->where.line);
    if (database_of(parameters)) return load_database(database_of(parameters), draft, docks);
    if (names->kind != NODE_LIST || !names->count || names->items[0]->kind != NODE_TEXT) return true;
    node *named = node_new_group(draft->pool, NODE_MAPPING, 2 * names->count, names->where);
    for (int i = 0, used = 0; named && i < names->count; i++) {
        named->items[used++] = names->items[i];
        named->items[used++] = gather_dock(parameters, names->items[i], draft->pool);
    }
    *docks = named;
    return !draft->pool->failed || FAIL_MEMORY(draft->error);
}

bool dock_says_non_charging(const char *name) {
    for (const char *at = name; *at; at++) {
        if (!slice_is((slice){at, strnlen(at, 2)}, "no")) continue;
        bool is_word = at == name || !is_letter(at[-1]) || at[0] == 'N';
        const char *rest = at + 2 + ((at[2] | 0x20) == 'n' || (at[2] | 0x20) == 't');
        if (!is_word && (at[2] | 0x20) != 'n') continue;
        rest += strspn(rest, "_- ");
        if (slice_is((slice){rest, strnlen(rest, 5)}, "charg")) return true;
    }
    return false;
}
