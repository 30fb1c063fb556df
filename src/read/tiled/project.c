#include "read/tiled/project.h"

#include <dirent.h>
#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <sys/stat.h>

struct tiled_project {
    const char *path;
    bool is_read;
    custom_type *types;
    int type_count;
    tiled_project *next; /* by path */
};

static bool is_ordinary_file(const char *path) {
    struct stat facts;
    return stat(path, &facts) == 0 && S_ISREG(facts.st_mode);
}

static void add_project(loader *load, const char *folder, const char *name) {
    const char *path = arena_format(load->draft->pool, "%s/%s", folder, name);
    tiled_project *made = loader_take(load, 1, sizeof *made), **at = &load->projects;
    if (!path || !file_set_note(&load->draft->files_read, path)) tree_lacks_memory(&load->tree);
    if (!path || !made || !is_ordinary_file(path)) return;
    while (*at && strcmp((*at)->path, path) < 0) at = &(*at)->next;
    *made = (tiled_project){path, .next = *at};
    *at = made;
}

/* "" is the root. Files that begin with "._" are what macOS leaves beside the real ones. */
static void search_folder(loader *load, const char *folder) {
    DIR *listing = opendir(folder[0] ? folder : "/");
    if (!listing) {
        if (errno == ENOMEM) tree_lacks_memory(&load->tree);
        return;
    }
    for (const struct dirent *entry; !load->tree.failed && (entry = readdir(listing));)
        if (has_ending(entry->d_name, ".tiled-project") && strncmp(entry->d_name, "._", 2) != 0)
            add_project(load, folder, entry->d_name);
    closedir(listing);
}

void project_find(loader *load, const element *map) {
    char folder[PATH_MAX];
    const char *beside = path_beside(map->where.file, ".", load->draft->pool);
    if (!beside) tree_lacks_memory(&load->tree);
    if (!beside || !realpath(beside, folder)) return;
    search_folder(load, folder);
    for (char *slash; !load->projects && (slash = strrchr(folder, '/'));) {
        *slash = '\0';
        search_folder(load, folder);
    }
}

static int uses_of(const element *type) {
    static const struct {
        const char *word;
        int use;
    } USES[] = {{"property", FOR_PROPERTY}, {"object", FOR_OBJECT}, {"tile", FOR_TILE}, {"layer", FOR_LAYER}};
    const element *listed = element_child(type, "useAs");
    int uses = 0;
    for (int i = 0; i < COUNT_OF(USES); i++) {
        if (!listed) uses |= USES[i].use;
        FOR_EACH_CHILD (item, listed)
            if (!strcmp(text_of(item, "value"), USES[i].word)) uses |= USES[i].use;
    }
    return uses;
}

static custom_type load_type(const element *type) {
    bool is_class = !strcmp(text_of(type, "type"), "class");
    return (custom_type){text_of(type, "name"), is_class ? uses_of(type) : FOR_PROPERTY, is_class,
                         !strcmp(text_of(type, "valuesAsFlags"), "true"),
                         element_child(type, is_class ? "properties" : "values")};
}

static void read_project(loader *load, tiled_project *project) {
    project->is_read = true;
    const tiled_file *file = loader_open_path(load, load->level->where, project->path, "project");
    if (!file) return;
    const char *old_types = path_beside(project->path, text_of(file->root, "objectTypesFile"), load->draft->pool);
    if (!old_types) tree_lacks_memory(&load->tree);
    else if (is_ordinary_file(old_types))
        REFUSE(load, file->root,
               "the project keeps its classes in '%.100s', which is not read; import that in the Custom Types Editor "
               "of Tiled 1.9 or later, and remove `objectTypesFile` from the project",
               text_of(file->root, "objectTypesFile"));
    project->types = loader_take(load, element_count(file->root, "propertytype") + 1, sizeof *project->types);
    FOR_EACH_CHILD (type, file->root)
        if (project->types && element_is(type, "propertytype")) project->types[project->type_count++] = load_type(type);
}

static custom_type *find_type(loader *load, tiled_project *project, const char *name, int uses) {
    if (!project->is_read) read_project(load, project);
    if (!loader_spend(load, 1 + project->type_count)) return NULL;
    for (int i = 0; i < project->type_count; i++)
        if ((project->types[i].uses & uses) && !strcmp(project->types[i].name, name)) return &project->types[i];
    return NULL;
}

/* Compares two lists of members or values, from these on. */
static bool are_alike(const element *a, const element *b) {
    static const char *const TELLING[] = {"name", "value", "propertytype"};
    for (; a && b; a = a->next, b = b->next) {
        for (int i = 0; i < COUNT_OF(TELLING); i++)
            if (strcmp(text_of(a, TELLING[i]), text_of(b, TELLING[i])) != 0) return false;
        if (!are_alike(a->first, b->first)) return false;
    }
    return !a && !b;
}

static const element *first_part(const custom_type *type) {
    return type && type->parts ? type->parts->first : NULL;
}

static bool agree(const custom_type *type, custom_type *other) {
    if (type && other && other->agrees_with == type) return true;
    if (other) other->agrees_with = type;
    return (type && type->is_flags) == (other && other->is_flags) && are_alike(first_part(type), first_part(other));
}

custom_type *project_type(loader *load, const char *name, int uses) {
    if (!name[0] || !load->projects) return NULL;
    custom_type *type = find_type(load, load->projects, name, uses);
    for (tiled_project *other = load->projects->next; other && !load->tree.failed; other = other->next)
        if (!agree(type, find_type(load, other, name, uses)))
            REFUSE(load, load->level,
                   "the projects %s and %s differ on the type '%.60s'; make them agree, or move one out of that folder",
                   load->projects->path, strrchr(other->path, '/') + 1, name);
    return load->tree.failed ? NULL : type;
}
