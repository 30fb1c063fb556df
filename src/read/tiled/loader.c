#include "read/tiled/loader.h"

#include <sys/stat.h>

enum { MOST_FILES = 2000 };

void *loader_take(loader *load, size_t count, size_t size) {
    void *taken = !tree_spend(&load->tree, size) ? NULL : arena_take_zeros(load->draft->pool, count, size);
    if (!taken) tree_lacks_memory(&load->tree);
    return taken;
}

bool loader_spend(loader *load, double work) {
    if (!load->tree.failed) load->tree.failed = !level_spend(load->level, work, load->draft->error);
    return !load->tree.failed;
}

const char *text_of(const element *of, const char *name) {
    const char *text = element_attribute(of, name);
    return text ? text : "";
}

double number_of(loader *load, const element *of, const char *name, double otherwise) {
    const char *text = element_attribute(of, name);
    double number;
    if (!text) return otherwise;
    if (parse_number(slice_of(text), &number) && fabs(number) <= SORTIE_MAX_NUMBER) return number;
    REFUSE(load, of, "the %s's %s is '%.60s'; it must be a number within 1e9 of 0", of->tag, name, text);
    return otherwise;
}

uint32_t whole_of(loader *load, const element *of, const char *name, uint32_t least, uint32_t most) {
    const char *text = element_attribute(of, name);
    double number;
    if (!text) REFUSE(load, of, "the %s has no %s; save it again from Tiled", of->tag, name);
    else if (parse_number(slice_of(text), &number) && number == floor(number) && number >= least && number <= most)
        return (uint32_t)number;
    else
        REFUSE(load, of, "the %s's %s is '%.60s'; it must be a whole number from %u to %u", of->tag, name, text, least,
               most);
    return least;
}

const char *class_of(const element *of) {
    return text_of(of, element_attribute(of, "class") ? "class" : "type");
}

/* Images are never read, but a picture of a plan must not replace one. */
static void note_images(loader *load, const element *under) {
    FOR_EACH_CHILD (child, under) note_images(load, child);
    if (!element_is(under, "image") || load->tree.failed) return;
    const char *path = path_beside(under->where.file, text_of(under, "source"), load->draft->pool);
    if (!path || !file_set_note(&load->draft->files_read, path)) tree_lacks_memory(&load->tree);
}

const element *loader_parse(loader *load, slice text, const char *file, const char *tag) {
    const element *root = tree_read(&load->tree, text, file, tag);
    if (root) note_images(load, root);
    return load->tree.failed ? NULL : root;
}

static void note_missing(loader *load, place named_at, tiled_file *file, const char *reason) {
    missing_tileset *made = loader_take(load, 1, sizeof *made);
    if (!made) return;
    *made = (missing_tileset){file->path, arena_copy(load->draft->pool, slice_of(reason)), named_at};
    if (!made->reason) tree_lacks_memory(&load->tree);
    const missing_tileset **end = &load->level->missing;
    while (*end) end = &((missing_tileset *)*end)->next;
    *end = file->missing = made;
}

static void read_file(loader *load, place named_at, tiled_file *file) {
    mission_draft *draft = load->draft;
    sortie_error fault;
    slice text;
    struct stat facts;
    load->tree.where = named_at;
    if (stat(file->path, &facts) == 0 && !S_ISREG(facts.st_mode)) {
        tree_refuse(&load->tree, "the %s %s is not an ordinary file; correct the path", file->tag, file->path);
    } else if (load_file(file->path, true, (place){0}, &draft->files_read, draft->timer, draft->pool, &text, &fault)) {
        load->bytes_read += file->size = text.length;
        if (load->bytes_read <= SOURCE_MOST_BYTES) file->root = loader_parse(load, text, file->path, file->tag);
        else tree_refuse(&load->tree, "a map's tilesets, templates and project may have at most 512 MiB in all");
    } else if (fault.code == SORTIE_FILE_ERROR && !strcmp(file->tag, "tileset")) {
        note_missing(load, named_at, file, fault.message);
    } else {
        if (draft->error) *draft->error = fault;
        load->tree.failed = !LOCATED(false, draft->error, named_at);
    }
}

tiled_file *loader_open_path(loader *load, place named_at, const char *path, const char *tag) {
    if (!load->files) load->files = loader_take(load, MOST_FILES, sizeof *load->files);
    if (!strcmp(path, "-")) path = "./-"; /* a file, not standard input */
    if (!loader_spend(load, load->file_count)) return NULL;
    tiled_file *file = load->files;
    for (; file < load->files + load->file_count; file++)
        if (!strcmp(file->path, path) && !strcmp(file->tag, tag)) return file;
    load->tree.where = named_at;
    if (load->file_count == MOST_FILES)
        tree_refuse(&load->tree, "the map is past the limit of %d files of tilesets, templates and projects",
                    MOST_FILES);
    if (load->tree.failed) return NULL;
    *file = (tiled_file){path, tag};
    load->file_count++;
    read_file(load, named_at, file);
    return load->tree.failed ? NULL : file;
}

tiled_file *loader_open(loader *load, const element *namer, const char *attribute, const char *tag) {
    const char *path = path_beside(namer->where.file, text_of(namer, attribute), load->draft->pool);
    if (!path) tree_lacks_memory(&load->tree);
    return path ? loader_open_path(load, namer->where, path, tag) : NULL;
}
