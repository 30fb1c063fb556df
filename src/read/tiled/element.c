#include "read/tiled/element.h"

bool element_is(const element *one, const char *tag) {
    return !strcmp(one->tag, tag);
}

int element_count(const element *of, const char *tag) {
    int count = 0;
    FOR_EACH_CHILD (child, of) count += element_is(child, tag);
    return count;
}

const element *element_child(const element *of, const char *tag) {
    FOR_EACH_CHILD (child, of)
        if (element_is(child, tag)) return child;
    return NULL;
}

const char *element_attribute(const element *of, const char *name) {
    for (const char *key = of ? of->attributes : ""; *key;) {
        const char *value = key + strlen(key) + 1;
        if (!strcmp(key, name)) return value;
        key = value + strlen(value) + 1;
    }
    return NULL;
}

void tree_refuse(tree_builder *tree, const char *format, ...) {
    if (tree->failed) return;
    char message[sizeof tree->error->message];
    va_list arguments;
    va_start(arguments, format);
    format_list(message, sizeof message, format, arguments);
    va_end(arguments);
    tree->failed = !FAIL_AT(tree->error, tree->where, "%s", message);
}

bool tree_spend(tree_builder *tree, size_t bytes) {
    enum { BYTE_WORK = 20 };
    if (!tree->failed) tree->failed = !timer_spend(tree->timer, BYTE_WORK * (int64_t)bytes, tree->error);
    return !tree->failed;
}

void tree_lacks_memory(tree_builder *tree) {
    if (!tree->failed) tree->failed = !FAIL_MEMORY(tree->error);
}

static void append(tree_builder *tree, byte_vec *bytes, slice more) {
    if (tree_spend(tree, more.length) && !byte_vec_append(bytes, more.at, more.length)) tree_lacks_memory(tree);
}

/* Empties `bytes`. */
static const char *keep(tree_builder *tree, byte_vec *bytes) {
    const char *kept = bytes->count ? arena_copy(tree->pool, (slice){bytes->at, bytes->count}) : "";
    if (!kept) tree_lacks_memory(tree);
    bytes->count = 0;
    return kept;
}

void tree_attribute(tree_builder *tree, const char *name, const char *value) {
    if (!name[0]) return;
    append(tree, &tree->attributes, (slice){name, strlen(name) + 1});
    append(tree, &tree->attributes, (slice){value, strlen(value) + 1});
}

void tree_open(tree_builder *tree, const char *tag) {
    if (++tree->depth > ELEMENT_MOST_DEPTH)
        tree_refuse(tree, "groups or properties are nested past the limit of %d", ELEMENT_MOST_DEPTH);
    if (++tree->count > ELEMENT_MOST_COUNT)
        tree_refuse(tree, "the map is past the limit of %d layers, objects and properties", ELEMENT_MOST_COUNT);
    element *made = tree->failed ? NULL : arena_take(tree->pool, 1, sizeof *made + strlen(tag) + 1);
    if (!made) {
        tree_lacks_memory(tree);
        return;
    }
    element *parent = tree->open;
    *made = (element){memcpy(made + 1, tag, strlen(tag) + 1), keep(tree, &tree->attributes), "", tree->where, parent};
    *(!parent ? &tree->root : parent->last ? &parent->last->next : &parent->first) = made;
    if (parent) parent->last = made;
    tree->open = made;
    tree->text.count = 0;
}

void tree_text(tree_builder *tree, slice text) {
    append(tree, &tree->text, text);
}

void tree_close(tree_builder *tree) {
    if (tree->failed) return;
    if (!tree->open->first) tree->open->text = keep(tree, &tree->text);
    tree->open = tree->open->parent;
    tree->depth--;
}

static const element *finish(tree_builder *tree) {
    VEC_FREE(tree->attributes);
    VEC_FREE(tree->text);
    return tree->failed ? NULL : tree->root;
}

const element *tree_read_xml(tree_builder *tree, slice text, const char *file) {
    tree->where = (place){file, 0, 0};
    if (slice_trim(text).length) tree_from_xml(tree, text);
    else tree_refuse(tree, "the file is empty");
    return finish(tree);
}

const element *tree_read(tree_builder *tree, slice text, const char *file, const char *tag) {
    slice start = slice_trim(text);
    tree->where = (place){file, 0, 0};
    if (!start.length) tree_refuse(tree, "the file is empty; it should be a %s of Tiled's", tag);
    else if (start.at[0] == '{' || !strcmp(tag, "project")) tree_from_json(tree, text, tag);
    else tree_from_xml(tree, text);
    if (!finish(tree)) return NULL;
    tree->where = tree->root->where;
    if (!element_is(tree->root, tag)) tree_refuse(tree, "this is a %.60s, not a %s of Tiled's", tree->root->tag, tag);
    return tree->failed ? NULL : tree->root;
}
