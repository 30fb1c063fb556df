/* Properties as a flat list. A class becomes its members, with the project's defaults for those that are not set, and
 * a list of classes becomes a list for each member. */
#include "read/tiled/project.h"

static const char *kept(loader *load, const char *text) {
    if (!text) tree_lacks_memory(&load->tree);
    return text ? text : "";
}

/* Defaults and groups multiply properties, so those that come of them have a limit too. */
static bool count_in(loader *load, int count) {
    if ((load->properties_made += count) > ELEMENT_MOST_COUNT)
        REFUSE(load, load->level, "the map is past the limit of %d properties, with those that are inherited",
               ELEMENT_MOST_COUNT);
    return tree_spend(&load->tree, count);
}

static void push(loader *load, tiled_property property) {
    if (count_in(load, 1) && !VEC_PUSH(load->pending, property)) tree_lacks_memory(&load->tree);
}

static void push_text(loader *load, const char *name, const char *text) {
    push(load, (tiled_property){name, text});
}

/* Makes one list of the pending properties from `first` on that have the name of that one. */
static void gather(loader *load, int first) {
    tiled_property *all = load->pending.at, list = {all[first].name, .is_list = true};
    int end = load->pending.count, most = 0, others = first + 1;
    size_t size = 1;
    if (!loader_spend(load, 4.0 * (end - first))) return;
    for (int i = first; i < end; i++)
        if (!strcmp(all[i].name, list.name))
            most += all[i].is_list ? all[i].element_count : 1, size += strlen(all[i].value) + 1;
    const char **elements = loader_take(load, most + 1, sizeof *elements);
    char *joined = loader_take(load, 1, size), *next = joined;
    if (!elements || !joined) return;
    for (int i = first; i < end; i++) {
        if (strcmp(all[i].name, list.name) != 0) {
            all[others++] = all[i];
            continue;
        }
        if (next > joined) *next++ = ',';
        next = stpcpy(next, all[i].value);
        if (!all[i].is_list) elements[list.element_count++] = all[i].value;
        for (int j = 0; all[i].is_list && j < all[i].element_count; j++)
            elements[list.element_count++] = all[i].elements[j];
    }
    list.value = joined;
    list.elements = elements;
    all[first] = list;
    load->pending.count = others;
}

/* What is pending from `first` on were the items of the list `name`. */
static void close_list(loader *load, const char *name, int first) {
    if (load->pending.count == first) push(load, (tiled_property){name, "", .is_list = true});
    for (int i = first; i < load->pending.count && !load->tree.failed; i++) gather(load, i);
}

/* An enum is saved as names with commas between, or as a number: an index, or a bit for each flag. */
static void add_enum(loader *load, const char *name, const char *text, const custom_type *type, bool is_number) {
    int first = load->pending.count, number, index = 0;
    if (is_number && type && parse_int(slice_of(text), &number)) {
        FOR_EACH_CHILD (value, type->parts) {
            if (type->is_flags ? index < 32 && (uint32_t)number >> index & 1 : index == number)
                push_text(load, name, text_of(value, "value"));
            index++;
        }
        loader_spend(load, index);
        if (!type->is_flags && load->pending.count == first) push_text(load, name, text);
    } else if (type ? type->is_flags : strchr(text, ',') != NULL) {
        for (slice rest = slice_of(text), flag; (flag = take_piece(&rest, ",")).length;)
            push_text(load, name, kept(load, arena_copy(load->draft->pool, flag)));
    } else {
        push_text(load, name, text);
    }
    if (load->pending.count != first + 1) close_list(load, name, first);
    const char **saved = loader_take(load, 1, sizeof *saved);
    if (!saved) return;
    tiled_property *made = &load->pending.at[first];
    if (made->is_list) made->value = text, made->is_flags = true;
    else if (is_number) *saved = text, made->elements = saved, made->element_count = 1;
}

static const element *member_called(loader *load, const element *members, const char *name) {
    enum { LOOK_WORK = 4 };
    FOR_EACH_CHILD (member, members)
        if (!loader_spend(load, LOOK_WORK) || !strcmp(text_of(member, "name"), name)) return member;
    return NULL;
}

static void add_value(loader *load, const char *name, const element *value, const element *declared, int depth);

static void add_member(loader *load, const char *owner, const element *member, const element *declared, int depth) {
    const char *name = text_of(member, "name");
    if (load->tree.failed) return;
    if (owner) name = kept(load, arena_format(load->draft->pool, "%.200s.%s", owner, name));
    add_value(load, name, member, declared, depth + 1);
}

/* Those that are set, then the rest of those that are declared. Any of the first three may be NULL. */
static void add_members(loader *load, const char *owner, const element *set, const element *declared, int depth) {
    FOR_EACH_CHILD (member, set)
        add_member(load, owner, member, member_called(load, declared, text_of(member, "name")), depth);
    FOR_EACH_CHILD (member, declared)
        if (!member_called(load, set, text_of(member, "name"))) add_member(load, owner, member, NULL, depth);
}

/* In JSON only its declaration, in the project, says of what type a member is. */
static void add_value(loader *load, const char *name, const element *value, const element *declared, int depth) {
    const char *own_type = text_of(value, "propertytype"), *kind = text_of(value, "type");
    const char *type_name = own_type[0] ? own_type : text_of(declared, "propertytype");
    const char *text = element_attribute(value, "value") ? text_of(value, "value") : value->text;
    const element *members = element_child(value, "properties");
    if (depth > ELEMENT_MOST_DEPTH)
        REFUSE(load, value,
               "the class '%.60s' holds itself, or is nested past the limit of %d; remove its member '%.60s'",
               type_name, ELEMENT_MOST_DEPTH, text_of(value, "name"));
    const custom_type *type = project_type(load, type_name, FOR_PROPERTY);
    if (load->tree.failed) return;
    if (!strcmp(kind, "list") || element_child(value, "item")) {
        int first = load->pending.count;
        FOR_EACH_CHILD (item, value) add_value(load, name, item, NULL, depth + 1);
        close_list(load, name, first);
    } else if (members || !strcmp(kind, "class")) {
        if (count_in(load, 1)) add_members(load, name, members, type && type->is_class ? type->parts : NULL, depth);
    } else if (type_name[0] && !(type && type->is_class)) {
        add_enum(load, name, text, type, !strcmp(kind[0] ? kind : text_of(declared, "type"), "int"));
    } else {
        push_text(load, name, text);
    }
}

static tiled_properties flatten(loader *load, const element *members) {
    load->pending.count = 0;
    add_members(load, NULL, members, NULL, 0);
    int count = load->pending.count;
    tiled_property *list = count ? loader_take(load, count, sizeof *list) : NULL;
    return list ? (tiled_properties){memcpy(list, load->pending.at, count * sizeof *list), count}
                : (tiled_properties){0};
}

tiled_properties properties_of(loader *load, const element *of) {
    return flatten(load, element_child(of, "properties"));
}

tiled_properties defaults_of(loader *load, const char *class, int uses) {
    custom_type *type = project_type(load, class, uses);
    if (type && !type->defaults.count) type->defaults = flatten(load, type->parts);
    return type ? type->defaults : (tiled_properties){0};
}

tiled_properties properties_join(loader *load, tiled_properties first, tiled_properties then) {
    if (!first.count || !then.count) return first.count ? first : then;
    int count = first.count + then.count;
    tiled_property *list = count_in(load, count) ? loader_take(load, count, sizeof *list) : NULL;
    if (!list) return first;
    memcpy(list, first.at, first.count * sizeof *list);
    memcpy(list + first.count, then.at, then.count * sizeof *list);
    return (tiled_properties){list, count};
}
