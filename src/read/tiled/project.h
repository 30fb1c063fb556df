/* The classes and enums of the Tiled project that a map lies in. */
#pragma once

#include "read/tiled/loader.h"

/* What a type may be given to. */
enum { FOR_PROPERTY = 1, FOR_OBJECT = 2, FOR_TILE = 4, FOR_LAYER = 8 };

typedef struct custom_type {
    const char *name;
    int uses;
    bool is_class, is_flags;
    const element *parts; /* a class's members or an enum's values are its children; it may be NULL */
    const struct custom_type *agrees_with;
    tiled_properties defaults; /* empty until they are asked for */
} custom_type;

/* Finds the project files of the nearest folder that has any, from the map's up. They are read on first need. */
void project_find(loader *load, const element *map);

/* The type of that name which has one of the uses; NULL if there is none, or on failure. */
custom_type *project_type(loader *load, const char *name, int uses);
