#include "pictures.h"

#include "report.h"

painter pictures;

bool pictures_load(void) {
    return painter_load(&pictures, PICTURES_MODULE) || complain("cannot draw: %s", dlerror());
}
