#include "pictures.h"

#include "report.h"

#include <dlfcn.h>
#include <string.h>

painter pictures;

/* C has no cast from an object's pointer to a function's. */
static bool find(void *library, const char *name, void *function) {
    void *found = dlsym(library, name);
    memcpy(function, (void *)&found, sizeof found);
    return found;
}

bool pictures_load(void) {
    void *library = dlopen(PICTURES_MODULE, RTLD_NOW);
    return (library && find(library, "sortie_picture_format_name", (void *)&pictures.format_name) &&
            find(library, "sortie_draw", (void *)&pictures.plan) &&
            find(library, "sortie_draw_report", (void *)&pictures.report)) ||
           complain("cannot draw: %s", dlerror());
}
