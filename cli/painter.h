/* The module that draws. With cairo and pango it takes longer to load than most solves, so the command and the Python
 * package load it only for a picture. It calls the library's functions in whatever loaded it. */
#pragma once

#include <sortie/draw.h>

#include <dlfcn.h>
#include <string.h>

typedef struct {
    __typeof__(sortie_picture_format_name) *format_name;
    __typeof__(sortie_draw) *plan;
    __typeof__(sortie_draw_report) *report;
} painter;

/* If it is false, dlerror says why. */
static inline bool painter_load(painter *found, const char *path) {
    static const char *const NAMES[] = {"sortie_picture_format_name", "sortie_draw", "sortie_draw_report"};
    void *module = dlopen(path, RTLD_NOW), *functions[sizeof NAMES / sizeof *NAMES];
    if (!module) return false;
    for (size_t i = 0; i < sizeof NAMES / sizeof *NAMES; i++) {
        functions[i] = dlsym(module, NAMES[i]);
        if (!functions[i]) return false;
    }
    memcpy(found, (void *)functions, sizeof *found); /* C has no cast from an object's pointer to a function's */
    return true;
}
